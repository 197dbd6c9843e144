{# Statements that define a DuckDB macro evalsql_NAME for each metric that `metric` can write. #}
{% macro duckdb_macros(persistent=false) %}
  {% set create = 'create or replace ' ~ ('' if persistent else 'temporary ') ~ 'macro ' %}
  {% set statements, taken = [], [] %}
  {% for form, task, columns, suffix in [
      ('classes', 'binary', ['label', 'prediction'], ''),
      ('scores', 'binary', ['label', 'score'], ''),
      ('flags', 'binary', ['label', 'score', 'threshold'], '_at'),
      ('numbers', 'regression', ['label', 'prediction'], '')] %}
    {% set optional = {'positive': 'null', 'weight': '1'} if task == 'binary' else {'weight': '1'} %}
    {% set report, inputs = evalsql.built_inputs_of_parameters(task, columns + ['weight']) %}
    {% set parameters = (columns + optional | list) | join(', ') %}
    {% set signature = (columns + optional.items() | map('join', ' := ') | list) | join(', ') %}

    {# Each input is a macro of its own, or every formula would repeat it. #}
    {% set calls, formulas = {}, {} %}
    {% for name, entry in evalsql['built_' ~ task ~ '_metrics_catalogue'](report.arguments).items()
        if name ~ suffix not in taken + ['fbeta', 'fbeta_at', 'pinball_loss']
        and ('requires' not in entry or (entry.requires == 'score' and form == 'scores')) %}
      {% set formula = evalsql.built_checked_formula(report, name, inputs) %}
      {% do formulas.update({name: (formula, entry.get('aliases', []))}) if formula and (form != 'scores' or 'requires' in entry) %}
    {% endfor %}
    {% set used = evalsql.built_words(formulas.values() | map('first') | join(' ')) %}
    {% for input, aggregate in inputs.items() if input in used %}
      {% do calls.update({input: 'evalsql_input_' ~ form ~ '_' ~ input ~ '(' ~ parameters ~ ')'}) %}
      {% do statements.append(create ~ calls[input] ~ ' as\n    ' ~ aggregate) %}
    {% endfor %}
    {% for name, (formula, aliases) in formulas.items() %}
      {% do taken.append(name ~ suffix) %}
      {% for spelling in [name] + aliases %}
        {% do statements.append(create ~ 'evalsql_' ~ spelling ~ suffix ~ '(' ~ signature ~ ') as\n    ' ~ (
            evalsql.built_substituted(report, formula, calls) if loop.first
            else 'evalsql_' ~ name ~ suffix ~ '(' ~ parameters ~ ')')) %}
      {% endfor %}
    {% endfor %}
  {% endfor %}
  {{ return(statements | join(';\n\n') ~ ';') }}
{% endmacro %}


{# `inline_inputs` over a macro's parameters. The positive class is known only when the macro is called, so each binary
   input is written without one, and again for a stand-in that the parameter then replaces. #}
{% macro built_inputs_of_parameters(task, columns) %}
  {% set given = {} %}
  {% for column in columns %}
    {% do given.update({column: column}) %}
  {% endfor %}
  {% set report, inputs = evalsql.built_inline_inputs(task, given) %}
  {% set stand_in = '271828' %}
  {% for name, sql in (evalsql.built_inline_inputs(task, dict(given, positive=stand_in))[1] if task == 'binary' else {}).items() if sql != inputs[name] %}
    {% set named = sql.replace(evalsql.built_literal(stand_in), 'cast(positive as varchar)')
        .replace(evalsql.built_double_literal(stand_in, report.engine), '(' ~ evalsql.built_class_number(report, 'positive') ~ ')') %}
    {% do inputs.update({name: 'case when positive is null then ' ~ inputs[name] ~ '\n    else ' ~ named ~ ' end'}) %}
  {% endfor %}
  {{ return((report, inputs)) }}
{% endmacro %}
