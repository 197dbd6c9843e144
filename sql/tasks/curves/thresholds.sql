{# The checked points that `thresholds` or `max_points` ask for, each with its `threshold`; none if neither was given.
   Unless thresholds are given, a group with no weight has one row, with a threshold of NULL. #}
{% macro chosen_points(report, task) %}
  {% set max_points = evalsql.number_argument('max_points', report.arguments.max_points, whole=true, low=2, high=10 ** 9) %}
  {% if report.arguments.thresholds is not none %}
    {% do evalsql.refuse('thresholds already says which points to take; leave out either it or max_points') if max_points %}
    {{ return(evalsql.points_at_thresholds(report, task)) }}
  {% endif %}
  {{ return(evalsql.thinned_points(report, task, max_points) if max_points else none) }}
{% endmacro %}


{# One pass and no sort: each row goes to the highest threshold that it reaches. #}
{% macro points_at_thresholds(report, task) %}
  {% set given = evalsql.as_list(report.arguments.thresholds) %}
  {% if not given or given | length > 10001 %}
    {% do evalsql.refuse('thresholds takes 1 to 10001 numbers, not ' ~ given | length ~ '; leave it out for every distinct score') %}
  {% endif %}
  {% set thresholds, below_all = [], -1.7976931348623157e308 %}
  {% for threshold in given %}
    {% do thresholds.append(evalsql.number_argument('each of thresholds', 'None' if threshold is none else threshold) | float) %}
  {% endfor %}
  {% set edges = [] %}
  {% for edge in (thresholds + [below_all]) | unique | sort %}
    {% do edges.append(evalsql.double_literal(report.engine, edge)) %}
  {% endfor %}

  {% set bins = evalsql.with_curve_counts(report, task, evalsql.fixed_bins(report, task, evalsql.highest_edge_reached(edges), edges), 'bin') %}
  {{ return(evalsql.step(report, 'thresholds', evalsql.thresholds_of(bins, 'bin', '1 = 1' if below_all in thresholds else 'bin > ' ~ edges[0]))) }}
{% endmacro %}


{# A binary search of the sorted `edges`, the first of which every score reaches. #}
{% macro highest_edge_reached(edges, indent=12) %}
  {% if edges | length == 1 %}
    {{ return(edges[0]) }}
  {% endif %}
  {% set half, next_line = edges | length // 2, '\n' ~ ' ' * indent %}
  {{ return('case when score >= ' ~ edges[half] ~ next_line ~ 'then ' ~ evalsql.highest_edge_reached(edges[half:], indent + 2)
      ~ next_line ~ 'else ' ~ evalsql.highest_edge_reached(edges[:half], indent + 2) ~ ' end') }}
{% endmacro %}


{% macro thresholds_of(points, threshold, condition) %}
    select *, {{ threshold }} as threshold
    from {{ points }}
    where {{ condition }}
{% endmacro %}


{# The ROC curve is cut into runs of equal length, measured along both of its axes, and each gives its first point; the
   curve's last point is a run of its own. A group with few enough scores keeps them all. #}
{% macro thinned_points(report, task, max_points) %}
  {% set engine, task = report.engine, dict(task, counts_points=true) %}
  {% set starts_run = '(point is not null and (tp + fp = positives + negatives or fn + tn = 0 or points_total <= ' ~ max_points
      ~ '\n            or ' ~ evalsql.curve_run(engine, 'tp', 'fp', max_points)
      ~ '\n            <> ' ~ evalsql.curve_run(engine, '(tp - positives)', '(fp - negatives)', max_points) ~ '))' %}
  {% set points = evalsql.points_where_needed(report, task, starts_run, max_points) %}
  {% set marked = evalsql.step(report, 'runs', evalsql.run_starts(points.step, starts_run)) %}
  {% set checked = evalsql.checked(report, marked, points.facts, evalsql.binary_problems(report, task)) %}
  {{ return(evalsql.step(report, 'thresholds', evalsql.thresholds_of(checked, 'point', 'starts_run = 1 or positives_total + negatives_total = 0'))) }}
{% endmacro %}


{# Stopping a hair short of each cut keeps rounding noise from moving a point. #}
{% macro curve_run(engine, tp, fp, max_points) -%}
  {%- set recall, fall_out = tp ~ ' / nullif(positives_total, 0)', fp ~ ' / nullif(negatives_total, 0)' -%}
        floor(coalesce(({{ recall }} + {{ fall_out }}) / 2,
                {{ recall }}, {{ fall_out }}) * {{ evalsql.double_literal(engine, (max_points - 1) * (1 - 1e-9)) }})
{%- endmacro %}


{% macro run_starts(points, starts_run) %}
    select *,
        case when {{ starts_run }} then 1 else 0 end as starts_run
    from {{ points }}
{% endmacro %}


{# A point for every score. They are too many to meet in one window, so the checks read the rows by themselves. #}
{% macro every_point(report, task) %}
  {% if report.engine.ranking == 'cells' and report.arguments.weight is none %}
    {% set totals, rows = evalsql.totals_and_rows(report, dict(task, threshold='0')) %}
    {{ return(evalsql.with_streamed_points(report, totals, rows, report.group_keys)) }}
  {% endif %}
  {% set outcomes = evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading, stored=true)) %}
  {% set points = evalsql.points_at_scores(report, task, outcomes) %}
  {% set verdict = evalsql.verdict(report, outcomes.step, outcomes.facts, evalsql.binary_problems(report, task)) %}
  {{ return(evalsql.step(report, 'thresholds', evalsql.points_beside_verdict(report, points.step, verdict, outcomes.facts))) }}
{% endmacro %}


{# Where the engine cannot store the rows, the points may hold what the verdict never saw. #}
{% macro points_beside_verdict(report, points, verdict, facts) %}
    select *, point as threshold
    from (
        select points.*,
            case when points.problem is not null or overall_problem is not null
                {%- for name in facts if name.endswith('_other_label') %}
                or {{ evalsql.class_identity('points.' ~ name) }}
                    <> coalesce({{ evalsql.class_identity('overall_' ~ name) }}, '')
                {%- endfor %}
            then {{ evalsql.changed_source(report.engine) }} end as unseen_problem
        from {{ points }} as points
        cross join {{ verdict }}
    ) as compared
    where case when {{ evalsql.passes(report.engine, 'unseen_problem') }}
        then point is not null or positives_total + negatives_total = 0 end
{% endmacro %}
