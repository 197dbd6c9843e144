{# `counts` with the confusion counts of flagging each group's `top` highest scores. Rows with no label use up places too,
   and rows tied at the edge share the places left. The threshold is the lowest flagged score. #}
{% macro built_alert_budget(report, rows, counts) %}
  {% set keys = report.group_keys %}
  {% set top = evalsql.built_number_argument('top', report.arguments.top, whole=true, low=1) %}
  {% set candidates = evalsql.built_step(report, 'candidates', rows, keep=report.row_keys + ['score'], reuse='inline',
      columns={'actual': '1', 'mass': 'copies'}, where='has_numbers and score is not null and copies > 0') %}
  {% set steps = evalsql.built_score_steps(report, evalsql.built_sliced(report, candidates), keys) %}
  {% set edges = evalsql.built_step(report, 'edges', steps, group_by=keys, where='tp - positives < ' ~ top, columns={
      'edge': 'min(score)',
      'edge_share': 'min(case when tp > ' ~ top ~ ' then (' ~ top ~ ' - (tp - positives)) / positives else 1 end)'}) %}

  {% set scored = evalsql.built_sliced(report, evalsql.built_step(report, 'budgeted', rows, keep=evalsql.built_columns_of(report, rows), where='is_counted')) %}
  {% set shares = evalsql.built_step(report, 'flag_shares', scored ~ evalsql.built_join_on(report, scored, edges, keys, 'left'),
      keep=evalsql.built_qualified(scored, evalsql.built_columns_of(report, scored)), columns={'flagged': report.engine.double.format(evalsql.built_cases(
          [('score is null', '1 - actual'), ('score > edge', '1'), ('score = edge', 'edge_share')], '0'))}) %}
  {% set sums, replaced = {}, {'threshold': 'edge'} %}
  {% for count, share in {'tp': 'actual * flagged', 'fp': '(1 - actual) * flagged',
                          'fn': 'actual * (1 - flagged)', 'tn': '(1 - actual) * (1 - flagged)'}.items() %}
    {% for name, sql in {count: share, count ~ '_squares': 'weight * ' ~ share}.items() %}
      {% do sums.update({'budget_' ~ name: evalsql.built_sum_mass(report, sql)}) %}
      {% do replaced.update({name: 'coalesce(budget_' ~ name ~ ', 0)'}) %}
    {% endfor %}
  {% endfor %}
  {% set budget = evalsql.built_step(report, 'budget', shares, group_by=keys, columns=sums) %}
  {% do report.steps[edges].update(reuse='materialize') %}
  {% set joined = evalsql.built_side_by_side(report, 'with_budget', counts, [budget, edges], keys) %}
  {{ return(evalsql.built_step(report, 'budget_counts', joined, keep=evalsql.built_columns_of(report, counts), columns=replaced)) }}
{% endmacro %}
