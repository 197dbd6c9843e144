{# Checked rows for a binary task, from the arguments label, prediction, score, positive, threshold and
   missing_prediction, whichever the report takes. Besides the columns of `checked_rows`:
     actual      1 or 0, or NULL for a missing label
     is_counted  nothing that the report needs is missing
     is_flagged  the score reaches the threshold
     rank_score  the score; where a missing one counts as wrong, the worst there could be
     likelihood  the probability that the score gives to the true class #}
{% macro built_binary_rows(report, identifiers={}, numbers={}) %}
  {% set arguments = report.arguments %}
  {% set prediction, score, threshold = arguments.get('prediction'), arguments.get('score'), arguments.get('threshold') %}
  {% if prediction is none and score is none %}
    {% do evalsql.built_refuse(report.name ~ ' needs prediction (a column of classes), score (a column of numbers) or both') %}
  {% elif [prediction, threshold, arguments.get('top')] | reject('none') | list | length > 1 %}
    {% do evalsql.built_refuse('prediction, threshold and top each decide the counts; give one of them') %}
  {% elif score is none and arguments.get('max_fpr') is not none %}
    {% do evalsql.built_refuse('max_fpr needs score') %}
  {% endif %}
  {{ return(evalsql.built_with_binary_columns(report, evalsql.built_checked_rows(report, classes={'label': arguments.label, 'prediction': prediction},
      numbers=dict(numbers, score=score, threshold=evalsql.built_threshold_column(report)), identifiers=identifiers,
      may_be_missing=['score'] if evalsql.built_missing_is_wrong(report) else []))) }}
{% endmacro %}


{% macro built_with_binary_columns(report, rows) %}
  {% set prediction, missing_is_wrong = report.arguments.get('prediction'), evalsql.built_missing_is_wrong(report) %}
  {% set columns = {'actual': evalsql.built_binary_outcome(report, 'label'), 'has_label': '(not ' ~ evalsql.built_class_is_missing(report, 'label') ~ ')'} %}
  {% if prediction is none and evalsql.built_threshold_column(report) is none %}
    {% do columns.update(threshold=evalsql.built_threshold_sql(report)) %}
  {% endif %}
  {% set labelled = evalsql.built_step(report, 'labelled', rows, keep=evalsql.built_columns_of(report, rows), columns=columns, reuse='inline') %}

  {% set needed = ['has_numbers', 'has_label'] %}
  {% do needed.append('not ' ~ evalsql.built_class_is_missing(report, 'prediction')) if prediction is not none and not missing_is_wrong %}
  {% set columns = {'is_counted': '(' ~ needed | join(' and ') ~ ')'} %}
  {% do columns.update(is_flagged='(score >= threshold)') if prediction is none %}
  {% if report.arguments.get('score') is not none %}
    {% set largest = evalsql.built_double_literal(1.7976931348623157e308, report.engine) %}
    {# A `case` on the class is slower. #}
    {% set likelihood = 'abs(1 - actual - score)' %}
    {% do columns.update(
        rank_score='coalesce(score, (1 - 2 * actual) * ' ~ largest ~ ')' if missing_is_wrong else 'score',
        likelihood='coalesce(' ~ likelihood ~ ', 0)' if missing_is_wrong else likelihood) %}
  {% endif %}
  {{ return(evalsql.built_step(report, 'binary_rows', labelled, keep=evalsql.built_columns_of(report, labelled), columns=columns, reuse='inline')) }}
{% endmacro %}


{% macro built_threshold_column(report) %}
  {% set threshold = report.arguments.get('threshold') %}
  {{ return(none if threshold is number else threshold) }}
{% endmacro %}


{% macro built_missing_is_wrong(report) %}
  {{ return(evalsql.built_one_of('missing_prediction', report.arguments.get('missing_prediction'), ['exclude', 'wrong']) == 'wrong') }}
{% endmacro %}


{# The `threshold` argument, or one of a pair, where it is a number or was not given. #}
{% macro built_threshold_sql(report, given=none) %}
  {% set threshold = evalsql.built_number_argument('threshold', report.arguments.get('threshold') if given is none else given, default=0.5) %}
  {{ return(report.engine.double.format(evalsql.built_double_literal(threshold, report.engine))) }}
{% endmacro %}


{# 1 for the positive class, NULL for a missing one, and 0 for any other; `binary_class_checks` refuses a third. #}
{% macro built_binary_outcome(report, column) %}
  {% set positive, is_whole = report.arguments.positive, report.engine.is_whole %}
  {% set is_positive = evalsql.built_class_is(report, column, 1 if positive is none else positive, 'positive') %}
  {# A whole number is missing only as NULL, so a cast can stand in for a branch on each row. #}
  {% set if_whole = [(is_whole.format(column), 'cast(' ~ is_positive ~ ' as integer)')] if is_whole else [] %}
  {{ return(evalsql.built_cases(if_whole + [(is_positive, '1'), ('not ' ~ evalsql.built_class_is_missing(report, column), '0')])) }}
{% endmacro %}
