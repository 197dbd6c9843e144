{# A row for each query, with `item_totals` and `place_sums`. DuckDB sorts anew for each window, so there the totals are
   counted by themselves, and most rows leave after the first window. #}
{% macro ranked_queries(report, task, chosen) %}
  {% set engine, keys, apart = report.engine, task.query_keys, report.engine.ranking == 'cells' %}
  {% set items = evalsql.ranking_items(report, task, stored=apart) %}
  {% set places = evalsql.expected_places(report, task, items, 'ndcg' in chosen.needs | join(' '), only_needed=apart) %}
  {% set totals, sums = evalsql.item_totals(report, task), evalsql.place_sums(task, chosen.needs) %}
  {% if not apart %}
    {{ return(evalsql.step(report, 'queries', evalsql.each_query(places, keys, [totals, sums]), stored=task.per_query)) }}
  {% endif %}
  {% set totals = evalsql.step(report, 'query_totals', evalsql.each_query(items, keys, [totals])) %}
  {% set sums = evalsql.step(report, 'query_sums', evalsql.each_query(places, keys, [sums])) %}
  {{ return(evalsql.step(report, 'queries', evalsql.totals_beside_sums(engine, totals, sums, keys), stored=task.per_query)) }}
{% endmacro %}


{% macro each_query(items, keys, aggregates) %}
    select{{ evalsql.leading(keys) }}
        {{ aggregates | join(',\n        ') }}
    from {{ items }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{% macro totals_beside_sums(engine, totals, sums, keys) %}
    select totals.*, sums.* exclude ({{ evalsql.in_lines(keys) }})
    from {{ totals }} as totals
    left join {{ sums }} as sums on {{ evalsql.same_keys(engine, 'totals', 'sums', keys) }}
{% endmacro %}


{% macro item_totals(report, task) -%}
  {%- set engine, arguments = report.engine, report.arguments -%}
        min(item_problem) as item_problem, count(coalesce(score, grade)) as item_rows, count(grade) as judged,
        {{ engine.double.format('count(score)') }} as retrieved,
        {{ evalsql.total(engine, 'case when score is null and grade is null then copies end') }} as missing_rows
        {%- if arguments.judgments is not none %},
        max(in_results) as in_results, max(in_judgments) as in_judgments
        {%- elif arguments.item is not none %},
        count(distinct case when coalesce(score, grade) is not null
            then {{ '(item, item_exact)' if engine.ranking == 'cells' else evalsql.key_columns(engine, ['item']) | last }} end) as distinct_items
        {%- endif %}
        {%- for argument, column in task.factors.items() %},
        min(case when coalesce(score, grade) is not null then {{ column }} end) as lowest_{{ argument }},
        max(case when coalesce(score, grade) is not null then {{ column }} end) as highest_{{ argument }}
        {%- endfor %}
{%- endmacro %}


{# Sums over `expected_places`, for the whole list and down to each cut-off. The logarithm's base cancels in NDCG. #}
{% macro place_sums(task, needs) -%}
        sum(is_relevant) as relevant, sum(is_relevant * (1 - is_unplaced)) as retrieved_relevant,
        sum(case when place <= query_relevant then hit end) as hits_within_r, sum(hit * middle_place) as middle_places
        {%- for suffix, k in task.depths.items() %}
        {%- for metrics, name, function, term, place in [
            (['ndcg'], 'dcg', 'sum', 'expected_gain / ln(place + 1)', 'place'),
            (['ndcg'], 'ideal_dcg', 'sum', 'gain / ln(ideal_place + 1)', 'ideal_place'),
            (['map'], 'precisions', 'sum', 'hit * (hits_before + tied_hits + 1) / place', 'place'),
            (['mrr'], 'reciprocal_rank', 'sum', 'case when hits_before = 0 then first_hit / place end', 'place'),
            (['precision', 'recall'], 'hits', 'sum', 'hit', 'place'),
            (['hit_rate'], 'any_found', 'max', 'found', 'place'),
        ] if evalsql.for_each('{0}' ~ suffix ~ '_sum', metrics) | select('in', needs) | list %},
        {{ function }}({{ 'case when ' ~ place ~ ' <= ' ~ k ~ ' then ' ~ term ~ ' end' if k else term }}) as {{ name ~ suffix }}
        {%- endfor %}
        {%- endfor %}
{%- endmacro %}
