{# Most reports on a curve need its exact points in only a few places. A first pass counts narrow bands of scores and finds those
   that matter; a second takes only those apart, so the rows are never sorted. Unless the rows are stored, all numbers
   come from the second, which fails if it finds a band that should have been opened. The two meet in a join, so an engine that may loop over one sorts instead. #}

{# `points_at_scores`, where the scores of a band are one point, at the lowest of them, unless it `opens`.
     opens   a condition over points, which may use windows
     checks  the same for the second pass, if rounding could tell them apart
     places  about how many places in a group matter #}
{% macro points_where_needed(report, task, opens, places, checks=none, losses={}, keep_weightless=false) %}
  {% set engine, resolution = report.engine, [places * (32 if report.group_keys else 512), 2 ** 18] | min %}
  {% if engine.ranking == 'cells' and not report.slices and not evalsql.given_among(report.arguments, ['weight', 'count']) %}
    {{ return(evalsql.points_from_cells(report, task, opens, [resolution, [places * 128, 4096] | max] | min, losses)) }}
  {% endif %}
  {% set outcomes = evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading, stored=engine.hashes_joins), evalsql.where_labelled(losses)) %}
  {% if not engine.hashes_joins %}
    {{ return(evalsql.points_at_scores(report, task, outcomes, keep_weightless)) }}
  {% endif %}
  {% set banded = evalsql.step(report, 'banded', evalsql.score_bands(engine, evalsql.rows_at_scores(report, task, outcomes, keep_weightless), resolution)) %}
  {% set bands = evalsql.with_curve_counts(report, task, evalsql.step(report, 'bands', evalsql.point_masses(report, task, outcomes, banded, ['band']))) %}
  {% set marked = evalsql.step(report, 'marked_bands', evalsql.marked_points(bands, opens), stored=true) %}

  {% set parted = evalsql.step(report, 'parted', evalsql.rows_in_pieces(engine, banded, marked, report.group_keys)) %}
  {% set pieces = evalsql.step(report, 'pieces', evalsql.point_masses(report, task, outcomes, parted, ['band', 'open_score'])) %}
  {% if engine.stored_hint %}
    {% set all = evalsql.step(report, 'all_pieces', evalsql.beside_closed_bands(report, task, outcomes, pieces, marked)) %}
    {{ return({'step': evalsql.with_curve_counts(report, task, all), 'facts': evalsql.facts_again(outcomes.facts)}) }}
  {% endif %}
  {% set judged = evalsql.step(report, 'marked_pieces', evalsql.marked_points(evalsql.with_curve_counts(report, task, pieces), checks or opens)) %}
  {{ return({
    'step': evalsql.step(report, 'compared', evalsql.unopened_bands(engine, judged)),
    'facts': dict(evalsql.facts_again(outcomes.facts), problem='piece_problem'),
  }) }}
{% endmacro %}


{# A whole number that never falls as the score rises, with about 2 * `resolution` values between 0 and 1. Roots
   make the bands narrow near 0 and 1, where scores crowd; unlike logarithms, every engine rounds them alike. #}
{% macro score_bands(engine, rows, resolution, score='point', name='band') %}
    select *,
        {{ engine.whole.format('floor({1} * case
            when {0} between 0 and 1 then 1 + sqrt(abs({0})) - sqrt(abs(1 - {0}))
            when {0} < -1 then 1 / nullif(sqrt(sqrt(abs({0}))), 0) - 2
            when {0} < 0 then -sqrt(sqrt(abs({0})))
            else 3 - 1 / nullif(sqrt(sqrt(abs({0}))), 0)
        end)'.format(score, resolution)) }} as {{ name }}
    from {{ rows }}
{% endmacro %}


{% macro marked_points(points, opens) %}
    select *,
        case when {{ evalsql.laid_out(opens) }} then 1 else 0 end as is_open
    from {{ points }}
{% endmacro %}


{% macro rows_in_pieces(engine, banded, marked, keys) %}
    select banded.*, case when opened.is_open = 1 then banded.point end as open_score
    from {{ banded }} as banded
    {{ 'inner' if engine.stored_hint else 'left' }} join (select{{ evalsql.leading(keys) }} band, is_open from {{ marked }} where is_open = 1) as opened
        on banded.band = opened.band{{ '\n        and ' ~ evalsql.same_keys(engine, 'banded', 'opened', keys) if keys else '' }}
{% endmacro %}


{% macro beside_closed_bands(report, task, outcomes, pieces, marked) %}
    {%- set columns = report.group_keys + ['point', 'bottom_score', 'top_score'] + evalsql.split_masses(task) + outcomes.sums + outcomes.facts | list
        + ([] if report.arguments.weight is none else ['lightest']) %}
    select {{ evalsql.in_lines(columns) }} from {{ pieces }}
    union all
    select {{ evalsql.in_lines(columns) }} from {{ marked }} where is_open = 0 or band is null
{% endmacro %}


{% macro unopened_bands(engine, pieces) %}
    select *,
        case
            when problem is not null then problem
            when is_open = 1 and open_score is null and point is not null then {{ evalsql.changed_source(engine) }}
        end as piece_problem
    from {{ pieces }}
{% endmacro %}
