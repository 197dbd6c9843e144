{# A user's formula with each divisor made a double, and NULL where it is 0. Left alone, 1 / 2 is 0 on some engines, and
   fp / 0 is infinity, NULL or an error. #}
{% macro built_with_safe_division(sql, engine) %}
  {% set tokens = modules.re.findall(
      "(?s)\\s*(?:'[^']*'|\"[^\"]*\"|`[^`]*`|--[^\\n]*|/\\*.*?\\*/|[0-9.]+[eE][-+][0-9]+|[\\w.]+|//|\\*\\*|::|\\S)", sql) %}
  {% set opening, closing = ('nullif(' ~ engine.double.format('|') ~ ', 0)').split('|') %}
  {% set written, open_divisors, depth = [], [], namespace(now=0) %}
  {% for token in tokens %}
    {% set word, next = token.strip().lower(), (loop.nextitem or '').strip() %}
    {% set starts_divisor = loop.previtem is defined and loop.previtem.strip() == '/' %}
    {% do written.append(' ' ~ opening ~ token.lstrip() if starts_divisor else token) %}
    {% set depth.now = depth.now + (1 if word in ['(', 'case'] else -1 if word in [')', 'end'] else 0) %}
    {% do open_divisors.append(depth.now) if word == '/' %}

    {% set ends_operand = modules.re.match('[\\w.)"`]', word) and word != 'case' and next not in ['(', '^', '**', '::'] %}
    {% if ends_operand and open_divisors[-1:] == [depth.now] %}
      {% do written.append(closing) %}
      {% do open_divisors.pop() %}
    {% endif %}
  {% endfor %}
  {{ return(written | join) }}
{% endmacro %}
