{# The areas on ClickHouse, whose windows run on one thread and take longer than the sort itself. So each band of scores is
   gathered into an array, sorted and summed by itself, and only the bands go through a window. #}

{# `rows` with score_band, which rises with rank_score and has 16 values for each doubling. #}
{% macro array_bands(rows) %}
    select *, sign(rank_score) * bitShiftRight(reinterpretAsInt64(abs(ifNull(rank_score, 0))), 48) as score_band
    from {{ rows }}
{% endmacro %}


{# The aggregate that gathers a band's rows as `members`. #}
{% macro band_members() -%}
        groupArrayIf((assumeNotNull(rank_score), assumeNotNull(positives), assumeNotNull(negatives)), ifNull(positives + negatives > 0, false))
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
    with arrayPopFront(arrayDifference(arrayPushFront(step_positives, 0))) as tied_positives,
        arrayPopFront(arrayDifference(arrayPushFront(step_negatives, 0))) as tied_negatives,
        arrayMap(mass -> mass > 0, tied_positives) as has_positive,
        arrayFilter((mass, kept) -> kept, tied_positives, has_positive) as own_positives,
        arrayFilter((mass, kept) -> kept, tied_negatives, has_positive) as own_negatives,
        arrayMap(mass -> mass + positives_above, arrayFilter((mass, kept) -> kept, step_positives, has_positive)) as tps,
        arrayMap(mass -> mass + negatives_above, arrayFilter((mass, kept) -> kept, step_negatives, has_positive)) as fps,
        band_positives_total as positives_total, band_negatives_total as negatives_total
    select * except (ends_tie, step_positives, step_negatives)
        {%- for name, term in terms.items() %},
        arrayReduce('{{ evalsql.area_aggregate(name) }}OrNull', arrayMap((positives, positives_tied, negatives_tied, positives_so_far, negatives_so_far) ->
            {{ term }}, own_positives, own_positives, own_negatives, tps, fps)) as band_{{ name }}
        {%- endfor %}
    from {{ steps }}
{% endmacro %}
