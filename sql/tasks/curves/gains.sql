{# Bins that hold equal shares of the mass, highest scores first. A tie goes whole to the bin where it begins. #}
{% macro gains_bins(report, task) %}
  {% set engine, arguments, total = report.engine, report.arguments, 'positives_total + negatives_total' %}
  {% set bins = evalsql.ranked_bins(report, task,
      evalsql.share_bin(engine, arguments, '(tp + fp - positives - negatives)', total), evalsql.share_bin(engine, arguments, '(tp + fp)', total)) %}
  {{ return(evalsql.with_curve_counts(report, task, bins, '(0 - bin)')) }}
{% endmacro %}
