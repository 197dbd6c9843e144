{# A row for each group, or for each query: how near the top the scores put the relevant items. #}
{% macro ranking_metrics(source) %}
  {% set report = evalsql.start_report('ranking_metrics', source, kwargs, required=['query_id', 'relevance', 'score'],
      optional=['item', 'k', 'min_relevance', 'gain', 'judgments', 'unanswered', 'ties', 'per_query', 'ci']) %}
  {% set task, query_id = evalsql.ranking_task(report), report.arguments.query_id %}
  {% set chosen = evalsql.choose_metrics(report, evalsql.ranking_metrics_catalogue(report.arguments), wanted=task.metrics) %}

  {% set means = evalsql.query_means(report, task, evalsql.ranked_queries(report, task, chosen), chosen.needs) %}
  {{ return(evalsql.finish_report(report, means, chosen,
      row_keys={query_id if query_id is string else query_id.name or 'query_id': 'query_id'} if task.per_query else {})) }}
{% endmacro %}
