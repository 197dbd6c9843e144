{# `rows` with running totals of the columns `masses`, from the highest `score` down within `keys`. For each mass M and each
   of `kinds` there is a double, after `prefix`:
     M_so_far  at or above the row's score; it may be NULL where the row's own M is
     M_tied    at exactly its score
     M_below   below it; only where `is_distinct`. A total less a running sum would leave noise where a small weight belongs.
     M_total   in the whole group
   `is_distinct` promises that no two rows of a group share a score. On a cluster, the rows come from `ready_to_rank`. #}
{% macro with_running_totals(report, rows, keys, score, masses, kinds, prefix='', is_distinct=false) %}
  {% if report.engine.ranking != 'ranges' %}
    {{ return(evalsql.in_one_window(report, rows, keys, [score], masses, kinds, prefix, is_distinct)) }}
  {% endif %}
  {% set inside = evalsql.in_one_window(report, rows, keys + [score ~ '_range'], [score], masses, kinds | reject('eq', 'total') | list,
      prefix ~ 'inner_', is_distinct) %}
  {{ return(evalsql.across_ranges(report, inside, keys, score, masses, kinds, prefix)) }}
{% endmacro %}


{# The same where one worker may take a whole group, and rows are ranked by several `scores` in turn. #}
{% macro in_one_window(report, rows, keys, scores, masses, kinds, prefix='', is_distinct=false) %}
  {% set engine = report.engine %}
  {% set by_rows = 'so_far' in kinds and not is_distinct and not engine.has_range_frames %}
  {# Rising like the partitions of ties, the negated score lets one sort serve both. #}
  {% set depths = evalsql.for_each('0 - {0}', scores) %}
  {% set order = evalsql.for_each('{0} asc', depths) if 'tied' in kinds else evalsql.for_each('{0} desc', scores) %}
  {% set windows = {
      'so_far': evalsql.over(engine, keys, order | join(', '), 'rows unbounded preceding' if is_distinct or by_rows else none),
      'tied': evalsql.over(engine, keys + depths),
      'below': evalsql.over(engine, keys, evalsql.for_each('{0} asc', scores) | join(', '), evalsql.earlier_rows()),
      'total': evalsql.over(engine, keys)} %}
  {% if engine.ranking == 'cells' and 'so_far' in kinds %}
    {# DuckDB sorts anew unless windows have the very same order. #}
    {% do windows.update(tied=evalsql.over(engine, keys, order | join(', '), 'range between current row and current row'),
        total=evalsql.over(engine, keys, order | join(', '), 'rows between unbounded preceding and unbounded following')) %}
  {% endif %}
  {% set summed = evalsql.step(report, 'running_totals', evalsql.running_totals(engine, rows, masses, kinds, windows, prefix, by_rows)) %}
  {{ return(evalsql.step(report, 'tie_ends', evalsql.tie_ends(summed, masses, windows.tied, prefix)) if by_rows else summed) }}
{% endmacro %}


{# A window's default frame takes in the whole tie, so tied rows share their totals. #}
{% macro running_totals(engine, rows, masses, kinds, all_windows, prefix, by_rows) %}
    {%- set used = {} %}
    {%- for kind in kinds %}
      {%- do used.update({kind: all_windows[kind]}) %}
    {%- endfor %}
    {%- set windows, clause = evalsql.shared_windows(engine, used) %}
    select *
        {%- for kind in kinds %}
        {%- for mass in masses %}
        {%- set sum = 'sum(' ~ mass ~ ')' ~ ('\n            ' if windows[kind] | length > 110 else ' ') ~ windows[kind] %},
        {{ engine.double.format((sum if kind == 'so_far' else 'coalesce(' ~ sum ~ ', 0)')) }} as {{ prefix ~ mass }}_
        {{- 'by_row' if by_rows and kind == 'so_far' else kind }}
        {%- endfor %}
        {%- endfor %}
    from {{ rows }}{{ clause }}
{% endmacro %}


{# Where a frame can only count rows, a tie's running total is that of its last row. #}
{% macro tie_ends(rows, masses, in_tie, prefix) %}
    select *
        {%- for mass in masses %},
        max({{ prefix ~ mass }}_by_row) {{ in_tie }} as {{ prefix ~ mass }}_so_far
        {%- endfor %}
    from {{ rows }}
{% endmacro %}
