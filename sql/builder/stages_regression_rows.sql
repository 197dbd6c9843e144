{# Checked rows for a numeric prediction. Besides the columns of `checked_rows` there is residual (prediction minus label).
   It, label and prediction are NULL in a row that is missing or has no weight, so that aggregates skip the row unasked. #}
{% macro built_regression_rows(report) %}
  {% set arguments = report.arguments %}
  {% set rows = evalsql.built_checked_rows(report, numbers={'label': arguments.label, 'prediction': arguments.prediction}, limit='1e50') %}
  {% set measured = 'case when has_numbers' ~ (' and mass > 0' if report.is_weighted else '') ~ ' then {0} end' %}
  {{ return(evalsql.built_step(report, 'residuals', rows, keep=evalsql.built_columns_of(report, rows), reuse='inline', columns={
      'label': measured.format('label'),
      'prediction': measured.format('prediction'),
      'residual': measured.format('prediction - label') if report.is_weighted else 'prediction - label'})) }}
{% endmacro %}
