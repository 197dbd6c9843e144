{# A row for each group: how far its sensitive groups' rates lie apart. With a reference, a row for each sensitive group:
   its rates, and how they differ from the reference's. #}
{% macro fairness_metrics(source) %}
  {% set report = evalsql.start_report('fairness_metrics', source, kwargs, required=['label', 'sensitive'],
      optional=['prediction', 'score', 'positive', 'threshold', 'missing_prediction', 'reference']) %}
  {% set sensitive, outputs = evalsql.sensitive_columns(report) %}
  {% set task, within = evalsql.binary_task(report, ids=sensitive), evalsql.key_columns(report.engine, sensitive) %}
  {% set chosen = evalsql.choose_metrics(report, evalsql.fairness_metrics_catalogue(report.arguments)) %}

  {% set outcomes = evalsql.outcomes_of_cells(report, task, evalsql.read_rows(report, task.reading), within) %}
  {% set totals = evalsql.checked_totals(report, task, evalsql.sliced_counts(report, task, outcomes, within), outcomes.facts,
      ['fairness_metrics then needs a threshold'] if task.lacks_threshold else []) %}
  {% set rates = evalsql.step(report, 'sensitive_rates', evalsql.sensitive_rates(totals, evalsql.min_n_argument(report.arguments))) %}
  {% if report.arguments.reference is none %}
    {% set extremes = evalsql.step(report, 'rate_extremes', evalsql.rate_extremes(report.engine, rates, report.group_keys)) %}
    {{ return(evalsql.finish_report(report, extremes, chosen)) }}
  {% endif %}
  {{ return(evalsql.finish_report(report, evalsql.with_reference_rates(report, rates, sensitive), chosen, row_keys=outputs)) }}
{% endmacro %}
