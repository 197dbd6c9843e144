{# A checked row for each group of a `binary_task`, with the exact inputs of the chosen metrics. #}
{% macro binary_measures(report, task, chosen) %}
  {% set engine, arguments, keys = report.engine, report.arguments, report.group_keys %}
  {% set losses = evalsql.outcome_losses(engine, task, chosen.needs) %}
  {% set terms = evalsql.area_terms(chosen.needs, arguments.max_fpr) %}
  {% set demands = evalsql.demands_on_scores(chosen, task.lacks_threshold) %}
  {% set has_gaps = evalsql.needs_any(chosen, ['bin_gap_sum', 'widest_bin_gap']) %}
  {% set has_quick_gaps = has_gaps and terms and engine.ranking == 'cells' and not (task.missing_is_wrong or evalsql.has_quantile_bins(arguments)) %}

  {% if arguments.top is not none or (has_gaps and not has_quick_gaps) or (terms and engine.ranking == 'window') or (evalsql.needs_precision_shifts(terms) and engine.ranking != 'cells') %}
    {{ return(evalsql.measures_of_ranked_rows(report, task, losses, terms, has_gaps, demands)) }}
  {% elif terms and engine.ranking == 'cells' %}
    {% set totals, rows = evalsql.totals_and_rows(report, task, chosen.needs, demands, has_gaps) %}
    {{ return(evalsql.with_areas_by_cells(report, totals, rows, keys, terms, 'is_tied')) }}
  {% endif %}

  {% set rows = evalsql.read_rows(report, task.reading) %}
  {% set outcomes = evalsql.outcomes_of_rows(report, task, rows, losses) if terms else evalsql.outcomes_with_losses(report, task, rows, chosen.needs) %}
  {% if not terms %}
    {% set counts = evalsql.sliced_counts(report, task, outcomes) %}
  {% elif engine.ranking == 'ranges' %}
    {% set counts = evalsql.counts_in_ranges(report, task, outcomes, chosen.needs) %}
  {% else %}
    {% set counts = evalsql.counts_in_arrays(report, task, outcomes, terms) %}
  {% endif %}
  {{ return(evalsql.checked_totals(report, task, counts, outcomes.facts, demands)) }}
{% endmacro %}


{# For DuckDB's plans, which store the rows and sort only what they must: (`checked_totals`, the sliced outcomes of each row). #}
{% macro totals_and_rows(report, task, needs={}, demands=[], has_gaps=false) %}
  {% set rows = evalsql.rows_by_ties(report, task.reading) %}
  {% set cells = evalsql.outcomes_in_uniform_bins(report, task, rows, needs) if has_gaps else evalsql.outcomes_with_losses(report, task, rows, needs) %}
  {% set counts = evalsql.counts_of_uniform_bins(report, task, cells) if has_gaps else evalsql.sliced_counts(report, task, cells) %}
  {% set totals = evalsql.checked_totals(report, task, counts, cells.facts, demands) %}
  {{ return((totals, evalsql.sliced(report, evalsql.outcomes_of_rows(report, task, rows).step))) }}
{% endmacro %}


{# Each row gets its running totals, and one aggregation takes everything from them. #}
{% macro measures_of_ranked_rows(report, task, losses, terms, has_gaps, demands) %}
  {% set engine, keys, top = report.engine, report.group_keys, report.arguments.top %}
  {% set outcomes = evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading), losses) %}
  {% set rows = evalsql.sliced(report, outcomes.step) %}
  {% set rows = evalsql.step(report, 'probabilities', evalsql.probabilities(task, rows)) if has_gaps else rows %}
  {% set by_quantile = has_gaps and evalsql.has_quantile_bins(report.arguments) %}
  {% set ranked_by = (['rank_score'] if terms or top is not none else []) + (['probability'] if by_quantile else []) %}
  {% set rows = evalsql.ready_to_rank(report, rows, keys, ranked_by) if ranked_by else rows %}

  {% set sums, are_single = evalsql.area_sums(terms), top is none and not evalsql.given_among(report.arguments, ['weight', 'count']) %}
  {% if are_single and not has_gaps and task.threshold not in [none, 'row_threshold'] and not task.missing_is_wrong %}
    {% set rows = evalsql.step(report, 'narrow', evalsql.narrow_outcomes(task, outcomes, rows, keys + (['rank_score_range'] if engine.ranking == 'ranges' else []))) %}
  {% endif %}
  {% set whole = evalsql.sums_of_whole_totals(engine, terms) if are_single and not has_gaps and engine.has_range_frames else none %}
  {% if whole %}
    {% set rows, sums = evalsql.step(report, 'running_totals', evalsql.whole_running_totals(engine, rows, keys)), whole %}
  {% elif terms %}
    {% set rows = evalsql.with_running_totals(report, rows, keys, 'rank_score', ['positives', 'negatives'], evalsql.area_kinds(sums)) %}
    {% set rows = evalsql.with_precision_shifts(report, rows, keys, 'rank_score') if evalsql.needs_precision_shifts(terms) else rows %}
  {% endif %}
  {% set rows = rows if top is none else evalsql.with_alert_budget(report, rows) %}
  {% set outcomes = dict(outcomes, are_single=are_single) if top is none
      else dict(outcomes, facts=dict(outcomes.facts, lowest_flagged='flagged_score')) %}

  {% set counts = evalsql.counts_with_gaps(report, task, outcomes, rows, sums) if has_gaps
      else evalsql.step(report, 'counts', evalsql.confusion_counts(task, outcomes, rows, keys, sums)) %}
  {{ return(evalsql.checked_totals(report, task, counts, outcomes.facts, demands, none if top is none else 'lowest_flagged')) }}
{% endmacro %}


{# What follows from other columns is worked out after the sort, which then moves fewer bytes. #}
{% macro narrow_outcomes(task, outcomes, rows, keys) %}
    select {{ evalsql.in_lines((keys + ['rank_score', 'positives'] + outcomes.sums + outcomes.facts.values() | list) | unique | list) }},
        1 - positives as negatives, {{ evalsql.flagged('rank_score', task.threshold) }} as predicted
    from {{ rows }}
{% endmacro %}


{# On a cluster. A small group is done after one window. In a large one, the rows of a range are added up, but for its
   positives, which still need the totals of the ranges above. #}
{% macro counts_in_ranges(report, task, outcomes, needs) %}
  {% set keys, masses = report.group_keys, ['positives', 'negatives'] %}
  {% set terms, inner_terms = evalsql.area_terms(needs, report.arguments.max_fpr), evalsql.area_terms(needs, report.arguments.max_fpr, 'inner_') %}
  {# As in `sums_of_whole_totals`, which spares a second sort for the ties. #}
  {% set skips_ties = 'misordered_pairs' in terms and report.arguments.weight is none
      and 'tied' not in evalsql.area_kinds(dict(terms, misordered_pairs='')) %}
  {% if skips_ties %}
    {% do terms.update(misordered_pairs='inner_misordered_pairs + positives * (negatives_so_far - inner_negatives_so_far)'
        ~ '\n            - negatives * (positives_so_far - inner_positives_so_far)') %}
    {% do inner_terms.update(misordered_pairs='positives * inner_negatives_so_far - negatives * inner_positives_so_far') %}
  {% endif %}
  {% set kinds = evalsql.area_kinds(terms) %}
  {% set ranged = evalsql.ready_to_rank(report, evalsql.sliced(report, outcomes.step), keys, ['rank_score']) %}
  {% set inside = evalsql.in_one_window(report, ranged, keys + ['rank_score_range'], ['rank_score'], masses, kinds, 'inner_') %}

  {% set kept, finished = {'positives': 'sum(positives)', 'negatives': 'sum(negatives)'}, {} %}
  {% for kind in kinds if kind != 'total' %}
    {% for column in evalsql.for_each('inner_{0}_' ~ kind, masses) %}
      {% do kept.update({column: 'max(' ~ column ~ ')'}) %}
    {% endfor %}
  {% endfor %}
  {% for name, term in terms.items() %}
    {% do kept.update({'inner_' ~ name: evalsql.area_aggregate(name) ~ '(' ~ inner_terms[name] ~ ')'}) %}
    {% do finished.update({name: 'case when rank_score_range = 0 then inner_' ~ name ~ ' else ' ~ term ~ ' end'}) %}
  {% endfor %}
  {% set steps = evalsql.step(report, 'steps', evalsql.confusion_counts(task, outcomes, inside, keys + ['rank_score_range'], kept,
      also_by=['case when rank_score_range > 0 and positives > 0 then rank_score end'])) %}
  {% set offset = evalsql.across_ranges(report, steps, keys, 'rank_score', masses, kinds) %}
  {% set sums = evalsql.area_sums(finished) %}
  {% if skips_ties %}
    {% do sums.update(misordered_pairs='(' ~ sums.misordered_pairs ~ ' + ' ~ report.engine.double.format('sum(positives)') ~ ' * sum(negatives)) / 2') %}
  {% endif %}
  {{ return(evalsql.step(report, 'counts', evalsql.rolled_up_counts(task, outcomes, offset, keys, sums))) }}
{% endmacro %}


{% macro counts_in_arrays(report, task, outcomes, terms) %}
  {% set banded = evalsql.step(report, 'banded', evalsql.array_bands(evalsql.sliced(report, outcomes.step))) %}
  {% set bands = evalsql.step(report, 'bands', evalsql.confusion_counts(task, outcomes, banded, report.group_keys + ['score_band'],
      {'band_positives': 'sum(positives)', 'band_negatives': 'sum(negatives)', 'members': evalsql.band_members()})) %}
  {% set areas = {} %}
  {% for name in terms %}
    {% do areas.update({name: 'band_' ~ name}) %}
  {% endfor %}
  {{ return(evalsql.step(report, 'counts', evalsql.rolled_up_counts(task, outcomes,
      evalsql.with_areas_by_arrays(report, bands, report.group_keys, terms), report.group_keys, evalsql.area_sums(areas)))) }}
{% endmacro %}
