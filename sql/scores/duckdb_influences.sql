{# How the areas grow with the rows of a unit, on DuckDB, for one group. As in duckdb_placements.sql, each positive is sorted in before
   and after the negatives that it ties with. Each copy has half its mass, which is right for a unit's sum, and not for one row. #}

{# (`rows` with draw_mass, {input: how much it grows with that mass}) #}
{% macro with_streamed_influences(report, rows) %}
  {% set halves = evalsql.step(report, 'halves', evalsql.halved_positives(rows)) %}
  {% set streamed = evalsql.step(report, 'streamed', evalsql.streamed_shifts(halves, evalsql.given_among(report.arguments, ['weight', 'count'])), stored=true) %}
  {{ return((evalsql.step(report, 'draws', evalsql.beside_shift_totals(streamed)), {
    'misordered_pairs': 'case when turn = 1 then all_positives - (opened + closed) / 2 else negatives_so_far end',
    'precision_sum': 'case turn when 0 then 2 * (all_rise - rise_so_far) when 1 then fall_so_far - all_fall else 2 * opened / nullif(opened + negatives_so_far, 0) end',
  })) }}
{% endmacro %}


{% macro halved_positives(rows) %}
    select *, cast(case when positives > 0 then 0 else 1 end as tinyint) as turn, positives / 2 + negatives as draw_mass from {{ rows }}
    union all
    select * replace (0 as copies), cast(2 as tinyint), positives / 2 from {{ rows }} where positives > 0
{% endmacro %}


{# `opened` and `closed` are the positives whose first and whose second copy has come. Counting rows is much quicker than adding masses. #}
{% macro streamed_shifts(halves, weighs) %}
    select *, sum(rise) over so_far as rise_so_far, sum(fall) over so_far as fall_so_far
    from (
        select *, case when turn = 2 then 2 * draw_mass / power(opened + negatives_so_far, 2) else 0 end as shift, shift * negatives_so_far as rise, shift * opened as fall
        from (
            select *
                {%- for name, turn, factor in [('opened', 0, 2), ('negatives_so_far', 1, 1), ('closed', 2, 2)] %},
                {{ 'sum(case when turn = {0} then {1} * coalesce(draw_mass, 0) else 0 end)'.format(turn, factor) if weighs
                    else 'count(case when turn = {0} then draw_mass end)'.format(turn) }} over so_far as {{ name }}
                {%- endfor %}
            from (from {{ halves }} order by rank_score desc, turn asc)
            window so_far as (rows unbounded preceding)
        )
    )
    window so_far as (rows unbounded preceding)
{% endmacro %}


{% macro beside_shift_totals(streamed) %}
    select * from {{ streamed }}, (select max(opened) as all_positives, max(rise_so_far) as all_rise, max(fall_so_far) as all_fall from {{ streamed }})
{% endmacro %}
