{# `score_steps` for a cluster, where one window over a whole group would run on one worker. Scores are summed inside narrow
   ranges, and each range starts with an extra row that holds the total of the ranges above it. A join would add that
   total too, but would move every score across the cluster once more. #}
{% macro built_steps_in_ranges(report, rows, keys) %}
  {% set ranged = evalsql.built_in_score_ranges(report, rows) %}
  {% set range_keys = keys + ['score_range'] %}
  {% set masses = evalsql.built_class_masses(report) %}
  {% set nothing = report.engine.double.format('null') %}

  {% set ranges = evalsql.built_step(report, 'ranges', ranged, group_by=range_keys, columns=masses) %}
  {% set above = evalsql.built_over(keys, 'order by score_range desc rows between unbounded preceding and 1 preceding') %}
  {% set offsets = evalsql.built_step(report, 'offsets', ranges, keep=range_keys, columns={
      'is_score': '0',
      'score': nothing,
      'positives': 'coalesce(sum(' ~ ranges ~ '.positives)' ~ above ~ ', 0)',
      'negatives': 'coalesce(sum(' ~ ranges ~ '.negatives)' ~ above ~ ', 0)',
      'total_positives': 'sum(' ~ ranges ~ '.positives)' ~ evalsql.built_over(keys),
      'total_negatives': 'sum(' ~ ranges ~ '.negatives)' ~ evalsql.built_over(keys),
  }) %}
  {% set scores = evalsql.built_step(report, 'scores', ranged, group_by=range_keys + ['score'],
      columns=dict(masses, is_score='1', total_positives=nothing, total_negatives=nothing)) %}

  {% set so_far = evalsql.built_over(range_keys, 'order by is_score, score desc rows unbounded preceding') %}
  {% set summed = evalsql.built_step(report, 'summed', evalsql.built_union(report, 'offsets_and_scores', [offsets, scores]),
      keep=keys + ['is_score', 'score', 'positives', 'negatives'], columns={
          'tp': 'sum(positives)' ~ so_far,
          'fp': 'sum(negatives)' ~ so_far,
          'total_positives': 'max(total_positives)' ~ so_far,
          'total_negatives': 'max(total_negatives)' ~ so_far,
      }) %}
  {{ return(evalsql.built_step(report, 'steps', summed, keep=evalsql.built_columns_of(report, summed, without=['is_score']), where='is_score = 1')) }}
{% endmacro %}


{# `rows` with score_range, a whole number that never falls as `column` rises. It is the sum of three such numbers, so it
   splits wherever any of them does: one is fine near 0, one near 1, and one across the scores' own span. Sampled
   quantiles would not do, because an engine may compute a step twice and draw two samples. #}
{% macro built_in_score_ranges(report, rows, column='score') %}
  {% set span = evalsql.built_step(report, 'span', rows, columns={
      'span_start': 'min(' ~ column ~ ') / 2', 'span_width': 'max(' ~ column ~ ') / 2 - min(' ~ column ~ ') / 2'}) %}
  {% set parts = [
      'case when {0} = 0 then 0 else sign({0}) * floor(64 * (ln(abs({0})) + 746)) end',
      'case when {0} >= 1 then 64 * 40 when {0} > 0 then floor(-64 * ln(1 - {0})) else 0 end',
      'coalesce(floor(({0} / 2 - span_start) / nullif(span_width, 0) * 1024), 0)',
  ] %}
  {{ return(evalsql.built_step(report, 'ranged', rows ~ '\n    cross join ' ~ span, keep=evalsql.built_columns_of(report, rows),
      columns={'score_range': report.engine.whole.format((parts | join('\n            + ')).format(column))})) }}
{% endmacro %}
