{# `points_where_needed` on DuckDB, for rows of no weight. The first pass adds them up as they are stored,
   and the second decodes only those in the bands that open. #}
{% macro points_from_cells(report, task, opens, resolution, totals) %}
  {% set engine, keys = report.engine, report.group_keys %}
  {% set rows = evalsql.step(report, 'banded', evalsql.score_bands(engine, evalsql.read_rows(report, task.reading, stored=true), resolution, 'score', 'row_band')) %}
  {% set cells = evalsql.outcomes_with_totals(report, task, rows, 'row_band', totals) %}
  {% set ends = evalsql.step(report, 'cell_ends', evalsql.ends_of_cells(report, cells)) %}
  {% set bands = evalsql.with_curve_counts(report, task, evalsql.step(report, 'bands', evalsql.point_masses(report, task, cells, ends, ['band'], top='highest_score'))) %}
  {% set marked = evalsql.step(report, 'marked_bands', evalsql.marked_points(bands, opens), stored=true) %}

  {% set opened = evalsql.outcomes_with_totals(report, task, evalsql.step(report, 'opened', evalsql.rows_in_open_bands(engine, rows, marked, keys)), 'score', totals) %}
  {% set points = evalsql.step(report, 'open_points', evalsql.labelled_points(opened.step)) %}
  {% set pieces = evalsql.step(report, 'pieces', evalsql.point_masses(report, task, opened, points, ['point'])) %}
  {% set all = evalsql.step(report, 'all_pieces', evalsql.beside_closed_bands(report, task, cells, pieces, marked)) %}
  {{ return({'step': evalsql.with_curve_counts(report, task, all), 'facts': evalsql.facts_again(cells.facts)}) }}
{% endmacro %}


{# A cell's rows stand at its lowest score. With no keys, even an empty table is a group. #}
{% macro ends_of_cells(report, cells) %}
    select *, case when positives is not null then row_band end as band, case when positives is not null then lowest_score end as point from {{ cells.step }}
    {%- if not report.group_keys %}
    union all by name
    select 0 as copies
    {%- endif %}
{% endmacro %}


{% macro rows_in_open_bands(engine, rows, marked, keys) %}
    select banded.* from {{ rows }} as banded
    semi join (from {{ marked }} where is_open = 1) as opened
        on row_band = opened.band{{ '\n        and ' ~ evalsql.same_keys(engine, 'banded', 'opened', keys) if keys else '' }}
{% endmacro %}


{% macro labelled_points(outcomes) %}
    select *, score as point from {{ outcomes }} where positives is not null
{% endmacro %}
