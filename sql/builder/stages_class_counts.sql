{# A row for each class in a group's `class_pairs`, held against the rest: class_id, class_name, class_place, tp, fp, fn, tn,
   their _squares, label_rows, and the sum of each column in `totals` over the rows with that label.
   Two more rows are no class (`is_class`): the id NULL has the missing rows, and '' the abstentions that count as wrong. #}
{% macro built_class_counts(report, pairs, totals=[]) %}
  {% set class_id = "case when is_counted and copies > 0 then case when side = 1 then actual else predicted end end" %}
  {% set sides = evalsql.built_step(report, 'sides', pairs ~ '\n    cross join ' ~ evalsql.built_constants(report, 'side_numbers', 'side', [1, 2]),
      keep=evalsql.built_columns_of(report, pairs) + ['side'], columns={'class_id': class_id, 'is_right': '(actual = predicted)'},
      note="A pair counts for its label's class and, if it is wrong, for the predicted class too.",
      where='side = 1 or (is_counted and actual <> predicted)') %}

  {% set columns = {
      'label_rows': evalsql.built_sum_where(report, 'copies', 'side = 1 and is_counted'),
      'missing_rows': evalsql.built_sum_where(report, 'copies', 'not is_counted'),
      'label_pairs': 'count(case when side = 1 and is_counted and mass > 0 then 1 end)',
      'own_pairs': 'count(case when is_counted and mass > 0 then 1 end)',
      'as_label': 'min(case when side = 1 then label_text end)',
      'as_prediction': 'min(case when side = 2 then prediction_text end)',
      'mistaken_label': "min(case when side = 2 and class_id in ('0', '1') then label_text end)",
      'problem': 'min(problem)',
  } %}
  {% for count, condition in {'tp': 'is_counted and is_right', 'fp': 'side = 2', 'fn': 'side = 1 and is_counted and not is_right'}.items() %}
    {% do columns.update({
        count: evalsql.built_sum_where(report, 'mass', condition),
        count ~ '_squares': evalsql.built_sum_where(report, 'mass_squares', condition)}) %}
  {% endfor %}
  {% do columns.update(class_place='min(case when side = 1 then label_place else prediction_place end)') if report.listed %}
  {% for name in totals %}
    {% do columns.update({name: evalsql.built_sum_where(report, name, 'side = 1 and is_counted')}) %}
  {% endfor %}
  {% for name, (function, _) in evalsql.built_score_extremes(report).items() %}
    {% do columns.update({name: function ~ '(' ~ name ~ ')'}) %}
  {% endfor %}
  {% set margins = evalsql.built_step(report, 'margins', sides, group_by=report.group_keys + ['class_id'], columns=columns) %}

  {% set in_group = evalsql.built_over(report.group_keys) %}
  {% set tn = 'sum(tp + fn)' ~ in_group ~ ' - (tp + fn) - fp' %}
  {% if report.arguments.weight is not none %}
    {# Subtracting fractions may leave a trace where there is no true negative. #}
    {% set tn = 'case when own_pairs = sum(label_pairs)' ~ in_group ~ ' then 0 else abs(' ~ tn ~ ') end' %}
  {% endif %}
  {% set in_words_of_labels = [] if report.listed else [evalsql.built_truth_spelled_like('mistaken_label', 'class_id')] %}
  {{ return(evalsql.built_step(report, 'class_counts', margins, keep=evalsql.built_columns_of(report, margins), reuse='materialize', columns={
      'tn': tn,
      'tn_squares': 'abs(sum(tp_squares + fn_squares)' ~ in_group ~ ' - (tp_squares + fn_squares) - fp_squares)',
      'is_class': "(coalesce(class_id, '') <> '')",
      'class_name': evalsql.built_first_of(['as_label'] + in_words_of_labels + ['as_prediction'])})) }}
{% endmacro %}


{# The class `id`, if it is '0' or '1', as a column that holds the text `example` would spell it. #}
{% macro built_truth_spelled_like(example, id) %}
  {{ return(evalsql.built_cases([
      ('lower(' ~ example ~ ") in ('true', 'false')", 'case ' ~ id ~ " when '1' then 'true' when '0' then 'false' end"),
      (example ~ " in ('0', '1')", id),
  ])) }}
{% endmacro %}
