{# From outcomes to a checked row for each group, with the inputs of `rates_catalogue`. #}

{# A row for each value of `keys`: all_rows, n, the mass of each outcome, the outcomes' sums and facts, and the aggregates
   `more`; `also_by` splits them further. `predicted` may be a share.
   Outcomes that `are_single` rows of no weight take fewer sums, which PostgreSQL feels. #}
{% macro confusion_counts(task, outcomes, step, keys, more={}, also_by=[]) %}
    {%- set carried, fact_keys = evalsql.carried_into_cells(evalsql.engine(), outcomes.facts) if also_by
        else (evalsql.carried(outcomes.facts, from_rows=true), []) %}
    {%- if outcomes.get('are_single') %}
    select{{ evalsql.leading(keys) }} count(*) as all_rows, count(positives) as counted_rows,
        sum(positives * predicted) as tp_mass, sum(positives) - sum(positives * predicted) as fn_mass,
        sum(negatives * predicted) as fp_mass, sum(negatives) - sum(negatives * predicted) as tn_mass
    {%- else %}
    select{{ evalsql.leading(keys) }} sum(copies) as all_rows, sum(case when positives is not null then copies end) as counted_rows
        {%- for suffix in (['', '_squares'] if task.has_squares else ['']) %},
        sum(positives{{ suffix }} * predicted) as tp_mass{{ suffix }}, sum(positives{{ suffix }} * (1 - predicted)) as fn_mass{{ suffix }},
        sum(negatives{{ suffix }} * predicted) as fp_mass{{ suffix }}, sum(negatives{{ suffix }} * (1 - predicted)) as tn_mass{{ suffix }}
        {%- endfor %}
    {%- endif %}
        {{- evalsql.trailing(evalsql.summed(outcomes.sums) + carried + evalsql.aliased(more)) }}
    from {{ step }}{{ evalsql.group_by(keys + also_by + fact_keys) }}
{% endmacro %}


{# Rows of `confusion_counts`, added up for each value of `keys`. #}
{% macro rolled_up_counts(task, outcomes, counts, keys, more={}) %}
    {%- set masses = ['tp_mass', 'fn_mass', 'fp_mass', 'tn_mass'] %}
    {%- set sums = ['all_rows', 'counted_rows'] + masses + evalsql.for_each('{0}_squares', masses if task.has_squares else []) + outcomes.sums %}
    select{{ evalsql.leading(keys) }} {{ evalsql.in_lines(evalsql.summed(sums) + evalsql.carried(outcomes.facts) + evalsql.aliased(more)) }}
    from {{ counts }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# `confusion_counts` for each group and each value of `within`. Slices are made of the counts, not of the rows. #}
{% macro sliced_counts(report, task, outcomes, within=[]) %}
  {% set counts = evalsql.step(report, 'counts', evalsql.confusion_counts(task, outcomes, outcomes.step, report.row_keys + within)) %}
  {% if not report.slices %}
    {{ return(counts) }}
  {% endif %}
  {{ return(evalsql.step(report, 'sliced_counts', evalsql.rolled_up_counts(task, outcomes, evalsql.sliced(report, counts), report.group_keys + within))) }}
{% endmacro %}


{# `step`, which has the outcomes' facts, behind the checks of a binary task. `demands` are as for `probability_problems`. #}
{% macro checked_binary(report, task, step, facts, demands=[]) %}
  {{ return(evalsql.checked(report, step, evalsql.facts_again(facts), evalsql.binary_problems(report, task, demands))) }}
{% endmacro %}


{% macro binary_problems(report, task, demands=[]) %}
  {% set engine, titles = report.engine, evalsql.input_titles(task.reading) %}
  {{ return(evalsql.binary_class_problems(engine, task.classes, titles, report.arguments.positive)
      + evalsql.probability_problems(engine, titles.get('score'), demands)) }}
{% endmacro %}


{# Checked counts under the names that formulas use, as doubles. `threshold` is SQL for the group's. #}
{% macro binary_totals(report, task, checked, threshold=none) %}
    {%- set double = report.engine.double %}
    {%- set known = 'case when are_probabilities then {0} end' if task.lacks_threshold else '{0}' %}
    {%- set count = known.replace('{0}', double.replace('{0}', 'coalesce({0}_mass, 0)')) %}
    {%- set threshold = threshold or ('case when lowest_threshold = highest_threshold then lowest_threshold end'
        if task.threshold == 'row_threshold' else task.threshold) %}
    select *, {{ double.format('coalesce(counted_rows, 0)') }} as n, {{ double.format('coalesce(all_rows, 0) - coalesce(counted_rows, 0)') }} as n_missing,
        {%- for pair in [['tp', 'fp'], ['fn', 'tn']] %}
        {{ evalsql.for_each(count ~ ' as {0}', pair) | join(', ') }}{{ ',' if loop.first else '' }}
        {%- endfor %}
        {%- if task.has_score %},
        {{ double.format('coalesce(tp_mass + fn_mass, 0)') }} as total_positives, {{ double.format('coalesce(fp_mass + tn_mass, 0)') }} as total_negatives
        {%- endif %}
        {%- if threshold %},
        {{ known.format(threshold) }} as threshold
        {%- endif %}
        {%- if task.has_squares %},
        {{ evalsql.in_lines(evalsql.for_each('coalesce({0}_mass_squares, 0) as {0}_squares', ['tp', 'fp', 'fn', 'tn'])) }},
        tp_mass_squares + fn_mass_squares as total_positives_squares, fp_mass_squares + tn_mass_squares as total_negatives_squares,
        {{ evalsql.effective_size('tp_mass + fp_mass + fn_mass + tn_mass', 'tp_mass_squares + fp_mass_squares + fn_mass_squares + tn_mass_squares') }} as effective_n
        {%- elif report.arguments.get('ci') is not none %},
        {{ double.format('counted_rows') }} as effective_n
        {%- endif %}
    {%- if task.has_score %}
    from (select *, {{ evalsql.are_probabilities() }} as are_probabilities from {{ checked }}) as checked
    {%- else %}
    from {{ checked }}
    {%- endif %}
{% endmacro %}


{# A checked row of `binary_totals` for each row of `counts`. #}
{% macro checked_totals(report, task, counts, facts, demands=[], threshold=none) %}
  {{ return(evalsql.step(report, 'totals', evalsql.binary_totals(report, task, evalsql.checked_binary(report, task, counts, facts, demands), threshold))) }}
{% endmacro %}
