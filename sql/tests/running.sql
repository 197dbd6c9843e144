{# What a data test asks of the warehouse before its own query. #}

{# While dbt only compiles, the table may not exist yet; an ephemeral model never does. #}
{% macro can_query(source) %}
  {{ return(flags is defined and flags.WHICH in ['build', 'test', 'retry'] and '__dbt__cte__' not in source.sql) }}
{% endmacro %}


{% macro log_skips(output, conditions) %}
  {% if conditions.get('skip_undefined') and evalsql.can_query(output) %}
    {% set skipped = run_query(evalsql.gate_skips(output, conditions)).rows[0][0] | int %}
    {% do log('evalsql: ' ~ evalsql.skips_wording(skipped), info=true) if skipped %}
  {% endif %}
{% endmacro %}


{% macro skips_wording(skipped) %}
  {{ return('The check skipped ' ~ skipped ~ (' group' if skipped == 1 else ' groups') ~ ' where a metric is undefined.') }}
{% endmacro %}
