{# What the weighted kappas need: how many places lie between label and prediction, in the data and by chance. #}

{# Columns for `class_pairs`. #}
{% macro built_class_distances() %}
  {% set gap = '(label_place - prediction_place)' %}
  {{ return({'linear_distance': 'mass * abs' ~ gap, 'quadratic_distance': 'mass * ' ~ gap ~ ' * ' ~ gap}) }}
{% endmacro %}


{# `class_counts` with each class's distances to all of its group's predictions, added up. Running sums spare a join of
   every class with every other. #}
{% macro built_with_chance_distances(report, counts) %}
  {% set in_group = evalsql.built_over(report.group_keys) %}
  {% set so_far = evalsql.built_over(report.group_keys, 'order by class_place rows unbounded preceding') %}
  {% set mass, first, second = 'sum(tp + fp)', 'sum((tp + fp) * class_place)', 'sum((tp + fp) * class_place * class_place)' %}
  {{ return(evalsql.built_with_columns(report, 'chance_distances', counts, {
      'linear_reach': 'class_place * (2 * ' ~ mass ~ so_far ~ ' - ' ~ mass ~ in_group ~ ') - (2 * ' ~ first ~ so_far ~ ' - ' ~ first ~ in_group ~ ')',
      'quadratic_reach': 'class_place * (class_place * ' ~ mass ~ in_group ~ ' - 2 * ' ~ first ~ in_group ~ ') + ' ~ second ~ in_group,
  })) }}
{% endmacro %}
