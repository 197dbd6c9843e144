{# binary_metrics from the counts of each class and score bin, as `approximate` and `summary` ask. #}

{# The outcomes of a `binary_task`, with score_bin and the losses that `needs` names. #}
{% macro binned_outcomes(report, task, needs) %}
  {% set rows = evalsql.step(report, 'binned', evalsql.score_bins(report.engine, evalsql.read_rows(report, task.reading), 'score', 'row_bin')) %}
  {% set outcomes = evalsql.outcomes_with_losses(report, task, rows, needs, ['row_bin']) %}
  {{ return(dict(outcomes, step=evalsql.step(report, 'worst_bins', evalsql.worst_bins(report.engine, task, outcomes.step)))) }}
{% endmacro %}


{# A missing score that counts as wrong is the worst there could be. #}
{% macro worst_bins(engine, task, cells) %}
    select *, {{ 'coalesce(row_bin, (1 - 2 * actual) * ' ~ evalsql.largest_double(engine) ~ ')' if task.missing_is_wrong else 'row_bin' }} as score_bin
    from {{ cells }}
{% endmacro %}


{# A row of `rolled_up_counts` for each group, with the areas that `needs` names, from `counts` of each score_bin and actual. #}
{% macro counts_of_bins(report, task, outcomes, counts, needs) %}
  {% set keys, terms = report.group_keys, evalsql.area_terms(needs, report.arguments.max_fpr) %}
  {% set areas = evalsql.area_sums(terms) %}
  {% if terms or 'unordered_pairs' in needs or 'precision_slack' in needs %}
    {% set counts = evalsql.step(report, 'ordered_bins', evalsql.ordered_bins(report.engine, counts, keys)) %}
    {% set counts = evalsql.in_one_window(report, counts, keys, ['score_bin', 'lead_in_bin'], ['positives', 'negatives'],
        (evalsql.area_kinds(terms) + ['tied']) | unique | list) %}
    {% do areas.update(unordered_pairs='sum(positives * negatives_tied * is_unordered)') if 'unordered_pairs' in needs %}
    {% do areas.update(precision_slack=evalsql.precision_slack(report.engine)) if 'precision_slack' in needs %}
  {% endif %}
  {{ return(evalsql.step(report, 'rolled_up', evalsql.rolled_up_counts(task, outcomes, counts, keys, areas))) }}
{% endmacro %}


{# Where one class's scores all lie above the other's, it leads its bin. Otherwise the two count as tied, and unless they
   all have one score their order is unknown. #}
{% macro ordered_bins(engine, counts, keys) %}
    {%- set in_bin = evalsql.over(engine, keys + ['score_bin']) %}
    select *, coalesce(tp_mass + fn_mass, 0) as positives, coalesce(fp_mass + tn_mass, 0) as negatives,
        case when lowest_score > case when actual = 1 then top_negative else top_positive end then 1 else 0 end as lead_in_bin,
        case when bottom_of_bin < top_positive or bottom_of_bin < top_negative then 1 else 0 end as is_unordered,
        case when lowest_score < highest_score then 1 else 0 end as is_spread
    from (
        select *,
            max(case when actual = 1 then highest_score end) {{ in_bin }} as top_positive,
            max(case when actual = 0 then highest_score end) {{ in_bin }} as top_negative,
            min(case when actual is not null then lowest_score end) {{ in_bin }} as bottom_of_bin
        from {{ counts }}
    ) as bins
{% endmacro %}


{# A bin's positives are all given the precision at its end. Their own lies between that of the first of them after all of
   its negatives, and that of the last before any. #}
{% macro precision_slack(engine) -%}
  {%- set given = 'positives_so_far / nullif(positives_so_far + negatives_so_far, 0)' -%}
  {%- set best = 'positives_so_far / nullif(positives_so_far + negatives_so_far - negatives_tied, 0)' -%}
  {%- set worst = 'coalesce((positives_so_far - positives) / nullif(positives_so_far - positives + negatives_so_far, 0), 1)' -%}
        sum(case when positives > 0 and is_spread + negatives_tied * is_unordered > 0
            then positives * {{ engine.greatest.format([best ~ '\n                - ' ~ given, given ~ '\n                - ' ~ worst] | join(',\n                ')) }}
            else 0 end)
{%- endmacro %}


{% macro approximate_measures(report, task, chosen) %}
  {% set outcomes = evalsql.binned_outcomes(report, task, chosen.needs) %}
  {% set bins = evalsql.sliced_counts(report, task, outcomes, ['score_bin', 'actual']) %}
  {{ return(evalsql.checked_totals(report, task, evalsql.counts_of_bins(report, task, outcomes, bins, chosen.needs), outcomes.facts,
      evalsql.demands_on_scores(chosen, task.lacks_threshold))) }}
{% endmacro %}
