{# Statements that define a DuckDB macro evalsql_NAME for each metric that `metric` can write. #}
{% macro duckdb_macros(persistent=false) %}
  {% set create = 'create or replace ' ~ ('' if persistent else 'temporary ') ~ 'macro ' %}
  {% set statements, taken = [], ['fbeta', 'fbeta_at', 'pinball_loss'] %}
  {% for form, task, columns, suffix in [
      ('classes', 'binary', ['label', 'prediction'], ''),
      ('scores', 'binary', ['label', 'score'], ''),
      ('flags', 'binary', ['label', 'score', 'threshold'], '_at'),
      ('numbers', 'regression', ['label', 'prediction'], '')] %}
    {% set optional = {'positive': 'null', 'weight': '1'} if task == 'binary' else {'weight': '1'} %}
    {% set parameters = (columns + optional | list) | join(', ') %}
    {% set signature = (columns + optional.items() | map('join', ' := ') | list) | join(', ') %}
    {% set report = evalsql.inline_report(task, evalsql.facts_again(columns + ['weight'])) %}
    {% set catalogue = evalsql[task ~ '_metrics_catalogue'](report.arguments) %}

    {% for name, entry in catalogue.items() if entry.get('requires') == ('score' if form == 'scores' else none) %}
      {% set chosen = evalsql.choose_metrics(report, catalogue, wanted=[name]) %}
      {% set inputs, checks = evalsql.inline_regression(report) if task == 'regression'
          else evalsql.inline_binary(report, evalsql.classes_of_parameters(report), chosen) %}
      {# Each input and the checks are macros of their own, or every formula would repeat them. #}
      {% set parts, calls = dict(inputs, checks=checks | join('\n        and ')), {} %}
      {% set names = {'checks': 'checks_of_' ~ name if form == 'scores' else 'checks'} %}
      {% for part in parts if part in chosen.needs or part == 'checks' %}
        {% do calls.update({part: 'evalsql_input_' ~ form ~ '_' ~ names.get(part, part) ~ '(' ~ parameters ~ ')'}) %}
      {% endfor %}

      {% set formula = evalsql.inline_formula(report.engine, chosen, name, calls) %}
      {% if formula and name ~ suffix not in taken %}
        {% for part, call in calls.items() if call not in taken %}
          {% do statements.append(create ~ call ~ ' as\n    ' ~ parts[part]) %}
        {% endfor %}
        {% do taken.extend([name ~ suffix] + calls.values() | list) %}
        {% for spelling in [name] + entry.get('aliases', []) %}
          {% do statements.append(create ~ 'evalsql_' ~ spelling ~ suffix ~ '(' ~ signature ~ ') as\n    ' ~ (
              evalsql.behind_checks([calls.checks], formula) if loop.first else 'evalsql_' ~ name ~ suffix ~ '(' ~ parameters ~ ')')) %}
        {% endfor %}
      {% endif %}
    {% endfor %}
  {% endfor %}
  {{ return(statements | join(';\n\n') ~ ';') }}
{% endmacro %}


{# `inline_classes` where the positive class is a parameter, and so is known only when the macro is called. #}
{% macro classes_of_parameters(report) %}
  {% set engine, classes, others = report.engine, {'checks': []}, {} %}
  {% for input in evalsql.binary_task(report).reading.stored %}
    {% set is_zero, is_one = evalsql.truth_tests(engine, input.sql) %}
    {% set is_positive -%}
        case when {{ engine.is_text.format(input.sql) }} then {{ engine.text.format(input.sql) }} = {{ engine.text.format('positive') }}
            else {{ evalsql.class_number(engine, input.sql) }} = {{ evalsql.class_number(engine, 'positive') }} end
    {%- endset %}
    {% set other = 'case when positive is not null then ' ~ evalsql.other_than(engine, input.sql, is_positive) ~ ' end' %}
    {% do classes.update({input.name: {'tests': (
        'case when positive is null then ' ~ is_zero ~ ' else ' ~ other ~ ' is not null end',
        'case when positive is null then ' ~ is_one ~ ' else ' ~ is_positive ~ ' end')}}) %}
    {% do classes.checks.append(evalsql.truth_check(engine, input, unless='(positive is not null)')) %}
    {% do others.update({input.title: other}) %}
  {% endfor %}
  {% do classes.checks.extend(evalsql.third_class_checks(engine, others, engine.text.format('positive'))) %}
  {{ return(classes) }}
{% endmacro %}
