{# The metrics of `regression_rows` that need an order. `score_steps` does the ranking, with every row as a positive. #}

{# A row for each group with middle_residual, the weighted median of the residuals' sizes. Where exactly half of the mass
   lies on either side of a gap it is the gap's middle, so whole weights give the median of repeated rows. #}
{% macro built_median_residuals(report, rows) %}
  {% set steps = evalsql.built_value_steps(report, evalsql.built_measured_rows(report, rows), 'abs(residual)') %}
  {# Fractional weights that add up to half do so only within rounding. #}
  {% set low, high = ('0.49999999999e0', '0.50000000001e0') if report.arguments.weight is not none else ('0.5e0', '0.5e0') %}
  {{ return(evalsql.built_step(report, 'medians', steps, group_by=report.group_keys, columns={'middle_residual':
      '(max(case when tp >= ' ~ low ~ ' * total_positives then score end)\n            + max(case when tp > '
      ~ high ~ ' * total_positives then score end)) / 2'})) }}
{% endmacro %}


{# A row for each group with the weighted sums of products of the label's and the prediction's ranks, around their means.
   Tied values share their middle rank. #}
{% macro built_rank_products(report, rows) %}
  {% set keys = report.group_keys %}
  {% set measured = evalsql.built_measured_rows(report, rows) %}
  {% set joins, columns = [], {} %}
  {% for name in ['label', 'prediction'] %}
    {% set ranks = evalsql.built_step(report, name ~ '_ranks', evalsql.built_value_steps(report, measured, name), keep=keys,
        columns={name: 'score', name ~ '_rank': '(tp - positives / 2) / total_positives - 0.5e0'}) %}
    {% do joins.append(evalsql.built_join_on(report, measured, ranks, keys + [name])) %}
    {% do columns.update({name ~ '_rank_variation': 'case when min({0}_rank) < max({0}_rank) then {1} end'.format(
        name, evalsql.built_sum_mass(report, name ~ '_rank * ' ~ name ~ '_rank'))}) %}
  {% endfor %}
  {% set ranked = evalsql.built_step(report, 'ranked', measured ~ joins | join,
      keep=evalsql.built_qualified(measured, keys + ['mass']) + ['label_rank', 'prediction_rank']) %}
  {{ return(evalsql.built_step(report, 'rank_products', ranked, group_by=keys,
      columns=dict(columns, rank_covariation=evalsql.built_sum_mass(report, 'label_rank * prediction_rank')))) }}
{% endmacro %}


{# Adding 0 turns a negative zero into zero, which some engines would hold apart. #}
{% macro built_measured_rows(report, rows) %}
  {{ return(evalsql.built_sliced(report, evalsql.built_step(report, 'measured_rows', rows, keep=report.row_keys + ['residual', 'mass', 'copies'],
      columns={'label': 'label + 0', 'prediction': 'prediction + 0'}, where='residual is not null', reuse='inline'))) }}
{% endmacro %}


{% macro built_value_steps(report, rows, sql) %}
  {% set values = evalsql.built_step(report, 'to_rank', rows, keep=report.group_keys + ['mass', 'copies'],
      columns={'score': sql, 'actual': '1'}, reuse='inline') %}
  {{ return(evalsql.built_score_steps(report, values, report.group_keys, wanted='all')) }}
{% endmacro %}
