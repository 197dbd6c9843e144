{% macro built_binary_metrics_catalogue(arguments={}) %}
  {% set catalogue = {
    'threshold': {
      'title': 'Threshold', 'about': 'Scores at or above it are predicted positive.',
      'formula': 'threshold', 'range': [none, none], 'default': true, 'requires': 'score',
      'undefined': 'it varies in the group, or none was given for scores outside 0 to 1'},
  } if arguments.get('prediction') is none else {} %}
  {% do catalogue.update(evalsql.built_rates_catalogue(arguments.get('beta'))) %}
  {% do catalogue.update(evalsql.built_scores_catalogue()) %}
  {% do catalogue.update(evalsql.built_partial_auc_catalogue(arguments.get('max_fpr'))) %}
  {% do catalogue.update(evalsql.built_calibration_errors_catalogue()) %}
  {% do catalogue.update(evalsql.built_coverage_catalogue()) %}
  {{ return(evalsql.built_with_summary_entries(catalogue, arguments)) }}
{% endmacro %}


{# For each metric that the user named and that only probabilities can give: what it needs, to end an error message. #}
{% macro built_demands_on_scores(report) %}
  {% set demands = [] %}
  {% for name in report.named %}
    {% set inputs = evalsql.built_words(evalsql.built_formula(report.catalogue, report.catalogue[name].get('end_of', name))) %}
    {% if 'are_probabilities' in inputs %}
      {% do demands.append(name ~ ' needs probabilities') %}
    {% elif evalsql.built_uses_default_threshold(report) and ['tp', 'fp', 'fn', 'tn', 'threshold'] | select('in', inputs) | list %}
      {% do demands.append(name ~ ' then needs a threshold') %}
    {% endif %}
  {% endfor %}
  {{ return(demands) }}
{% endmacro %}
