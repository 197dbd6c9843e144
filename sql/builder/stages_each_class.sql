{# `groups` with a row for each of a group's classes, and what `rates_catalogue` needs from `class_counts`. #}
{% macro built_each_class(report, groups, counts) %}
  {% set classes = evalsql.built_with_group_classes(report, 'group_classes', groups, counts, 'class_id', 'class_title') %}
  {% set columns = {} %}
  {% for suffix in ['', '_squares'] %}
    {# A listed class that the group lacks has only true negatives. #}
    {% for count, otherwise in {'tp': 0, 'fp': 0, 'fn': 0, 'tn': 'total_mass' ~ suffix}.items() %}
      {% do columns.update({count ~ suffix: report.engine.double.format('coalesce(' ~ count ~ suffix ~ ', ' ~ otherwise ~ ')')}) %}
    {% endfor %}
  {% endfor %}
  {% set found = evalsql.built_step(report, 'found_counts', counts, keep=report.group_keys + ['class_id'] + columns | list) %}
  {% set joined = evalsql.built_left_joined(report, 'joined_counts', classes, found, report.group_keys, ['class_id']) %}
  {% set filled = evalsql.built_step(report, 'each_class', joined, keep=evalsql.built_columns_of(report, joined), columns=columns) %}
  {{ return(evalsql.built_with_columns(report, 'class_totals', filled, {
      'total_positives': 'tp + fn', 'total_positives_squares': 'tp_squares + fn_squares',
      'total_negatives': 'fp + tn', 'total_negatives_squares': 'fp_squares + tn_squares'})) }}
{% endmacro %}


{# `each_class` with what the chosen metrics of `scores_catalogue` need. #}
{% macro built_with_class_scores(report, classes, rows) %}
  {% set scores = evalsql.built_class_score_rows(report, rows) %}
  {% set result = namespace(step=evalsql.built_with_listed(report, 'placed_classes', classes, 'class_id = listed_id', {'class_place': 'listed_place'})) %}
  {% set parts = [evalsql.built_class_areas(report, scores)] if evalsql.built_needs_any(report, evalsql.built_score_areas()) else [] %}
  {% do parts.append(evalsql.built_class_losses(report, scores)) if evalsql.built_needs_any(report, evalsql.built_score_losses(report)) %}
  {% for part in parts %}
    {% set result.step = evalsql.built_left_joined(report, 'scored_classes', result.step, part, report.group_keys, ['class_place']) %}
  {% endfor %}
  {{ return(result.step) }}
{% endmacro %}
