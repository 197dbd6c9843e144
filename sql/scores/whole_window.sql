{# ROC AUC and average precision of rows that have no weight, in one window of whole numbers. PostgreSQL runs a window on one
   core, and a second for the ties would cost it as much as the sort. #}

{# A window's default frame takes in the whole tie, so tied rows share their totals. #}
{% macro whole_running_totals(engine, rows, keys) %}
    {%- set windows, clause = evalsql.shared_windows(engine, {'so_far': evalsql.over(engine, keys, 'rank_score desc')}) %}
    select *, sum(positives) {{ windows.so_far }} as positives_so_far,
        sum(negatives) {{ windows.so_far }} as negatives_so_far
    from {{ rows }}{{ clause }}
{% endmacro %}


{# `area_sums` over those totals, or none if `terms` need more. Counted from the positives and from the negatives, a tied pair
   is in both sums of misordered_pairs, and every other pair in one. #}
{% macro sums_of_whole_totals(engine, terms) %}
  {% set double = engine.double %}
  {% set known = {
      'misordered_pairs': '(sum(positives * negatives_so_far - negatives * positives_so_far) + ' ~ double.format('sum(positives)') ~ ' * sum(negatives)) / 2',
      'precision_sum': 'sum(case when positives > 0 then ' ~ double.format('positives_so_far') ~ ' / nullif(positives_so_far + negatives_so_far, 0) end)',
      'ranked_positives': 'sum(positives)'} %}
  {% set sums = {} %}
  {% for name in terms if name in known %}
    {% do sums.update({name: known[name]}) %}
  {% endfor %}
  {{ return(sums if sums | length == terms | length else none) }}
{% endmacro %}
