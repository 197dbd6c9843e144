{# dbt data test on a model that holds a report's output: fail on each row that breaks a condition. #}
{% macro test_check_result(model, cells_of=none) %}
  {% if execute is false %}
    {{ return('') }}
  {% endif %}
  {% for name in kwargs if name not in evalsql.gate_argument_names() %}
    {% do evalsql.refuse_unknown('option', name, evalsql.gate_argument_names() + ['cells_of']) %}
  {% endfor %}
  {{ return(evalsql.gate_failures({'sql': model | string}, kwargs, cells_of)) }}
{% endmacro %}
