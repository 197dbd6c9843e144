{% macro built_threshold_curve_catalogue(arguments={}) %}
  {{ return(dict(evalsql.built_rates_catalogue(arguments.get('beta')), **evalsql.built_coverage_catalogue())) }}
{% endmacro %}


{% macro built_best_threshold_catalogue(arguments={}) %}
  {{ return(evalsql.built_threshold_curve_catalogue(arguments)) }}
{% endmacro %}
