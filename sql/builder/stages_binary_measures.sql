{# A checked row for each group of `binary_rows`, with the exact inputs of the chosen metrics. The counts and the losses take
   one pass; the areas, the calibration errors and an alert budget each add their own, where they are asked for. #}
{% macro built_binary_measures(report, rows) %}
  {% set arguments, keys = report.arguments, report.group_keys %}
  {% set losses = {} if arguments.score is none else evalsql.built_with_moments(evalsql.built_score_losses(report)) %}
  {% set demanded = evalsql.built_demands_on_scores(report) %}

  {% set parts = [] %}
  {% set areas = evalsql.built_score_areas(arguments.max_fpr) %}
  {% if evalsql.built_needs_any(report, areas) %}
    {% set counts, steps = evalsql.built_counts_and_steps(report, rows, sums=losses, demanded=demanded) %}
    {% do parts.append(evalsql.built_step(report, 'areas', steps, group_by=keys, columns=areas)) %}
  {% else %}
    {% set counts = evalsql.built_confusion_counts(report, rows, sums=losses, demanded=demanded) %}
  {% endif %}
  {% if evalsql.built_needs_any(report, ['bin_gap_sum', 'widest_bin_gap']) %}
    {% do parts.append(evalsql.built_calibration_errors(report, rows)) %}
  {% endif %}
  {% set counts = counts if arguments.top is none else evalsql.built_alert_budget(report, rows, counts) %}
  {{ return(evalsql.built_side_by_side(report, 'measured', counts, parts, keys)) }}
{% endmacro %}
