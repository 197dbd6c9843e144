{# Running totals for DeLong's test on DuckDB, for one group of any size. A window over all rows must fit in memory, but a sort
   can spill, and a window with nothing to sort is streamed. Sorting twice, with each class first in its ties, finds the ties. #}

{# `with_running_totals` of positives and negatives for each of {prefix: score}. A row's so_far and tied are right for the
   other class only. `rows` are stored, with whole masses. #}
{% macro with_streamed_placements(report, rows, scores) %}
  {% set steps = [rows] %}
  {% for prefix, score in scores.items() %}
    {% for first in ['negatives', 'positives'] %}
      {% do steps.append(evalsql.step(report, 'streamed', evalsql.streamed_masses(steps[-1], score, first, prefix))) %}
    {% endfor %}
  {% endfor %}
  {{ return(evalsql.step(report, 'placements', evalsql.streamed_placements(steps[-1], rows, scores))) }}
{% endmacro %}


{% macro streamed_masses(rows, score, first, prefix) %}
    {%- set other = 'positives' if first == 'negatives' else 'negatives' %}
    select *,
        case when {{ first }} > 0 then sum(cast(coalesce({{ other }}, 0) as double)) over so_far
            else sum(cast(coalesce({{ first }}, 0) as double)) over so_far end as {{ prefix }}with_{{ first }}_first
    from (from {{ rows }} order by {{ score }} desc, {{ first }} > 0 desc)
    window so_far as (rows unbounded preceding)
{% endmacro %}


{% macro streamed_placements(streamed, rows, scores) %}
    select *
        {%- for prefix in scores %}
        {%- for mass, other in [('positives', 'negatives'), ('negatives', 'positives')] %},
        {{ prefix }}with_{{ mass }}_first as {{ prefix ~ mass }}_so_far, all_{{ mass }} as {{ prefix ~ mass }}_total,
        {{ prefix }}with_{{ mass }}_first - {{ prefix }}with_{{ other }}_first as {{ prefix ~ mass }}_tied
        {%- endfor %}
        {%- endfor %}
    from {{ streamed }}, (select cast(sum(positives) as double) as all_positives, cast(sum(negatives) as double) as all_negatives from {{ rows }})
{% endmacro %}
