{% macro mysql__engine() %}
  {{ return(dict(evalsql.mariadb__engine(collation='utf8mb4_0900_bin'), names_windows=true)) }}
{% endmacro %}
