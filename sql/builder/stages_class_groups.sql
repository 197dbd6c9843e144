{# A checked row for each group of `class_counts`: n, n_missing, total_mass, effective_n, `columns`, and with scores
   are_probabilities. `facts` and `problems` are as for `fail_on`. #}
{% macro built_class_groups(report, counts, columns={}, facts={}, problems=[]) %}
  {% set columns = dict(columns, problem='min(problem)', n=evalsql.built_sum_where(report, 'label_rows'),
      n_missing=evalsql.built_sum_where(report, 'missing_rows'), total_mass=evalsql.built_sum_where(report, 'tp + fn'),
      total_mass_squares=evalsql.built_sum_where(report, 'tp_squares + fn_squares')) %}
  {% set facts, found = dict(facts), [] %}
  {% for checks in [evalsql.built_fraction_checks(report), evalsql.built_class_score_checks(report)] if checks %}
    {% do columns.update(checks.columns) %}
    {% do facts.update(checks.facts) %}
    {% do found.extend(checks.problems) %}
  {% endfor %}
  {% set groups = evalsql.built_step(report, 'groups', counts, group_by=report.group_keys, columns=columns) %}
  {% set checked = evalsql.built_fail_on(report, groups, facts, found + problems) %}
  {% set derived = {'effective_n': evalsql.built_effective_size('total_mass', 'total_mass_squares')} %}
  {% do derived.update(are_probabilities='coalesce(lowest_of_all >= 0 and highest_of_all <= 1, true)') if report.arguments.scores %}
  {{ return(evalsql.built_with_columns(report, 'class_groups', checked, derived)) }}
{% endmacro %}


{# `groups` with a row for each of a group's classes, with its id in the column `id` and its name in `title`.
   A group with no counted row has no classes unless they are listed, and keeps one row. #}
{% macro built_with_group_classes(report, name, groups, counts, id, title) %}
  {% set keep = evalsql.built_qualified(groups, evalsql.built_columns_of(report, groups)) %}
  {% if report.arguments.classes is not none %}
    {{ return(evalsql.built_step(report, name, groups ~ '\n    cross join ' ~ evalsql.built_listed_step(report), keep=keep,
        columns={id: 'listed_id', title: 'listed_name'})) }}
  {% endif %}
  {% set found = evalsql.built_step(report, 'found_classes', counts, keep=report.group_keys, where='is_class',
      columns={id: 'class_id', title: 'class_name'}) %}
  {{ return(evalsql.built_left_joined(report, name, groups, found, report.group_keys)) }}
{% endmacro %}


{# `side_by_side` for one part, which also keeps the rows of `left` where there are no keys and `right` is empty.
   Rows match on the group's `keys`, and on the columns `ids`, where a NULL matches nothing. #}
{% macro built_left_joined(report, name, left, right, keys, ids=[]) %}
  {% set matches = [] %}
  {% for id in ids %}
    {% do matches.append(left ~ '.' ~ id ~ ' = ' ~ right ~ '.' ~ id) %}
  {% endfor %}
  {% set join = evalsql.built_join_on(report, left, right, keys, 'left', also=matches | join(' and ') or (none if keys else '1 = 1')) %}
  {{ return(evalsql.built_step(report, name, left ~ join, keep=evalsql.built_qualified(left, evalsql.built_columns_of(report, left))
      + evalsql.built_qualified(right, evalsql.built_columns_of(report, right, without=keys + ids)))) }}
{% endmacro %}
