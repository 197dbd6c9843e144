{# `measured` with the draws and moments that the chosen metrics of a `binary_task` need. #}
{% macro with_binary_draws(report, task, measured, chosen) %}
  {% set keys, inputs = report.group_keys, chosen.moments.inputs %}
  {% set outcomes = evalsql.sliced(report, evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading)).step) %}
  {% set has_budget = report.arguments.top is not none %}
  {% set is_ranked = evalsql.has_areas(inputs) %}
  {% set rows = evalsql.ready_to_rank(report, outcomes, keys, ['rank_score']) if has_budget or is_ranked else outcomes %}
  {% set rows = evalsql.with_alert_budget(report, rows) if has_budget else rows %}
  {% set terms = evalsql.binary_terms(report.engine, 'actual', 'predicted', 'coalesce(score, 1 - actual)' if task.missing_is_wrong else 'score') %}
  {% if is_ranked and report.unit_keys and not (keys or has_budget) and report.engine.ranking == 'cells' %}
    {% set rows, areas = evalsql.with_streamed_influences(report, rows) %}
    {% do terms.update(areas) %}
  {% else %}
    {% set rows = evalsql.with_columns(report, 'draws', evalsql.with_area_influences(report, rows, keys, 'rank_score', inputs), {'draw_mass': 'positives + negatives'}) %}
  {% endif %}
  {{ return(evalsql.beside_draws(report, measured, evalsql.summed_draws(report, rows, keys, terms, chosen.moments), keys, chosen.moments)) }}
{% endmacro %}


{% macro has_areas(inputs) %}
  {{ return('misordered_pairs' in inputs or 'precision_sum' in inputs) }}
{% endmacro %}


{# `rows`, which are `ready_to_rank`, with what the `binary_terms` of the areas among `inputs` need. #}
{% macro with_area_influences(report, rows, keys, score, inputs, prefix='') %}
  {% if not evalsql.has_areas(inputs) %}
    {{ return(rows) }}
  {% endif %}
  {% set ranked = evalsql.with_running_totals(report, rows, keys, score, ['positives', 'negatives'], ['so_far'] + (['tied', 'total'] if 'misordered_pairs' in inputs else []), prefix) %}
  {{ return(evalsql.with_precision_shifts(report, ranked, keys, score, prefix, for_moments=false) if 'precision_sum' in inputs else ranked) }}
{% endmacro %}


{# How much each of the `binary_sums` grows with the mass of a row. A misordered pair has two rows, and counts for both. #}
{% macro binary_terms(engine, actual, predicted, score, prefix='') %}
  {% set negative, passed = '(1 - ' ~ actual ~ ')', '(1 - ' ~ predicted ~ ')' %}
  {{ return(dict(evalsql.score_losses(engine, actual, score),
      tp=actual ~ ' * ' ~ predicted, fp=negative ~ ' * ' ~ predicted, fn=actual ~ ' * ' ~ passed, tn=negative ~ ' * ' ~ passed,
      total_positives=actual, total_negatives=negative, ranked_positives=actual,
      misordered_pairs='case when ' ~ actual ~ ' = 1 then {0}negatives_so_far - {0}negatives_tied / 2 else {0}positives_total - {0}positives_so_far + {0}positives_tied / 2 end'.format(prefix),
      precision_sum='case when ' ~ actual ~ ' = 1 then ' ~ evalsql.positive_influence(prefix) ~ ' else 0 - ' ~ prefix ~ 'fall_from end')) }}
{% endmacro %}
