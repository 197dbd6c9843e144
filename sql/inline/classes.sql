{# The classes of a binary task in one expression: {label: {tests}, prediction: {tests}, checks}. The tests are conditions for
   (negative, positive). They need only be right on data that passes the checks. #}
{% macro inline_classes(report) %}
  {% set engine, positive = report.engine, report.arguments.positive %}
  {% set classes, others = {'checks': []}, {} %}
  {% for input in evalsql.binary_task(report).reading.stored %}
    {% if positive is none %}
      {% set tests = evalsql.truth_tests(engine, input.sql) %}
      {% do classes.checks.append(evalsql.truth_check(engine, input)) %}
    {% else %}
      {% set is_positive = evalsql.class_is(engine, input.sql, positive, 'positive') %}
      {% set is_word = evalsql.given_class('positive takes', positive).number is none %}
      {% set other = 'nullif(nullif(' ~ engine.text.format(input.sql) ~ ", ''), " ~ evalsql.literal(engine, positive) ~ ')' if is_word
          else evalsql.other_than(engine, input.sql, is_positive) %}
      {% set tests = (other ~ ' is not null', is_positive) %}
      {% do others.update({input.title: other}) %}
    {% endif %}
    {% do classes.update({input.name: {'tests': tests}}) %}
  {% endfor %}
  {% do classes.checks.extend(evalsql.third_class_checks(engine, others, evalsql.literal(engine, positive))) %}
  {{ return(classes) }}
{% endmacro %}


{# 0, 1, false and true differ in their first character. #}
{% macro truth_tests(engine, column) %}
  {% set first = 'lower(' ~ engine.substring ~ '(replace(' ~ engine.plain_text ~ ", '-', ''), 1, 1))" %}
  {% set is_zero, is_one = engine.truth_tests or (first ~ " in ('0', 'f')", first ~ " in ('1', 't')") %}
  {{ return((is_zero.format(column), is_one.format(column))) }}
{% endmacro %}


{% macro truth_check(engine, input, unless=none) %}
  {% set text = 'lower(' ~ engine.plain_text.format(input.sql) ~ ')' %}
  {% set is_truth = engine.matches.format(text, '^(-?0[.0]*(e[-+]?[0-9]+)?|1([.]0*)?(e0)?|true|false|-?nan)?$') if engine.matches
      else "rtrim(" ~ text ~ ", '.0') in ('', '-', 'true', 'false') or " ~ text ~ " = '1' or rtrim(" ~ text ~ ", '0') = '1.'" %}
  {{ return(evalsql.row_check(engine, ('not ' ~ unless ~ ' and ' if unless else '') ~ 'not (' ~ is_truth ~ ')',
      input.title, evalsql.unknown_class_wording(input.name), engine.text.format(input.sql))) }}
{% endmacro %}


{% macro other_than(engine, column, is_positive) -%}
        case when {{ is_positive }} then null else {{ evalsql.class_identity(evalsql.class_name(engine, column)) }} end
{%- endmacro %}


{# `others` has {title: SQL for a column's class where it is not the positive one}. #}
{% macro third_class_checks(engine, others, positive) %}
  {% set ends = [] %}
  {% for title, other in others.items() %}
    {% do ends.append((title ~ ' holds', 'min(' ~ other ~ ')', 'max(' ~ other ~ ')')) %}
  {% endfor %}
  {% do ends.append((others | join(' and ') ~ ' hold', ends[0][1], ends[1][1])) if ends[1:] %}
  {% set checks = [] %}
  {% for subject, one, another in ends %}
    {% do checks.append(engine.fail.format(one ~ ' <> ' ~ another,
        evalsql.message(engine, 'evalsql: ' ~ subject, evalsql.third_class_wording() ~ ' [end]', [one, another, positive]))) %}
  {% endfor %}
  {{ return(checks) }}
{% endmacro %}
