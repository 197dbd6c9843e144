{# The sums of DeLong's test on DuckDB, for one group of any size. A window over all rows must fit in memory, but a sort can spill,
   and a window with nothing to sort is streamed. Each positive is sorted in twice, before and after the negatives that it ties
   with, so that plain running counts give every row its middle place among the other class. #}

{# One row with the `paired_sums` of positive_side and negative_side. `rows` have whole masses, which are 1 unless `has_counts`. #}
{% macro streamed_placement_sums(report, rows, has_counts) %}
  {% set doubled = evalsql.step(report, 'doubled', evalsql.doubled_positives(rows, has_counts)) %}
  {% set first = evalsql.step(report, 'streamed', evalsql.streamed_places(doubled, 'baseline', has_counts)) %}
  {% set both = evalsql.step(report, 'streamed', evalsql.streamed_places(first, 'candidate', has_counts)) %}
  {% set sides = evalsql.step(report, 'class_places', evalsql.places_of_classes(evalsql.step(report, 'places', evalsql.merged_places(both, has_counts)))) %}
  {{ return(evalsql.step(report, 'placements', evalsql.placement_sums(sides))) }}
{% endmacro %}


{# `turn` orders a tie: it is 1 for a negative, and 0 and 2 for a positive. #}
{% macro doubled_positives(rows, has_counts) %}
    {%- set columns = 'baseline_order, candidate_order' ~ (', cast(paired_mass as double) as own_mass' if has_counts else '') %}
    select {{ columns }}, cast(1 - truth as tinyint) as turn from {{ rows }} where paired_mass > 0
    union all
    select {{ columns }}, cast(2 as tinyint) from {{ rows }} where positives > 0
{% endmacro %}


{# ROLE_place is the mass of the other class so far, in which a positive is counted twice. Counting rows is much quicker than adding masses. #}
{% macro streamed_places(rows, role, has_counts) %}
    select * exclude (marks, seen), case when turn = 1 then marks else seen - marks end as {{ role }}_place
    from (
        select *, {{ 'sum(own_mass * abs(turn - 1))' if has_counts else 'count(nullif(turn, 1))' }} over so_far as marks,
            {{ 'sum(own_mass) over so_far' if has_counts else 'row_number() over ()' }} as seen
        from (from {{ rows }} order by {{ role }}_order desc, turn asc)
        window so_far as (rows unbounded preceding)
    )
{% endmacro %}


{# The two copies of a positive meet again, with all positives that have the same scores. The negatives are one row. #}
{% macro merged_places(streamed, has_counts) %}
    {%- set mass = 'own_mass' if has_counts else '1e0' %}
    select turn <> 1 as is_positive, sum({{ mass }}) as both_mass, sum({{ mass }} * baseline_place) as baseline_places,
        sum({{ mass }} * candidate_place) as candidate_places, sum({{ mass }} * (baseline_place - candidate_place) * (baseline_place - candidate_place)) as gap_squares
    from {{ streamed }}
    group by turn <> 1, case when turn <> 1 then baseline_order end, case when turn <> 1 then candidate_order end
{% endmacro %}


{# For each class, its mass, the sums of its rows' middle places, and that of their squared differences. #}
{% macro places_of_classes(places) %}
    select is_positive, sum(both_mass) / case when is_positive then 2 else 1 end as class_mass,
        sum(baseline_places) / 2 as baseline_sum, sum(candidate_places) / 2 as candidate_sum, sum(candidate_places - baseline_places) / 2 as gap_sum,
        sum(case when is_positive then power(candidate_places - baseline_places, 2) / both_mass / 2 else gap_squares / 4 end) as gap_moment
    from {{ places }}
    group by is_positive
{% endmacro %}


{# A positive is placed well by the negatives below it, and a negative by the positives above it. #}
{% macro placement_sums(classes) %}
    select
        {%- for mean, own, other, sign in [('positive_side', 'positive', 'negative', '-'), ('negative_side', 'negative', 'positive', '')] %}
        {{ own }}.class_mass as {{ mean }}_mass, {{ own }}.class_mass as {{ mean }}_squares,
        {%- for role in ['baseline', 'candidate'] %}
        {{ own ~ '.class_mass - ' if sign else '' }}{{ own }}.{{ role }}_sum / {{ other }}.class_mass as {{ mean }}_{{ role }},
        {%- endfor %}
        {{ sign }}{{ own }}.gap_sum / {{ other }}.class_mass as {{ mean }}_change,
        {{ own }}.gap_moment / power({{ other }}.class_mass, 2) as {{ mean }}_moment, {{ mean }}_moment as {{ mean }}_moment_squares{{ ',' if loop.first else '' }}
        {%- endfor %}
    from (from {{ classes }} where is_positive) as positive, (from {{ classes }} where not is_positive) as negative
{% endmacro %}
