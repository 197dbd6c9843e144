{# dbt data test on a table of predictions: run a report, and fail on each row of it that breaks a condition.
   While dbt parses a test it hides the macros that are found by name, so both tests wait until it runs them. #}
{% macro test_check(model, report='binary_metrics') %}
  {% if execute is false %}
    {{ return('') }}
  {% endif %}
  {% set arguments = evalsql.gated_arguments(report, kwargs) %}
  {% set source = {'sql': model | string} %}
  {% set sql = evalsql[report](source, **arguments) %}
  {% set output = dict(evalsql.query(sql), arguments=arguments, columns=evalsql.telling_columns(report, arguments)) %}
  {% set keys = evalsql.start_report(report, source, arguments, optional=arguments | list).key_outputs | map('first') | list %}
  {% do evalsql.log_skips(output, kwargs) %}
  {{ return(evalsql.gate_failures(output, kwargs, keys if evalsql.gated_reports()[report] else none)) }}
{% endmacro %}
