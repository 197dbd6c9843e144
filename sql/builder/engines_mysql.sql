{% macro mysql__built_engine() %}
  {{ return(dict(evalsql.mariadb__built_engine(), text='(convert({0} using utf8mb4) collate utf8mb4_0900_bin)')) }}
{% endmacro %}
