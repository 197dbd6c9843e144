{# A row for each group, class and score bin, whose counts and sums add up: to store, and to roll up with
   binary_metrics(summary=true). #}
{% macro binary_summary(source) %}
  {% set report = evalsql.start_report('binary_summary', source, kwargs, required=['label', 'score'],
      optional=['prediction', 'positive', 'threshold', 'missing_prediction']) %}
  {% do evalsql.refuse_arguments(report.arguments, 'binary_summary', ['slices', 'metrics', 'min_n'],
      'it holds each row once; give that to binary_metrics when you roll it up') %}
  {% if report.arguments.threshold is not none and report.arguments.threshold is not number %}
    {% do evalsql.refuse('a summary stores one threshold, so it must be a number; for one that varies, pass a prediction') %}
  {% endif %}
  {% set task = evalsql.binary_task(report, has_squares=true) %}

  {% set outcomes = evalsql.binned_outcomes(report, task, evalsql.summary_losses()) %}
  {% set bins = evalsql.checked_totals(report, task, evalsql.sliced_counts(report, task, outcomes, ['score_bin', 'actual']), outcomes.facts,
      ['a summary then needs a threshold'] if task.lacks_threshold else []) %}
  {{ return(evalsql.finish_report(report, bins, before=evalsql.summary_columns(report),
      row_keys={'summary_label': report.engine.whole.format('actual'), 'score_bin': 'score_bin'})) }}
{% endmacro %}
