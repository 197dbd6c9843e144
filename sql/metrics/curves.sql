{% macro threshold_curve_catalogue(arguments={}) %}
  {{ return(dict(evalsql.rates_catalogue(arguments.get('beta')), **evalsql.share_counted_catalogue())) }}
{% endmacro %}


{% macro best_threshold_catalogue(arguments={}) %}
  {{ return(evalsql.threshold_curve_catalogue(arguments)) }}
{% endmacro %}
