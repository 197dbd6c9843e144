{% macro built_has_quantile_bins(report) %}
  {{ return(evalsql.built_one_of('strategy', report.arguments.get('strategy'), ['uniform', 'quantile']) == 'quantile') }}
{% endmacro %}


{# The bins of equal width, closed on the right. 0.3 and 3 * 0.1 are different doubles that both mean the edge, so the
   product is shrunk by a few units in its last place before it is rounded up. #}
{% macro built_uniform_bin(report) %}
  {% set engine = report.engine %}
  {% set factor = evalsql.built_double_literal(evalsql.built_bins_argument(report) * (1 - 2.0 ** -50), engine) %}
  {{ return(engine.whole.format('case when score > 0 and score <= 1 then -' ~ engine.floor.format('-score * ' ~ factor) ~ ' else 1 end')) }}
{% endmacro %}


{# The bins between the scores' interpolated quantiles. Edge k lies k / bins of the way from the first row to the last, so
   the mass below a score tells its bin. With weights, one row is as wide as the lightest. #}
{% macro built_quantile_bins(report, rows, score='score') %}
  {% set engine, bins = report.engine, evalsql.built_bins_argument(report) %}
  {% set edges_passed = '(fn + tn) * ' ~ bins ~ ' / nullif(tp + fp + fn + tn - unit, 0)' %}
  {% set rounded_up = '-' ~ engine.floor.format(evalsql.built_cut_noise(report) ~ ' - ' ~ edges_passed) %}
  {% set bin = engine.whole.format(engine.clip.format('coalesce(' ~ rounded_up ~ ', 1)', 1, bins)) %}
  {{ return(evalsql.built_ranked_bins(report, rows, bin, run=bin, score=score)) }}
{% endmacro %}


{# (a checked step of `every_bin`, SQL over it for the lower and the upper edge) #}
{% macro built_calibration_bins(report, rows) %}
  {% set bins, demanded = evalsql.built_bins_argument(report), ['calibration_curve needs probabilities'] %}
  {% if evalsql.built_has_quantile_bins(report) %}
    {% set groups = evalsql.built_confusion_counts(report, rows, demanded=demanded) %}
    {{ return(evalsql.built_with_quantile_edges(report, evalsql.built_every_bin(report, groups, evalsql.built_quantile_bins(report, rows)))) }}
  {% endif %}
  {% set groups, summed = evalsql.built_fixed_bins(report, rows, evalsql.built_uniform_bin(report), demanded) %}
  {% set double = report.engine.double %}
  {{ return((evalsql.built_every_bin(report, groups, summed),
      {'lower': double.format('bin - 1') ~ ' / ' ~ bins, 'upper': double.format('bin') ~ ' / ' ~ bins})) }}
{% endmacro %}


{# A bin's upper edge is the highest score so far, or lies part of the way from it to the next score. #}
{% macro built_with_quantile_edges(report, step) %}
  {% set keys, keep = report.group_keys, evalsql.built_columns_of(report, step) %}
  {% set so_far = evalsql.built_over(keys, 'order by bin rows unbounded preceding') %}
  {% set sides = evalsql.built_step(report, 'bin_sides', step, keep=keep, columns={
      'mass_so_far': 'sum(positives + negatives)' ~ so_far,
      'last_score': 'max(highest_score)' ~ so_far,
      'next_score': 'min(lowest_score)' ~ evalsql.built_over(keys, 'order by bin desc rows between unbounded preceding and 1 preceding'),
      'first_score': 'min(lowest_score)' ~ evalsql.built_over(keys),
      'total_mass': 'sum(positives + negatives)' ~ evalsql.built_over(keys),
      'row_width': 'min(unit)' ~ evalsql.built_over(keys)}) %}
  {% set part = '((total_mass - row_width) * bin / ' ~ evalsql.built_bins_argument(report) ~ ' - mass_so_far) / row_width + 1' %}
  {% set edged = evalsql.built_step(report, 'edged', sides, keep=keep + ['first_score'], columns={
      'edge': 'last_score + coalesce((next_score - last_score) * ' ~ report.engine.clip.format(part, 0, 1) ~ ', 0)'}) %}
  {{ return((edged, {'lower': 'coalesce(lag(edge)' ~ evalsql.built_over(keys, 'order by bin') ~ ', first_score)', 'upper': 'edge'})) }}
{% endmacro %}


{# A row for each group of `binary_rows` that has any counted: the inputs of `calibration_errors_catalogue`. It reads the
   arguments bins and strategy, and leaves the checks to `confusion_counts`. A missing score that counts as wrong is sure of
   the other class. #}
{% macro built_calibration_errors(report, rows) %}
  {% set keys = report.group_keys %}
  {% set score = 'coalesce(score, 1 - actual)' if evalsql.built_missing_is_wrong(report) else 'score' %}
  {% if evalsql.built_has_quantile_bins(report) %}
    {% set bins = evalsql.built_quantile_bins(report, rows, score) %}
  {% else %}
    {% set counted = evalsql.built_step(report, 'counted', rows, keep=report.row_keys + ['actual', 'mass', 'copies'],
        columns={'score': score}, where='is_counted') %}
    {% set binned = evalsql.built_step(report, 'binned', counted, keep=evalsql.built_columns_of(report, counted), columns={'bin': evalsql.built_uniform_bin(report)}) %}
    {% set cells = evalsql.built_step(report, 'bin_cells', binned, group_by=report.row_keys + ['bin'], columns=evalsql.built_piece_sums(report)) %}
    {% set bins = evalsql.built_step(report, 'bins', evalsql.built_sliced(report, cells), group_by=keys + ['bin'],
        columns={'positives': 'sum(positives)', 'negatives': 'sum(negatives)', 'score_sum': 'sum(score_sum)'}) if report.slices else cells %}
  {% endif %}
  {% set gap = 'abs(' ~ evalsql.built_formula(evalsql.built_calibration_curve_catalogue(), 'gap') ~ ')' %}
  {{ return(evalsql.built_step(report, 'calibration_errors', bins, group_by=keys, columns={
      'bin_gap_sum': 'sum((positives + negatives) * ' ~ gap ~ ')', 'widest_bin_gap': 'max(' ~ gap ~ ')'})) }}
{% endmacro %}
