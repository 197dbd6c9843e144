{# The confusion counts of `binary_rows` at the given `thresholds`, at `max_points` of the scores, or at those `wanted` (see `score_steps`).
   Returns (groups, counts):
     groups  checked, with a row for each group: n and n_missing
     counts  a row for each group and threshold: threshold, n, n_missing and `split_counts`. Unless thresholds are
             given, a group with no weight has none. #}
{% macro built_threshold_counts(report, rows, wanted='all') %}
  {% set arguments, keys = report.arguments, report.group_keys %}
  {% set max_points = evalsql.built_number_argument('max_points', arguments.max_points, whole=true, low=2, high=10 ** 9) %}
  {% if arguments.thresholds is not none %}
    {% do evalsql.built_refuse('thresholds already says which points to take; leave out either it or max_points') if max_points %}
    {{ return(evalsql.built_counts_at_thresholds(report, rows)) }}
  {% endif %}

  {% if max_points or arguments.weight is not none %}
    {% set groups, scored = evalsql.built_confusion_counts(report, rows), evalsql.built_rows_to_split(report, rows) %}
    {% set points = evalsql.built_thinned_counts(report, scored, max_points) if max_points else evalsql.built_counts_around_scores(report, scored) %}
  {% else %}
    {# Whole counts subtract exactly, so one running sum is enough. #}
    {% set groups, steps = evalsql.built_counts_and_steps(report, rows, wanted) %}
    {% set points = evalsql.built_step(report, 'points', steps, keep=keys + ['score', 'tp', 'fp'],
        columns={'fn': 'total_positives - tp', 'tn': 'total_negatives - fp'}) %}
  {% endif %}
  {% do report.steps[groups].update(reuse='materialize') %}
  {{ return((groups, evalsql.built_step(report, 'curve', points ~ evalsql.built_join_on(report, points, groups, keys),
      keep=evalsql.built_qualified(groups, keys + ['n', 'n_missing']) + evalsql.built_qualified(points, evalsql.built_split_counts(report)),
      columns={'threshold': 'score'}))) }}
{% endmacro %}


{# `counts`, and a row with no threshold for each group that has no score to take one from. #}
{% macro built_with_empty_groups(report, groups, counts) %}
  {% if report.arguments.thresholds is not none %}
    {{ return(counts) }}
  {% endif %}
  {% set double = report.engine.double %}
  {% set empty = evalsql.built_step(report, 'empty_groups', groups, keep=report.group_keys + ['n', 'n_missing'],
      where='total_positives + total_negatives = 0',
      columns=dict({}.fromkeys(evalsql.built_split_counts(report), double.format('0')), threshold=double.format('null'))) %}
  {{ return(evalsql.built_union(report, 'every_group', [counts, empty])) }}
{% endmacro %}


{# One pass and no sort: each row goes to the highest threshold that it reaches. #}
{% macro built_counts_at_thresholds(report, rows) %}
  {% set given = evalsql.built_as_list(report.arguments.thresholds) %}
  {% if not 1 <= given | length <= 10001 %}
    {% do evalsql.built_refuse('thresholds takes 1 to 10001 numbers, not ' ~ given | length ~ '; leave it out for every distinct score') %}
  {% endif %}
  {% set thresholds = {} %}
  {% for threshold in given %}
    {% do thresholds.update({evalsql.built_number_argument('each of thresholds', 'None' if threshold is none else threshold) | float: true}) %}
  {% endfor %}
  {% set below_all = -1.7976931348623157e308 %}
  {% set edges = [] %}
  {% for edge in (thresholds | list + [below_all]) | unique | sort %}
    {% do edges.append(evalsql.built_double_literal(edge, report.engine)) %}
  {% endfor %}

  {% set groups, bins = evalsql.built_fixed_bins(report, rows, evalsql.built_highest_edge_reached(edges)) %}
  {% set around = evalsql.built_counts_around(report, evalsql.built_every_bin(report, groups, bins, edges), report.group_keys, 'bin') %}
  {{ return((groups, evalsql.built_step(report, 'curve', around, keep=report.group_keys + ['n_missing'] + evalsql.built_split_counts(report),
      columns={'n': 'group_n', 'threshold': 'bin'}, where=none if below_all in thresholds else 'bin > ' ~ edges[0]))) }}
{% endmacro %}


{# A binary search of the sorted `edges`, the first of which every score reaches. #}
{% macro built_highest_edge_reached(edges) %}
  {% if edges | length == 1 %}
    {{ return(edges[0]) }}
  {% endif %}
  {% set half = edges | length // 2 %}
  {{ return('case when score >= ' ~ edges[half] ~ ' then ' ~ evalsql.built_highest_edge_reached(edges[half:])
      ~ '\n            else ' ~ evalsql.built_highest_edge_reached(edges[:half]) ~ ' end') }}
{% endmacro %}


{# The ROC curve is cut into runs of equal length, measured along both of its axes, and each gives its first point; the
   curve's last point is a run of its own. Stopping a hair short of each cut keeps rounding noise from moving a point. #}
{% macro built_thinned_counts(report, rows, max_points) %}
  {% set engine, keys = report.engine, report.group_keys %}
  {% set recall = evalsql.built_formula(report.catalogue, 'recall') %}
  {% set fall_out = evalsql.built_formula(report.catalogue, 'false_positive_rate') %}
  {% set progress = evalsql.built_first_of(['(' ~ recall ~ ' + ' ~ fall_out ~ ') / 2', recall, fall_out]) %}
  {% set run = engine.whole.format(evalsql.built_cases([('fn + tn = 0', max_points - 1)],
      engine.floor.format(progress ~ ' * ' ~ evalsql.built_double_literal((max_points - 1) * (1 - 1e-9), engine)))) %}

  {% set pieces = evalsql.built_score_pieces(report, rows, run, max_points) %}
  {% set keep = keys + ['score'] + evalsql.built_split_counts(report) %}
  {% set runs = evalsql.built_step(report, 'runs', pieces, keep=keep, columns={'run': run}) %}
  {% set placed = evalsql.built_step(report, 'placed_in_runs', runs, keep=keep, columns={
      'place': 'row_number()' ~ evalsql.built_over(keys + ['run'], 'order by score desc'),
      'points': 'count(*)' ~ evalsql.built_over(keys)}) %}
  {{ return(evalsql.built_step(report, 'thinned', placed, keep=keep, where='place = 1 or points <= ' ~ max_points)) }}
{% endmacro %}
