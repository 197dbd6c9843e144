{# Reading a number from a column whose type is unknown. NULL and NaN are missing; any other value that is not a number within
   its bounds is a problem. The bounds keep products of sums from overflowing. #}

{# An `input` that holds numbers, with their bounds and the words for them. A row is left out if it lacks a `required` one. #}
{% macro number_input(engine, source, name, argument, column, limit=none, required=true) %}
  {% set largest = limit | float if limit else 1.7976931348623157e308 %}
  {% set low, high, expected = {
      'weight': (0, 1e50, 'a finite number of at least 0 and at most 1e50'),
      'count': (0, 2 ** 53, 'a whole number of at least 0 and at most 2^53'),
  }.get(argument, (-largest, largest, 'a finite number' ~ (' within the limit of ' ~ limit if limit else ''))) %}
  {{ return(dict(evalsql.input(engine, source, name, argument, column, 'number'), required=required, expected=expected,
      is_whole=argument == 'count', low=evalsql.double_literal(engine, low), high=evalsql.double_literal(engine, high))) }}
{% endmacro %}


{# `stored` as a double within the bounds of `input`, or NULL. #}
{% macro valid_number(engine, input, stored) -%}
  {%- if engine.number_within -%}
        {{ engine.number_within.format(stored, input.low, input.high) }}
  {%- else -%}
        case when {{ engine.is_within.format(engine.number.format(stored), input.low, input.high) }}
            then {{ engine.number.format(stored) }} end
  {%- endif -%}
{%- endmacro %}


{# True where `stored` is not missing and `valid_number` made no good `number` of it. #}
{% macro is_bad_number(engine, input, stored, number) -%}
        {{ 'coalesce(' ~ number ~ ' <> floor(' ~ number ~ '), true)' if input.is_whole else number ~ ' is null' }}
            {{- '' }} and lower(trim({{ engine.text.format(stored) }})) not in ('nan', '-nan')
{%- endmacro %}


{# The branch of a `case` that says so. #}
{% macro number_problem(engine, input, stored, number) %}
  {{ return(evalsql.problem_when(engine, evalsql.is_bad_number(engine, input, stored, number), input.title,
      ' holds "{}", which is not ' ~ input.expected, [engine.text.format(stored)])) }}
{% endmacro %}
