{# A row for each group: how well the clusters agree with the labels, whatever they are called. #}
{% macro clustering_metrics(source) %}
  {% set report = evalsql.start_report('clustering_metrics', source, kwargs, required=['label', 'cluster']) %}
  {% set chosen = evalsql.choose_metrics(report, evalsql.clustering_metrics_catalogue()) %}

  {{ return(evalsql.finish_report(report, evalsql.clustering_measures(report), chosen)) }}
{% endmacro %}
