{# The areas on ClickHouse, whose windows run on one thread and take longer than the sort itself. So each band of scores is
   gathered into an array, sorted and summed by itself, and only the bands go through a window. #}

{# `rows` with score_band, which rises with rank_score and has 16 values for each doubling. #}
{% macro array_bands(rows) %}
    select *, sign(rank_score) * bitShiftRight(reinterpretAsInt64(abs(ifNull(rank_score, 0))), 48) as score_band
    from {{ rows }}
{% endmacro %}


{# The aggregate that gathers a band's rows as `members`. Arrays of numbers are gathered far faster than one of tuples. #}
{% macro band_members() -%}
        arrayZip({{ evalsql.for_each('\n            groupArrayIf(assumeNotNull({0}), ifNull(positives + negatives > 0, false))',
            ['rank_score', 'positives', 'negatives']) | join(',') }})
{%- endmacro %}


{# `bands`, which have `members` and their mass in band_positives and band_negatives, with a column band_X for each of `terms`. #}
{% macro with_areas_by_arrays(report, bands, keys, terms) %}
  {% set around = evalsql.in_one_window(report, bands, keys, ['score_band'], ['band_positives', 'band_negatives'], ['total']) %}
  {% set sorted = evalsql.step(report, 'sorted', evalsql.sorted_members(report.engine, around, keys)) %}
  {% set steps = evalsql.step(report, 'steps', evalsql.member_steps(sorted)) %}
  {{ return(evalsql.step(report, 'band_areas', evalsql.band_areas(steps, terms))) }}
{% endmacro %}


{% macro sorted_members(engine, bands, keys) %}
    {%- set above = evalsql.over(engine, keys, 'score_band desc', evalsql.earlier_rows()) %}
    select * except (members), arrayReverseSort(member -> member.1, members) as sorted,
        ifNull(sum(band_positives) {{ above }}, 0) as positives_above,
        ifNull(sum(band_negatives) {{ above }}, 0) as negatives_above
    from {{ bands }}
{% endmacro %}


{# The running totals at the end of each tie. #}
{% macro member_steps(sorted) %}
    select * except (sorted),
        arrayMap((score, next) -> score != next, sorted.1, arrayShiftLeft(sorted.1, 1, nan)) as ends_tie,
        arrayFilter((total, ends) -> ends, arrayCumSum(CAST(sorted.2, 'Array(Float64)')), ends_tie) as step_positives,
        arrayFilter((total, ends) -> ends, arrayCumSum(CAST(sorted.3, 'Array(Float64)')), ends_tie) as step_negatives
    from {{ sorted }}
{% endmacro %}


{% macro band_areas(steps, terms) %}
    with arrayShiftRight(step_positives, 1) as positives_before, arrayShiftRight(step_negatives, 1) as negatives_before,
        arrayMap((mass, earlier) -> mass > earlier, step_positives, positives_before) as has_positive,
        {%- for mass, running in [('positives', 'tps'), ('negatives', 'fps')] %}
        arrayFilter((mass, kept) -> kept, step_{{ mass }}, has_positive) as kept_{{ mass }},
        arrayMap((mass, earlier) -> mass - earlier, kept_{{ mass }}, arrayFilter((mass, kept) -> kept, {{ mass }}_before, has_positive)) as own_{{ mass }},
        arrayMap(mass -> mass + {{ mass }}_above, kept_{{ mass }}) as {{ running }},
        {%- endfor %}
        band_positives_total as positives_total, band_negatives_total as negatives_total
    select * except (ends_tie, step_positives, step_negatives)
        {%- for name, term in terms.items() %},
        arrayReduce('{{ evalsql.area_aggregate(name) }}OrNull', arrayMap((positives, positives_tied, negatives_tied, positives_so_far, negatives_so_far) ->
            {{ term }}, own_positives, own_positives, own_negatives, tps, fps)) as band_{{ name }}
        {%- endfor %}
    from {{ steps }}
{% endmacro %}
