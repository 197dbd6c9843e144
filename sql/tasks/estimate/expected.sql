{# A checked row for each group, with the counts and misordered_pairs that its scores lead one to expect. The reference's scores are cut
   into bands, and a row counts as positive by the share of positives that its band has there. Only the reference's labels are used. #}
{% macro expected_measures(report, task, chosen) %}
  {% set engine, keys = report.engine, evalsql.reference_keys(report) %}
  {% set outcomes = evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading, stored=report.labels_reference_only)) %}
  {% set rows, scores = evalsql.in_shared_precision(report, outcomes.step, ['rank_score']) %}
  {% set known = evalsql.with_columns(report, 'known', evalsql.sliced(report, rows), {
      'known_positives': 'is_reference * coalesce(positives, 0)', 'known_negatives': 'is_reference * coalesce(negatives, 0)',
      'positive_rows': 'case when positives > 0 then is_reference * copies else 0 end', 'negative_rows': 'case when negatives > 0 then is_reference * copies else 0 end'}) %}
  {% set ranked = evalsql.with_running_totals(report, evalsql.ready_to_rank(report, known, keys, scores), keys, scores[0],
      ['positive_rows', 'negative_rows'], ['so_far', 'total']) %}
  {% set cells = evalsql.step(report, 'cells', evalsql.band_cells(report, evalsql.with_columns(report, 'bands', ranked, {'raw_band': evalsql.score_band(engine)}), outcomes.facts)) %}

  {% set facts = dict(evalsql.facts_again(outcomes.facts), highest_positive_rows='cell_positives', highest_negative_rows='cell_negatives') %}
  {% set problems = evalsql.binary_problems(report, task, evalsql.demands_on_scores(chosen, task.lacks_threshold)) + [evalsql.problem_when(engine,
      'overall_highest_positive_rows = 0 or overall_highest_negative_rows = 0', 'reference needs labelled rows of both classes; check its condition or its source, and where', '')] %}
  {% set top = evalsql.of_reference(report, 'case when cell_positives + cell_negatives > 0 then raw_band end', aggregate='min') %}
  {% set banded = evalsql.with_columns(report, 'top_band', evalsql.checked(report, cells, facts, problems), {'top_band': top}) %}
  {% set chances = evalsql.step(report, 'chances', evalsql.band_chances(report, banded)) %}
  {{ return(evalsql.step(report, 'expected', evalsql.expected_counts(report, task, evalsql.step(report, 'soft', evalsql.soft_classes(report, chances))))) }}
{% endmacro %}


{# Bands count from the highest scores down. Each holds an even share of both classes' ranks, so a rare class is not all in one.
   There are as many as the square root of the smaller class, from 10 to 200. #}
{% macro score_band(engine) %}
  {% set count = engine.least.format(engine.greatest.format('floor(sqrt(' ~ engine.least.format('positive_rows_total, negative_rows_total') ~ ')), 10') ~ ', 200') %}
  {% set share = 'coalesce({0}_rows_so_far / nullif({0}_rows_total, 0), 0)' %}
  {{ return('case when rank_score is not null then ' ~ engine.whole.format('ceil(' ~ count ~ ' * (' ~ share.format('positive') ~ ' + ' ~ share.format('negative') ~ ') / 2 - 1e-9)') ~ ' end') }}
{% endmacro %}


{% macro band_cells(report, bands, facts) %}
    {%- set engine, keys = report.engine, report.group_keys + ['raw_band', 'predicted'] %}
    select{{ evalsql.leading(keys) }} {{ evalsql.total(engine, 'mass') }} as cell_mass,
        {{ evalsql.total(engine, 'case when mass is not null then copies end') }} as counted_rows,
        {{ evalsql.total(engine, 'case when mass is null then copies end') }} as missing_rows,
        {{ evalsql.total(engine, 'known_positives') }} as cell_positives, {{ evalsql.total(engine, 'known_negatives') }} as cell_negatives,
        {{ evalsql.total(engine, 'positive_rows + negative_rows') }} as cell_labels
        {{- evalsql.trailing(evalsql.carried(facts, from_rows=true)) }}
    from {{ bands }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# A score above all of the reference's is in its top band. The threshold parts a band, where the reference has rows on that side. #}
{% macro band_chances(report, cells) %}
    {%- set keys = evalsql.reference_keys(report) %}
    select *, sum(cell_labels) {{ evalsql.over(report.engine, keys) }} as reference_labels,
        coalesce({% for within in [['band', 'predicted'], ['band']] %}
            sum(cell_positives) {{ evalsql.over(report.engine, keys + within) }}
                / nullif(sum(cell_positives + cell_negatives) {{ evalsql.over(report.engine, keys + within) }}, 0){{ ',' if loop.first else '' }}
        {%- endfor %}) as chance
    from (select *, case when raw_band < top_band then top_band else raw_band end as band from {{ cells }}) as banded
{% endmacro %}


{# Rows of one band, on one side of the threshold, are taken for tied. #}
{% macro soft_classes(report, chances) %}
    {%- set negatives = 'coalesce(cell_mass * (1 - chance), 0)' %}
    select *, cell_mass * chance as soft_positives, cell_mass * (1 - chance) as soft_negatives,
        sum({{ negatives }}) {{ evalsql.over(report.engine, report.group_keys, 'band asc, predicted desc, raw_band asc', 'rows unbounded preceding') }}
            - {{ negatives }} / 2 as negatives_above
    from {{ chances }}
    where is_reference = 0
{% endmacro %}


{% macro expected_counts(report, task, soft) %}
    {%- set flagged = 'case when ' ~ evalsql.are_probabilities() ~ ' then predicted end' if task.lacks_threshold else 'predicted' %}
    select{{ evalsql.leading(report.group_keys) }} sum(counted_rows) as n, sum(missing_rows) as n_missing, max(reference_labels) as labelled_rows,
        sum(soft_positives * is_flagged) as tp, sum(soft_negatives * is_flagged) as fp,
        sum(soft_positives * (1 - is_flagged)) as fn, sum(soft_negatives * (1 - is_flagged)) as tn,
        sum(soft_positives) as total_positives, sum(soft_negatives) as total_negatives, sum(soft_positives * negatives_above) as misordered_pairs
    from (select *, {{ flagged }} as is_flagged from {{ soft }}) as soft{{ evalsql.group_by(report.group_keys) }}
{% endmacro %}
