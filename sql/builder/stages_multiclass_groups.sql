{# A checked row for each group of `multiclass_rows`, in one pass, with every input of `multiclass_metrics_catalogue` but
   the areas. #}
{% macro built_multiclass_groups(report, rows) %}
  {% set is_ordered = report.arguments.classes is not none %}
  {% set losses = evalsql.built_multiclass_losses(report) if report.arguments.scores else {} %}
  {% set totals, names = {}, {} %}
  {% for name in losses %}
    {% do names.update({name: name}) %}
  {% endfor %}
  {% for name, sql in evalsql.built_with_moments(names).items() %}
    {% do totals.update({name: evalsql.built_sum_mass(report, sql)}) %}
  {% endfor %}
  {% set pairs = evalsql.built_class_pairs(report, evalsql.built_with_columns(report, 'losses', rows, losses), totals) %}

  {% set distances = evalsql.built_class_distances() if is_ordered else {} %}
  {% set carried = totals | list + distances | list %}
  {% set counts = evalsql.built_class_counts(report, evalsql.built_with_columns(report, 'distances', pairs, distances), carried) %}

  {% set columns = evalsql.built_class_sums(report) %}
  {% for name in carried %}
    {% do columns.update({name: evalsql.built_sum_where(report, name)}) %}
  {% endfor %}
  {{ return(evalsql.built_class_groups(report, evalsql.built_with_chance_distances(report, counts) if is_ordered else counts, columns)) }}
{% endmacro %}
