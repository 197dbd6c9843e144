{# A row for each label and cluster that occur together in a group, with is_counted, copies, problem and:
     mass, mass_squares                       the cell's; mass is NULL where the rows are missing or weigh nothing
     label_mass, cluster_mass, group_mass     those of its label, its cluster and its group
     cluster_cells                            how many cells its cluster has
     largest_in_cluster                       the mass of the cluster's largest cell
   Labels are never compared with clusters, so both stay as they are stored. #}
{% macro built_contingency_cells(report, rows) %}
  {% set label, cluster, double = evalsql.built_exactly(report, ['label']), evalsql.built_exactly(report, ['cluster_id']), report.engine.double %}
  {% set within = label + cluster + ['has_numbers'] %}
  {% set pairs = evalsql.built_step(report, 'pairs', rows, group_by=report.row_keys + within, columns={'problem': 'min(problem)',
      'copies': evalsql.built_sum_copies(report), 'mass': evalsql.built_sum_mass(report), 'mass_squares': evalsql.built_sum_mass_squares(report)}) %}
  {% set cells = evalsql.built_step(report, 'cells', evalsql.built_sliced(report, pairs), group_by=report.group_keys + within, columns={
      'problem': 'min(problem)', 'copies': 'sum(copies)', 'mass': 'sum(mass)', 'mass_squares': 'sum(mass_squares)'}) if report.slices else pairs %}

  {% set is_counted = '(has_numbers and not ' ~ evalsql.built_class_is_missing(report, 'label') ~ ' and not ' ~ evalsql.built_class_is_missing(report, 'cluster_id') ~ ')' %}
  {% set marked = evalsql.built_with_columns(report, 'marked', cells, {'is_counted': is_counted}) %}
  {% set weighed = evalsql.built_step(report, 'weighed', marked, keep=evalsql.built_columns_of(report, marked),
      columns={'mass': double.format('case when is_counted and mass > 0 then mass end')}) %}

  {% set in_group, in_label, in_cluster = evalsql.built_over(report.group_keys), evalsql.built_over(report.group_keys + label), evalsql.built_over(report.group_keys + cluster) %}
  {% set columns = {'group_mass': 'sum(mass)' ~ in_group, 'cluster_cells': 'count(mass)' ~ in_cluster, 'largest_in_cluster': 'max(mass)' ~ in_cluster} %}
  {% for name, window in [('label', in_label), ('cluster', in_cluster)] %}
    {% set mass = 'sum(mass)' ~ window %}
    {% if report.arguments.weight is not none %}
      {# Fractions added in another order may differ, and a group's only label must have exactly its mass. #}
      {% set mass = 'case when count(mass)' ~ window ~ ' = count(mass)' ~ in_group ~ ' then ' ~ columns.group_mass ~ ' else ' ~ mass ~ ' end' %}
    {% endif %}
    {% do columns.update({name ~ '_mass': mass}) %}
  {% endfor %}
  {{ return(evalsql.built_with_columns(report, 'contingency', weighed, columns)) }}
{% endmacro %}
