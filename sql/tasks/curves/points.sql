{# The points of a curve: {step, facts}. The step has a row for each value of `point` in a group, with
     positives, negatives, score_sum, counted_rows, all_rows  the point's own
     bottom_score, top_score                                  the extremes of its rows that weigh anything
     tp, fp, fn, tn                                           the mass at or above it, and below it
     n, n_missing                                             the group's
   and their _squares if the task has any. The rows that are left out are at a point of NULL. #}

{# A point for each distinct score. A row of no weight offers no threshold, but is one of a bin's rows. #}
{% macro points_at_scores(report, task, outcomes, keep_weightless=false) %}
  {% set keys = report.group_keys %}
  {% set rows = evalsql.ready_to_rank(report, evalsql.rows_at_scores(report, task, outcomes, keep_weightless), keys, ['point']) %}
  {% set within = ['point_range'] if report.engine.ranking == 'ranges' else [] %}
  {% set points = evalsql.step(report, 'points', evalsql.point_masses(report, task, outcomes, rows, within + ['point'])) %}
  {% set summed = evalsql.with_running_totals(report, points, keys, 'point', evalsql.split_masses(task), evalsql.split_kinds(report), is_distinct=true) %}
  {{ return({'step': evalsql.step(report, 'curve', evalsql.curve_counts(report, task, summed)), 'facts': evalsql.facts_again(outcomes.facts)}) }}
{% endmacro %}


{% macro rows_at_scores(report, task, outcomes, keep_weightless) %}
  {% set point = 'case when positives + negatives ' ~ ('>=' if keep_weightless else '>') ~ ' 0 then score end' %}
  {{ return(evalsql.step(report, 'at_points', evalsql.rows_at_points(report, task, outcomes, evalsql.sliced(report, outcomes.step), point, 'null'))) }}
{% endmacro %}


{# With no keys, even an empty table is a group, so a row that stands for none is added at the point `nowhere`. #}
{% macro rows_at_points(report, task, outcomes, step, point, nowhere) %}
    {%- set columns = evalsql.class_masses(task) + outcomes.sums + outcomes.facts.values() | unique | list %}
    {%- set columns = columns + (['weight'] if report.arguments.weight is not none and nowhere == 'null' else []) %}
    select{{ evalsql.leading(report.group_keys) }} {{ point }} as point, copies,
        {{ evalsql.in_lines(columns) }}
    from {{ step }}
    {%- if not report.group_keys %}
    union all
    select {{ nowhere }}, 0, {{ evalsql.for_each('null', columns) | join(', ') }}
    {%- endif %}
{% endmacro %}


{% macro class_masses(task) %}
  {{ return(['positives', 'negatives'] + (['positives_squares', 'negatives_squares'] if task.has_squares else [])) }}
{% endmacro %}


{# Rows added up for each group and each value of `within`. Unless that is the point, they meet at their lowest. `top` is
   the highest score that a row stands for. #}
{% macro point_masses(report, task, outcomes, rows, within, has_weights=true, top='point') %}
    {%- set weighty = 'case when at_points.positives + at_points.negatives > 0 then {0} end' %}
    select{{ evalsql.leading(report.group_keys + within) }}{{ '' if 'point' in within else ' min(at_points.point) as point,' }}
        sum(copies) as all_rows, coalesce(sum(case when at_points.positives is not null then copies end), 0) as counted_rows,
        {{ evalsql.in_lines(evalsql.for_each(report.engine.double.format('coalesce(sum({0}), 0)') ~ ' as {0}', evalsql.class_masses(task))) }},
        min({{ weighty.format('at_points.point') }}) as bottom_score,
        max({{ weighty.format('at_points.' ~ top) }}) as top_score
        {%- if task.get('counts_points') %}, max(case when at_points.point is null then 0 else 1 end) as points{% endif %}
        {%- if has_weights and report.arguments.weight is not none %},
        min({{ weighty.format('weight') }}) as lightest
        {%- endif %}
        {{- evalsql.trailing(evalsql.summed(outcomes.sums) + evalsql.carried(outcomes.facts, from_rows=true)) }}
    from {{ rows }} as at_points{{ evalsql.group_by(report.group_keys + within) }}
{% endmacro %}


{% macro split_masses(task) %}
  {{ return(evalsql.class_masses(task) + ['counted_rows', 'all_rows'] + (['points'] if task.get('counts_points') else [])) }}
{% endmacro %}


{# Whole counts subtract exactly, which spares them a second sort. #}
{% macro split_kinds(report) %}
  {{ return(['so_far', 'total'] + ([] if report.arguments.weight is none else ['below'])) }}
{% endmacro %}


{# The columns of `curve_counts` that a threshold parts: (those it reaches, those it misses). #}
{% macro split_counts(task) %}
  {% set suffixes = ['', '_squares'] if task.has_squares else [''] %}
  {{ return((evalsql.for_each('tp{0}', suffixes) + evalsql.for_each('fp{0}', suffixes),
      evalsql.for_each('fn{0}', suffixes) + evalsql.for_each('tn{0}', suffixes))) }}
{% endmacro %}


{% macro curve_counts(report, task, summed) %}
    {%- set below = '{0}_total - {0}_so_far' if report.arguments.weight is none else '{0}_below' %}
    select *, counted_rows_total as n, all_rows_total - counted_rows_total as n_missing
        {%- for suffix in (['', '_squares'] if task.has_squares else ['']) %},
        positives{{ suffix }}_so_far as tp{{ suffix }}, {{ below.format('positives' ~ suffix) }} as fn{{ suffix }},
        negatives{{ suffix }}_so_far as fp{{ suffix }}, {{ below.format('negatives' ~ suffix) }} as tn{{ suffix }}
        {%- endfor %}
    from {{ summed }}{{ report.engine.fence }}
{% endmacro %}


{# `curve_counts` for `points` that are few enough for one worker, from the highest `order` down. #}
{% macro with_curve_counts(report, task, points, order='point') %}
  {% set summed = evalsql.in_one_window(report, points, report.group_keys, [order], evalsql.split_masses(task), evalsql.split_kinds(report), is_distinct=true) %}
  {{ return(evalsql.step(report, 'curve', evalsql.curve_counts(report, task, summed))) }}
{% endmacro %}
