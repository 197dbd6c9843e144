{# A multiclass task, from the arguments label, prediction, scores, classes and missing_prediction:
     reading  see `plan_reading`; the scores are score_1, score_2... in the order of the listed classes
     listed   see `listed_classes`
     scores   the scores' names
     missing_is_wrong, is_weighted, has_squares #}
{% macro multiclass_task(report) %}
  {% set arguments = report.arguments %}
  {% if arguments.prediction is none and arguments.scores is none %}
    {% do evalsql.refuse(report.name ~ ' needs prediction (a column of classes) or scores (a column for each class)') %}
  {% endif %}
  {% set listed, missing_is_wrong = evalsql.listed_classes(arguments), evalsql.missing_is_wrong(arguments) %}
  {% set numbers, titles = {}, {} %}
  {% for column in (listed.scores if arguments.scores else []) %}
    {% do numbers.update({'score_' ~ loop.index: column}) %}
    {% do titles.update({'score_' ~ loop.index: 'scores'}) %}
  {% endfor %}
  {{ return({
    'reading': evalsql.plan_reading(report, classes={'label': arguments.label, 'prediction': arguments.prediction},
        numbers=numbers, arguments=titles, optional=numbers | list if missing_is_wrong else []),
    'listed': listed,
    'scores': numbers | list,
    'missing_is_wrong': missing_is_wrong,
    'is_weighted': arguments.weight is not none,
    'has_squares': arguments.weight is not none and arguments.get('ci') is not none,
  }) }}
{% endmacro %}
