{# A binary task, from whichever of label, prediction, score, positive, threshold, top and missing_prediction the report takes:
     reading          see `plan_reading`
     classes          the columns that hold classes
     threshold        SQL for the threshold; none if a prediction or `top` decides, or the report has no counts
     lacks_threshold  the counts come from 0.5, and so only from probabilities
     missing_is_wrong, has_score, has_squares #}
{% macro binary_task(report, ids={}, has_squares=false) %}
  {% set arguments = report.arguments %}
  {% set prediction, score, threshold = arguments.get('prediction'), arguments.get('score'), arguments.get('threshold') %}
  {% set deciding = evalsql.given_among(arguments, ['prediction', 'threshold', 'top']) %}
  {% if prediction is none and score is none %}
    {% do evalsql.refuse(report.name ~ ' needs prediction (a column of classes), score (a column of numbers) or both') %}
  {% elif deciding | length > 1 %}
    {% do evalsql.refuse('prediction, threshold and top each decide the counts; give one of them') %}
  {% elif score is none and arguments.get('max_fpr') is not none %}
    {% do evalsql.refuse('max_fpr needs score') %}
  {% endif %}

  {% set is_column = threshold is not none and threshold is not number %}
  {% set by_threshold = 'threshold' in arguments and deciding in [[], ['threshold']] %}
  {% set missing_is_wrong = evalsql.missing_is_wrong(arguments) %}
  {{ return({
    'reading': evalsql.plan_reading(report, classes={'label': arguments.label, 'prediction': prediction}, ids=ids,
        numbers={'score': score, 'row_threshold': threshold if is_column else none}, arguments={'row_threshold': 'threshold'},
        optional=['score'] if missing_is_wrong else []),
    'classes': ['label'] if prediction is none else ['label', 'prediction'],
    'threshold': ('row_threshold' if is_column else evalsql.threshold_sql(report.engine, threshold)) if by_threshold else none,
    'lacks_threshold': by_threshold and not deciding,
    'missing_is_wrong': missing_is_wrong,
    'has_score': score is not none,
    'has_squares': has_squares or (arguments.weight is not none and arguments.get('ci') is not none),
  }) }}
{% endmacro %}


{% macro threshold_sql(engine, threshold) %}
  {{ return(evalsql.typed_double(engine, evalsql.number_argument('threshold', threshold, default=0.5))) }}
{% endmacro %}


{# 1 where `score` reaches `threshold`, 0 where it does not, and NULL where either is missing. #}
{% macro flagged(score, threshold) -%}
        case when {{ score }} >= {{ threshold }} then 1{{ '\n            ' if (score ~ threshold) | length > 44 else ' ' }}when {{ score }} < {{ threshold }} then 0 end
{%- endmacro %}
