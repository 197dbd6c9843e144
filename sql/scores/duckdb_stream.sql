{# Every point of a curve on DuckDB: one sort, then windows that have nothing to sort or partition by, which it streams. #}

{# `groups` with a row for each distinct score, in `threshold`, and its tp, fp, fn and tn; or one row, where nothing is scored.
   The arguments are those of `with_areas_by_cells`. A group's sums are differences of sums over all groups, so masses are whole. #}
{% macro with_streamed_points(report, groups, rows, keys) %}
  {% set spans = evalsql.step(report, 'spans', evalsql.numbered_spans(groups, ''), stored=true) %}
  {% set scored = evalsql.step(report, 'scored', evalsql.numbered_rows(report.engine, rows, spans, keys)) %}
  {% set plans = [('is_tied', true), ('not is_tied', report.arguments.count is not none)] %}
  {% set streams = [] %}
  {% for condition, weighs in plans %}
    {% do streams.append(evalsql.step(report, 'streamed', evalsql.streamed_totals(scored, keys, condition, weighs))) %}
  {% endfor %}
  {{ return(evalsql.step(report, 'points', evalsql.points_of_groups(streams, spans, keys))) }}
{% endmacro %}


{# The mass before each row, lowest scores first. Counting rows is much quicker than adding masses. #}
{% macro streamed_totals(scored, keys, condition, weighs) %}
    {%- set columns = (['group_number'] if keys else []) + ['rank_score'] %}
    select {{ columns | join(', ') }},
        {%- if weighs %}
        sum(positives) over so_far - positives as positives_before, sum(negatives) over so_far - negatives as negatives_before,
        {%- else %}
        count(positive) over so_far - cast(positive is not null as integer) as positives_before, row_number() over () - 1 - positives_before as negatives_before,
        {%- endif %}
        lag(rank_score) over () is distinct from rank_score{{ ' or lag(group_number) over () <> group_number' if keys else '' }} as starts_tie
    from (
        select {{ columns | join(', ') }},
            {{ 'cast(positives as double) as positives, cast(negatives as double) as negatives' if weighs else 'nullif(positives > 0, false) as positive' }}
        from {{ scored }} where {{ condition }}
        order by {{ evalsql.for_each('{0} asc', columns + ([] if weighs else ['positive'])) | join(', ') }}
    )
    window so_far as (rows unbounded preceding)
{% endmacro %}


{% macro points_of_groups(streams, spans, keys) %}
    select{{ evalsql.leading(keys) }} n, n_missing, rank_score + 0 as threshold,
        positives_before - earlier_positives as fn, total_positives - (positives_before - earlier_positives) as tp,
        negatives_before - earlier_negatives as tn, total_negatives - (negatives_before - earlier_negatives) as fp
    from (from {{ streams | join(' union all from ') }})
    {{ 'inner join ' ~ spans ~ ' using (group_number)' if keys else 'cross join ' ~ spans }}
    where starts_tie
    union all
    select{{ evalsql.leading(keys) }} n, n_missing, null, 0, 0, 0, 0 from {{ spans }} where total_positives + total_negatives = 0
{% endmacro %}
