{# What a threshold splits: (a class's sum, its part that is reached, its part that is missed). Intervals need the
   squared weights too. #}
{% macro built_split_masses(report) %}
  {% set masses = [('positives', 'tp', 'fn'), ('negatives', 'fp', 'tn')] %}
  {% if report.arguments.weight is not none and report.arguments.get('ci') is not none %}
    {% do masses.extend([('positives_squares', 'tp_squares', 'fn_squares'), ('negatives_squares', 'fp_squares', 'tn_squares')]) %}
  {% endif %}
  {{ return(masses) }}
{% endmacro %}


{% macro built_split_counts(report) %}
  {% set masses = evalsql.built_split_masses(report) %}
  {{ return(masses | map(attribute=1) | list + masses | map('last') | list) }}
{% endmacro %}


{# The aggregates of `split_masses` over `rows_to_split`. #}
{% macro built_masses_to_split(report) %}
  {{ return(dict(evalsql.built_class_masses(report),
      positives_squares=evalsql.built_sum_mass(report, 'weight * actual'),
      negatives_squares=evalsql.built_sum_mass(report, 'weight * (1 - actual)'))) }}
{% endmacro %}


{# The counted rows of `binary_rows`, sliced. A row of no weight offers no threshold, but is one of a bin's rows. #}
{% macro built_rows_to_split(report, rows, score='score', keep_weightless=false) %}
  {% set keep = report.row_keys + ['actual', 'mass', 'copies'] + ([] if report.arguments.weight is none else ['weight']) %}
  {{ return(evalsql.built_sliced(report, evalsql.built_step(report, 'counted', rows, keep=keep, columns={'score': score}, reuse='inline',
      where='is_counted' ~ (' and mass > 0' if report.is_weighted and not keep_weightless else '')))) }}
{% endmacro %}


{# `step` has positives and negatives, and a row for each value of `order` within `keys`. This adds
     tp, fp                            the mass at or above the row
     fn, tn                            the mass below it
     positives_above, negatives_above  the mass above it
   Each is a sum of its own: a total less a running sum would leave rounding noise where a small weight or 0 belongs. #}
{% macro built_counts_around(report, step, keys, order) %}
  {% set before = ' rows between unbounded preceding and 1 preceding' %}
  {% set columns = {} %}
  {% for mass, reached, missed in evalsql.built_split_masses(report) %}
    {% set sum = 'sum(' ~ mass ~ ')' %}
    {% do columns.update({
        reached: sum ~ evalsql.built_over(keys, 'order by ' ~ order ~ ' desc rows unbounded preceding'),
        missed: 'coalesce(' ~ sum ~ evalsql.built_over(keys, 'order by ' ~ order ~ before) ~ ', 0e0)',
        mass ~ '_above': 'coalesce(' ~ sum ~ evalsql.built_over(keys, 'order by ' ~ order ~ ' desc' ~ before) ~ ', 0e0)'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'around', step, keep=evalsql.built_columns_of(report, step), columns=columns)) }}
{% endmacro %}


{# `counts_around` each distinct score of `rows_to_split`. On a cluster, the sums run inside ranges of scores. #}
{% macro built_counts_around_scores(report, rows) %}
  {% set is_ranged = report.engine.ranking == 'ranges' %}
  {% set rows = evalsql.built_in_score_ranges(report, rows) if is_ranged else rows %}
  {% set keys = report.group_keys + (['score_range'] if is_ranged else []) %}
  {% set scores = evalsql.built_step(report, 'scores', rows, group_by=keys + ['score'], columns=evalsql.built_masses_to_split(report)) %}
  {% set inside = evalsql.built_counts_around(report, scores, keys, 'score') %}
  {% if not is_ranged %}
    {{ return(inside) }}
  {% endif %}

  {% set ranges = evalsql.built_step(report, 'ranges', rows, group_by=keys, columns=evalsql.built_masses_to_split(report)) %}
  {% set outside = evalsql.built_counts_around(report, ranges, report.group_keys, 'score_range') %}
  {% set columns = {} %}
  {% for mass, reached, missed in evalsql.built_split_masses(report) %}
    {% do columns.update({
        reached: inside ~ '.' ~ reached ~ ' + ' ~ outside ~ '.' ~ mass ~ '_above',
        missed: inside ~ '.' ~ missed ~ ' + ' ~ outside ~ '.' ~ missed}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'offset_counts', inside ~ evalsql.built_join_on(report, inside, outside, keys),
      keep=evalsql.built_qualified(inside, report.group_keys + ['score']), columns=columns)) }}
{% endmacro %}
