{# Bins of scores: points as `points_at_scores` has them, but checked, with one for every bin, empty ones too. #}

{# One pass that adds the rows up into bins known beforehand. `bin` is SQL for a row's, and is one of `values`. #}
{% macro fixed_bins(report, task, bin, values, totals={}, demands=[]) %}
  {% set binned = evalsql.step(report, 'binned', evalsql.with_bin(report.engine, evalsql.read_rows(report, task.reading), bin)) %}
  {% set outcomes = evalsql.outcomes_with_totals(report, task, binned, 'bin', totals) %}
  {% set cells = evalsql.step(report, 'at_points', evalsql.rows_at_points(report, task, outcomes, evalsql.sliced(report, outcomes.step), 'bin', values[0])) %}
  {% set bins = evalsql.step(report, 'bins', evalsql.point_masses(report, task, outcomes, cells, ['point'], has_weights=false)) %}
  {{ return(evalsql.every_bin(report, task, evalsql.checked_binary(report, task, bins, outcomes.facts, demands), values, outcomes.sums)) }}
{% endmacro %}


{# `outcomes_of_cells` for each value of `key`, with `totals`, {name: SQL over a row that needs no class}, over the labelled rows. #}
{% macro outcomes_with_totals(report, task, rows, key, totals) %}
  {% set cell_totals, sums = {}, {} %}
  {% for name, sql in totals.items() %}
    {% do cell_totals.update({'cell_' ~ name: sql}) %}
    {% do sums.update({name: 'cell_' ~ name}) %}
  {% endfor %}
  {{ return(evalsql.outcomes_of_cells(report, task, rows, [key], cell_totals, evalsql.where_labelled(sums))) }}
{% endmacro %}


{# Bins by the mass on either side of a score, so that a tie is never split. `bin` is SQL for a point's, and `next_bin` for
   that of the point beyond it. #}
{% macro ranked_bins(report, task, bin, next_bin, totals={}, demands=[]) %}
  {% set count = evalsql.bins_argument(report.arguments) %}
  {% set points = evalsql.points_where_needed(report, task, bin ~ '\n            <> ' ~ next_bin, count, losses=totals, keep_weightless=true) %}
  {% set binned = evalsql.step(report, 'binned', evalsql.with_bin(report.engine, points.step, bin)) %}
  {% set bins = evalsql.step(report, 'bins', evalsql.bins_of_points(report, task, points, binned, totals | list)) %}
  {{ return(evalsql.every_bin(report, task, evalsql.checked_binary(report, task, bins, points.facts, demands),
      range(1, count + 1), totals | list, has_weights=true)) }}
{% endmacro %}


{% macro where_labelled(totals) %}
  {% set guarded = {} %}
  {% for name, sql in totals.items() %}
    {% do guarded.update({name: 'case when actual is not null then ' ~ sql ~ ' end'}) %}
  {% endfor %}
  {{ return(guarded) }}
{% endmacro %}


{% macro bins_of_points(report, task, points, binned, sums) %}
    select{{ evalsql.leading(report.group_keys) }} bin as point, min(bottom_score) as bottom_score, max(top_score) as top_score
        {{- '' if report.arguments.weight is none else ', min(lightest) as lightest' }}
        {{- evalsql.trailing(evalsql.summed(evalsql.split_masses(task) + sums) + evalsql.carried(points.facts, from_rows=true)) }}
    from {{ binned }}{{ evalsql.group_by(report.group_keys + ['bin']) }}
{% endmacro %}


{# `bins` with a row for each of `values` in every group. Only a group's first bin meets the list, so nothing is read twice. #}
{% macro every_bin(report, task, bins, values, sums, has_weights=false) %}
  {% set wanted = evalsql.constants(report, 'wanted_bin', values) %}
  {% set spread = evalsql.step(report, 'spread_bins', evalsql.spread_bins(report, bins, wanted, values[0])) %}
  {{ return(evalsql.step(report, 'every_bin', evalsql.filled_bins(report, task, spread, sums, has_weights))) }}
{% endmacro %}


{% macro spread_bins(report, bins, wanted, lowest) %}
    select bins.*, coalesce(wanted_bin, point) as bin
    from (
        select *, row_number() {{ evalsql.over(report.engine, report.group_keys, 'point asc') }} as place_in_group
        from {{ bins }}
    ) as bins
    left join {{ wanted }} on place_in_group = case when wanted_bin >= {{ lowest }} then 1 end
{% endmacro %}


{% macro filled_bins(report, task, spread, sums, has_weights) %}
    select{{ evalsql.leading(report.group_keys) }} bin,
        min(case when point = bin then bottom_score end) as lowest_score, max(case when point = bin then top_score end) as highest_score
        {%- if has_weights and report.arguments.weight is not none %}, min(lightest) as lightest{% endif %}
        {%- for name in evalsql.split_masses(task) + sums %},
        {{ evalsql.total(report.engine, 'case when point = bin then ' ~ name ~ ' end') }} as {{ name }}
        {%- endfor %}
    from {{ spread }}{{ evalsql.group_by(report.group_keys + ['bin']) }}
{% endmacro %}


{# `finish_report` for bins that have their `curve_counts`. `edges` has {a column of the result: SQL}. #}
{% macro finish_bins(report, task, bins, chosen, sums=[], edges={}) %}
  {% set reached, missed = evalsql.split_counts(task) %}
  {% set keep = report.group_keys + ['bin', 'n_missing', 'lowest_score', 'highest_score'] + evalsql.class_masses(task) + reached + missed + sums %}
  {% set sized = evalsql.step(report, 'sized_bins', evalsql.sized_bins(report.engine, bins, keep, edges)) %}
  {% set is_uniform = 'strategy' in report.arguments and not evalsql.has_quantile_bins(report.arguments) %}
  {% set sized = evalsql.with_curve_draws(report, task, sized, chosen, 'lowest_score',
      evalsql.uniform_bin(report.engine, report.arguments, 'score') if is_uniform else 'score', 'group_n') %}
  {% set row_keys = {'bin': report.engine.whole.format('bin')} %}
  {% for name in edges %}
    {% do row_keys.update({name: evalsql.identifier(report.engine, name)}) %}
  {% endfor %}
  {{ return(evalsql.finish_report(report, sized, chosen, row_keys, group_n='group_n',
      before={} if report.arguments.weight is none else {'weighted_n': 'weighted_n'})) }}
{% endmacro %}


{# A bin's `n` is its own. #}
{% macro sized_bins(engine, bins, keep, edges) %}
    select {{ evalsql.in_lines(keep) }},
        counted_rows as n, counted_rows_total as group_n, positives + negatives as weighted_n
        {%- for name, sql in edges.items() %},
        {{ sql }} as {{ evalsql.identifier(engine, name) }}
        {%- endfor %}
    from {{ bins }}
{% endmacro %}
