{# (the bins of a calibration curve, SQL over them for the `lower` and the `upper` edge) #}
{% macro calibration_bins(report, task) %}
  {% set engine, arguments = report.engine, report.arguments %}
  {% set count, demands = evalsql.bins_argument(arguments), ['calibration_curve needs probabilities'] %}
  {% set totals = {'score_sum': evalsql.within(engine, 'score', 0, 1)} %}
  {% if not evalsql.has_quantile_bins(arguments) %}
    {% set bins = evalsql.fixed_bins(report, task, evalsql.uniform_bin(engine, arguments, 'score'), range(1, count + 1), totals, demands) %}
    {{ return((evalsql.with_curve_counts(report, task, bins, 'bin'),
        {'lower': engine.double.format('bin - 1') ~ ' / ' ~ count, 'upper': engine.double.format('bin') ~ ' / ' ~ count})) }}
  {% endif %}

  {% set total, lightest = 'positives_total + negatives_total', evalsql.lightest_row(report) %}
  {% set bins = evalsql.ranked_bins(report, task, evalsql.quantile_bin(engine, arguments, '(fn + tn)', total, lightest),
      evalsql.quantile_bin(engine, arguments, '(fn + tn + positives + negatives)', total, lightest), totals, demands) %}
  {% set sides = evalsql.step(report, 'bin_sides', evalsql.bin_sides(report, evalsql.with_curve_counts(report, task, bins, 'bin'))) %}
  {% set edged = evalsql.step(report, 'edged', evalsql.quantile_edges(sides, count)) %}
  {{ return((edged, {'lower': 'coalesce(lag(edge) ' ~ evalsql.over(engine, report.group_keys, 'bin asc') ~ ', first_score)', 'upper': 'edge'})) }}
{% endmacro %}


{% macro lightest_row(report) %}
  {{ return('1' if report.arguments.weight is none else 'min(lightest) ' ~ evalsql.over(report.engine, report.group_keys)) }}
{% endmacro %}


{% macro bin_sides(report, bins) %}
    {%- set engine, keys = report.engine, report.group_keys %}
    select *, fn + tn + positives + negatives as mass_so_far, positives_total + negatives_total as total_mass,
        max(highest_score) {{ evalsql.over(engine, keys, 'bin asc', 'rows unbounded preceding') }} as last_score,
        min(lowest_score) {{ evalsql.over(engine, keys, 'bin desc', evalsql.earlier_rows()) }} as next_score,
        min(lowest_score) {{ evalsql.over(engine, keys) }} as first_score,
        {{ evalsql.lightest_row(report) }} as row_width
    from {{ bins }}
{% endmacro %}


{# A bin's upper edge is the highest score so far, or lies part of the way from it to the next score. #}
{% macro quantile_edges(sides, count) %}
    select *, last_score + coalesce((next_score - last_score) * {{ evalsql.clipped('part', 0, 1) }}, 0) as edge
    from (select *, ((total_mass - row_width) * bin / {{ count }} - mass_so_far) / row_width + 1 as part from {{ sides }}) as sides
{% endmacro %}
