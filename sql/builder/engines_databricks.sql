{% macro databricks__built_engine() %}
  {{ return(evalsql.spark__built_engine()) }}
{% endmacro %}
