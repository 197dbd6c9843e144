{# The formulas of the catalogue, and those of users. #}

{# A metric's formula over inputs alone: each other metric that it names is written out. `inputs` has {name: SQL} for any
   inputs that are not columns of that name. #}
{% macro formula(catalogue, name, inputs={}) %}
  {{ return(evalsql.written_out(catalogue, catalogue[name].formula, inputs, name)) }}
{% endmacro %}


{% macro written_out(catalogue, formula, inputs={}, name=none) %}
  {% set parts = [] %}
  {% for part in modules.re.split('(double precision|[a-z]\\w*)', formula) %}
    {% set is_derived = part in catalogue and part != name and catalogue[part].formula != part %}
    {% do parts.append('(' ~ evalsql.formula(catalogue, part, inputs) ~ ')' if is_derived else inputs.get(part, part)) %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{# The words of a formula in lower case, as the keys of a dict. #}
{% macro words(formula) %}
  {% set words = {} %}
  {% for word in modules.re.findall('\\w+', formula.lower()) %}
    {% do words.update({word: true}) %}
  {% endfor %}
  {{ return(words) }}
{% endmacro %}


{# A long formula of our own, broken before its operators. #}
{% macro laid_out(formula) %}
  {{ return(modules.re.sub('(.{80,}?) (?=[-+*/<] |when |then |else |cast\\()', '\\1\n            ', formula) if formula | length > 140 else formula) }}
{% endmacro %}


{# A user's formula with each divisor made a double, and NULL where it is 0. Left alone, 1 / 2 is 0 on some engines, and
   fp / 0 is infinity, NULL or an error. #}
{% macro with_safe_division(engine, sql) %}
  {% set tokens = modules.re.findall(
      "(?s)\\s*(?:'[^']*'|\"[^\"]*\"|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|[0-9.]+[eE][-+][0-9]+|[\\w.]+|//|\\*\\*|::|\\S)", sql) %}
  {% set opening, closing = ('nullif(' ~ engine.double.format('|') ~ ', 0)').split('|') %}
  {% set written, open_divisors, depth = [], [], namespace(now=0) %}
  {% for token in tokens %}
    {% set word, next = token.strip().lower(), (tokens[loop.index] if not loop.last else '').strip().lower() %}
    {% set starts_divisor = not loop.first and tokens[loop.index0 - 1].strip() == '/' %}
    {% do written.append(' ' ~ opening ~ token.lstrip() if starts_divisor else token) %}
    {% set depth.now = depth.now + (1 if word in ['(', 'case'] else -1 if word in [')', 'end'] else 0) %}
    {% do open_divisors.append(depth.now) if word == '/' %}

    {% set ends_operand = modules.re.match('[\\w.)"`]', word) and word not in ['case', 'over', 'filter']
        and next not in ['(', '^', '**', '::', 'over', 'filter'] %}
    {% if ends_operand and open_divisors and open_divisors[-1] == depth.now %}
      {% do written.append(closing) %}
      {% do open_divisors.pop() %}
    {% endif %}
  {% endfor %}
  {{ return(written | join) }}
{% endmacro %}
