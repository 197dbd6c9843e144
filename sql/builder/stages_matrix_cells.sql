{# The cells of each group's confusion matrix, empty ones too: actual_name, predicted_name, cell_rows and cell_mass, beside
   the group's n, n_missing and total_mass. `actual` and `predicted` identify the row and the column. #}
{% macro built_multiclass_cells(report) %}
  {% set keys, missing_is_wrong = report.group_keys, evalsql.built_missing_is_wrong(report) %}
  {% set pairs = evalsql.built_class_pairs(report, evalsql.built_multiclass_rows(report)) %}
  {% set pairs = evalsql.built_abstentions_as_opposites(report, pairs) if missing_is_wrong else pairs %}
  {% set counts = evalsql.built_class_counts(report, pairs) %}

  {% set size = report.listed.names | length if report.arguments.classes is not none else 'count(case when is_class then 1 end)' %}
  {% set groups = evalsql.built_class_groups(report, counts,
      columns={'class_count': report.engine.double.format(size), 'abstentions': "count(case when class_id = '' then 1 end)"},
      facts={'all_cells': 'sum(class_count * class_count)'},
      problems=[evalsql.built_cases([('all_cells > 25000000', evalsql.built_message(report, 'the matrix',
          ' would have {} cells, and the limit is 25 million; use class_metrics, or fewer classes or groups',
          [report.engine.text.format(report.engine.whole.format('all_cells'))]))])]) %}

  {% set rows = evalsql.built_with_group_classes(report, 'matrix_rows', groups, counts, 'actual', 'actual_name') %}
  {% set grid = evalsql.built_with_group_classes(report, 'grid', rows, counts, 'predicted', 'predicted_name') %}
  {% set grid = evalsql.built_with_abstention_column(report, grid) if missing_is_wrong else grid %}
  {% set filled = evalsql.built_step(report, 'filled', pairs, where='is_counted', group_by=keys + ['actual', 'predicted'],
      columns={'cell_rows': 'sum(copies)', 'cell_mass': 'sum(mass)'}) %}
  {% set cells = evalsql.built_left_joined(report, 'joined_cells', grid, filled, keys, ['actual', 'predicted']) %}
  {{ return(evalsql.built_step(report, 'matrix', cells, keep=evalsql.built_columns_of(report, cells), columns={
      'cell_rows': 'coalesce(cell_rows, 0)', 'cell_mass': report.engine.double.format('coalesce(cell_mass, 0)')})) }}
{% endmacro %}


{# Where a group's classes are 0 and 1, a wrong prediction can only be the other one, as in `binary_metrics`. #}
{% macro built_abstentions_as_opposites(report, pairs) %}
  {% if report.listed and report.listed.identities | sort != [0, 1] %}
    {{ return(pairs) }}
  {% endif %}
  {% set others = "count(case when is_counted and copies > 0 and (actual not in ('0', '1') or predicted not in ('0', '1', '')) then 1 end)"
      ~ evalsql.built_over(report.group_keys) %}
  {{ return(evalsql.built_step(report, 'opposites', pairs, keep=evalsql.built_columns_of(report, pairs), reuse='materialize', columns={
      'predicted': evalsql.built_cases([("predicted <> '' or " ~ others ~ ' > 0', 'predicted'), ("actual = '1'", "'0'")], "'1'")})) }}
{% endmacro %}


{# A further column, with no class, in the matrix of each group that has abstentions. #}
{% macro built_with_abstention_column(report, grid) %}
  {% set columns = evalsql.built_constants(report, 'column_kinds', 'is_extra', [0, 1]) %}
  {{ return(evalsql.built_step(report, 'wider_grid', grid ~ '\n    cross join ' ~ columns, keep=evalsql.built_columns_of(report, grid),
      where='is_extra = 0 or (abstentions > 0 and actual = predicted)', columns={
          'predicted': "case when is_extra = 0 then predicted else '' end",
          'predicted_name': 'case when is_extra = 0 then predicted_name end'})) }}
{% endmacro %}


{# The same for a binary task, which always has four cells. #}
{% macro built_binary_cells(report) %}
  {% set arguments = report.arguments %}
  {% if arguments.scores is not none %}
    {% do evalsql.built_refuse('scores is for a column a class, and score, positive and threshold for two classes; leave out one side') %}
  {% endif %}
  {% do report.update(listed=evalsql.built_listed_classes(report)) %}
  {% set stored = ['label', 'prediction'] if report.listed and arguments.prediction is not none else ['label'] %}
  {% set counts = evalsql.built_confusion_counts(report, evalsql.built_binary_rows(report), within=evalsql.built_exactly(report, stored),
      demanded=['a confusion matrix then needs a threshold'] if evalsql.built_uses_default_threshold(report) else []) %}

  {% set sums, rows, masses = {}, [], [] %}
  {% for outcome in ['tn', 'fp', 'fn', 'tp'] %}
    {% set own_rows = outcome if arguments.weight is none else outcome ~ '_rows' %}
    {% do sums.update({outcome: evalsql.built_sum_where(report, outcome), own_rows: evalsql.built_sum_where(report, own_rows)}) %}
    {% do rows.append(('cell = ' ~ loop.index0, own_rows)) %}
    {% do masses.append(('cell = ' ~ loop.index0, outcome)) %}
  {% endfor %}
  {% do sums.update(n=evalsql.built_sum_where(report, 'n'), n_missing=evalsql.built_sum_where(report, 'n_missing')) %}
  {% set groups = evalsql.built_listed_binary_groups(report, counts, sums, stored) if report.listed else evalsql.built_named_binary_groups(report, counts, sums) %}

  {% set is_positive, is_flagged = 'cell in (2, 3)', 'cell in (1, 3)' %}
  {{ return(evalsql.built_step(report, 'matrix', groups ~ '\n    cross join ' ~ evalsql.built_constants(report, 'four_cells', 'cell', range(4)),
      keep=report.group_keys + ['n', 'n_missing'], columns={
          'actual': 'case when ' ~ is_positive ~ ' then 1 else 0 end',
          'predicted': 'case when ' ~ is_flagged ~ ' then 1 else 0 end',
          'actual_name': 'case when ' ~ is_positive ~ ' then positive_name else negative_name end',
          'predicted_name': 'case when ' ~ is_flagged ~ ' then positive_name else negative_name end',
          'cell_rows': evalsql.built_cases(rows),
          'cell_mass': evalsql.built_cases(masses),
          'total_mass': 'tp + fp + fn + tn'})) }}
{% endmacro %}
