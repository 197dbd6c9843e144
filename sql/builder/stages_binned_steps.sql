{# `score_steps` from a summary's cells. A bin is one step, or two where one class's scores all lie above the other's.
   Each step also has
     unordered_pairs  the mass of (positive, negative) pairs that count as tied although their scores may differ
     binned_X         for each of `sums`: the bin's sum, in its first step
     `extremes`       {name: (min or max, column)}
   The sums travel with the steps, so that no engine reads the source twice. #}
{% macro built_binned_steps(report, cells, sums, extremes) %}
  {% set keys = report.group_keys %}
  {% set merged, carried = {}, {} %}
  {% for name in sums %}
    {% do merged.update({name: 'sum(' ~ name ~ ')'}) %}
    {% do carried.update({'binned_' ~ name: 'case when half = 1 then ' ~ name ~ ' end'}) %}
  {% endfor %}
  {% for name, (function, column) in extremes.items() %}
    {% do merged.update({name: function ~ '(' ~ column ~ ')'}) %}
  {% endfor %}
  {% set lowest, highest = 'min(case when actual = {0} then lowest_score end)', 'max(case when actual = {0} then highest_score end)' %}
  {% set bins = evalsql.built_step(report, 'bins', cells, group_by=keys + ['score_bin'], columns=dict(merged, bin_order=evalsql.built_cases([
      (lowest.format(1) ~ ' > ' ~ highest.format(0), "'positives above'"),
      (lowest.format(0) ~ ' > ' ~ highest.format(1), "'negatives above'"),
      (lowest.format(1) ~ ' < ' ~ highest.format(0) ~ ' or ' ~ lowest.format(0) ~ ' < ' ~ highest.format(1), "'unknown'"),
  ], "'tied'"))) %}

  {% set halves = evalsql.built_step(report, 'halves', bins ~ '\n    cross join ' ~ evalsql.built_constants(report, 'two_halves', 'half', [1, 2]),
      keep=keys + ['score_bin', 'half'] + extremes | list, where="half = 1 or bin_order in ('positives above', 'negatives above')",
      columns=dict(carried,
          positives="case when (half = 2) = (bin_order = 'negatives above') then total_positives else 0 end",
          negatives="case when (half = 2) = (bin_order = 'positives above') then total_negatives else 0 end",
          unordered_pairs="case when bin_order = 'unknown' then total_positives * total_negatives else 0 end")) %}
  {{ return(evalsql.built_step(report, 'binned_steps', halves, keep=evalsql.built_columns_of(report, halves), columns={
      'tp': 'sum(positives)' ~ evalsql.built_over(keys, 'order by score_bin desc, half rows unbounded preceding'),
      'fp': 'sum(negatives)' ~ evalsql.built_over(keys, 'order by score_bin desc, half rows unbounded preceding'),
      'total_positives': 'sum(positives)' ~ evalsql.built_over(keys),
      'total_negatives': 'sum(negatives)' ~ evalsql.built_over(keys),
  })) }}
{% endmacro %}
