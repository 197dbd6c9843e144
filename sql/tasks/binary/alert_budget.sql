{# Sliced outcomes with `predicted` as the share of the row that is among its group's `top` highest scores. Rows with no label
   use up places too, and rows tied at the edge share the places left. #}
{% macro with_alert_budget(report, outcomes) %}
  {% set top = evalsql.number_argument('top', report.arguments.top, whole=true, low=1) %}
  {% set candidates = evalsql.step(report, 'candidates', evalsql.alert_candidates(outcomes)) %}
  {% set ranked = evalsql.with_running_totals(report, candidates, report.group_keys, 'rank_score', ['places'], ['so_far', 'tied'], 'budget_') %}
  {{ return(evalsql.step(report, 'alerts', evalsql.alerts(ranked, top))) }}
{% endmacro %}


{% macro alert_candidates(outcomes) %}
    select *, case when mass is not null and score is not null then copies else 0 end as places
    from {{ outcomes }}
{% endmacro %}


{% macro alerts(ranked, top) %}
    select *,
        case
            when score is null then 1 - actual
            when budget_places_so_far <= {{ top }} then 1
            when budget_places_so_far - budget_places_tied >= {{ top }} then 0
            else ({{ top }} - (budget_places_so_far - budget_places_tied)) / nullif(budget_places_tied, 0)
        end as predicted,
        case when places > 0 and budget_places_so_far - budget_places_tied < {{ top }} then score end as flagged_score
    from {{ ranked }}
{% endmacro %}
