{# A checked row for each group of `binary_rows`, in one pass: n, n_missing, tp, fp, fn, tn, threshold, total_positives,
   total_negatives, what intervals need, and with a score are_probabilities.
     sums      {name: SQL for a row}: each gives a column with its weighted sum over the counted rows
     totals    {name: aggregate}: each gives a column with that aggregate, which must add up, over the counted rows
     within    further columns of the rows to group by
     demanded  the metrics that make scores outside 0 to 1 an error
   The classes are decoded and checked after the rows are grouped by their stored values, which makes that nearly free. #}
{% macro built_confusion_counts(report, rows, sums={}, totals={}, within=[], demanded=[]) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set has_prediction, has_score = arguments.get('prediction') is not none, arguments.get('score') is not none %}
  {% set classes = ['label', 'prediction'] if has_prediction else ['label'] %}

  {% set additive = dict(totals) %}
  {% for name, sql in sums.items() %}
    {% do additive.update({name: evalsql.built_sum_mass(report, sql)}) %}
  {% endfor %}
  {% set extremes = {'problem': ('min', 'problem')} %}
  {% do extremes.update(lowest_score=('min', 'score'), highest_score=('max', 'score')) if has_score %}
  {% set varying_threshold = evalsql.built_threshold_column(report) is not none %}
  {% do extremes.update(lowest_threshold=('min', 'threshold'), highest_threshold=('max', 'threshold')) if varying_threshold %}

  {% set cell_columns = dict(additive, copies=evalsql.built_sum_copies(report), mass=evalsql.built_sum_mass(report),
      mass_squares=evalsql.built_sum_mass_squares(report)) %}
  {% set group_columns = {} %}
  {% for name, (function, column) in extremes.items() %}
    {% do cell_columns.update({name: function ~ '(' ~ column ~ ')'}) %}
    {% do group_columns.update({name: function ~ '(' ~ name ~ ')'}) %}
  {% endfor %}
  {% set cells = evalsql.built_step(report, 'cells', rows, columns=cell_columns,
      group_by=(report.row_keys + within + evalsql.built_exactly(report, classes)) | unique | list
          + ['has_numbers'] + ([] if has_prediction else ['is_flagged'])) %}

  {% set checks = evalsql.built_binary_class_checks(report, classes) %}
  {% set decoded = evalsql.built_step(report, 'decoded', cells, keep=evalsql.built_columns_of(report, cells), columns=dict(checks.cell_columns,
      actual=evalsql.built_binary_outcome(report, 'label'),
      predicted=evalsql.built_binary_outcome(report, 'prediction') if has_prediction
          else 'case when is_flagged then 1 when not is_flagged then 0 end')) %}
  {% set predicted = 'coalesce(predicted, 1 - actual)' if evalsql.built_missing_is_wrong(report) else 'predicted' %}
  {% set outcomes = evalsql.built_step(report, 'outcomes', decoded, keep=evalsql.built_columns_of(report, decoded), columns={'outcome':
      evalsql.built_cases([
          ('not has_numbers', "'missing'"),
          ('actual = 1 and ' ~ predicted ~ ' = 1', "'tp'"),
          ('actual = 0 and ' ~ predicted ~ ' = 1', "'fp'"),
          ('actual = 1 and ' ~ predicted ~ ' = 0', "'fn'"),
          ('actual = 0 and ' ~ predicted ~ ' = 0', "'tn'"),
      ], "'missing'")}) %}

  {% do group_columns.update(checks.group_columns,
      n=evalsql.built_sum_where(report, 'copies', "outcome <> 'missing'"),
      n_missing=evalsql.built_sum_where(report, 'copies', "outcome = 'missing'")) %}
  {% for count in ['tp', 'fp', 'fn', 'tn'] %}
    {% do group_columns.update({
        count: evalsql.built_sum_where(report, 'mass', "outcome = '" ~ count ~ "'"),
        count ~ '_rows': evalsql.built_sum_where(report, 'copies', "outcome = '" ~ count ~ "'"),
        count ~ '_squares': evalsql.built_sum_where(report, 'mass_squares', "outcome = '" ~ count ~ "'")}) %}
  {% endfor %}
  {% for name in additive %}
    {% do group_columns.update({name: evalsql.built_sum_where(report, name, "outcome <> 'missing'")}) %}
  {% endfor %}
  {% set groups = evalsql.built_step(report, 'groups', evalsql.built_sliced(report, outcomes), group_by=report.group_keys + within, columns=group_columns) %}

  {% set facts, problems = dict(checks.facts), checks.problems %}
  {% do facts.update(lowest_of_all='min(lowest_score)', highest_of_all='max(highest_score)') if has_score %}
  {% set checked = evalsql.built_fail_on(report, groups, facts, problems + evalsql.built_probability_problems(report, demanded)) %}

  {% set columns = {
      'total_positives': 'tp + fn', 'total_positives_squares': 'tp_squares + fn_squares',
      'total_negatives': 'fp + tn', 'total_negatives_squares': 'fp_squares + tn_squares',
      'effective_n': evalsql.built_effective_size('tp + fp + fn + tn', 'tp_squares + fp_squares + fn_squares + tn_squares')} %}
  {% set are_probabilities = 'coalesce(lowest_of_all >= 0 and highest_of_all <= 1, true)' %}
  {% do columns.update(are_probabilities=are_probabilities) if has_score %}
  {% if varying_threshold %}
    {% do columns.update(threshold='case when lowest_threshold = highest_threshold then lowest_threshold end') %}
  {% elif not has_prediction %}
    {% do columns.update(threshold=evalsql.built_threshold_sql(report)) %}
  {% endif %}
  {% if evalsql.built_uses_default_threshold(report) %}
    {% for name in ['threshold', 'tp', 'fp', 'fn', 'tn'] %}
      {% do columns.update({name: 'case when ' ~ are_probabilities ~ ' then ' ~ columns.get(name, name) ~ ' end'}) %}
    {% endfor %}
  {% endif %}
  {{ return(evalsql.built_step(report, 'counts', checked, keep=evalsql.built_columns_of(report, checked), columns=columns)) }}
{% endmacro %}


{% macro built_uses_default_threshold(report) %}
  {% set arguments = report.arguments %}
  {{ return(arguments.get('prediction') is none and arguments.get('threshold') is none and arguments.get('top') is none) }}
{% endmacro %}


{# The problem, if any, of asking for the metrics `demanded` from scores that are not probabilities. #}
{% macro built_probability_problems(report, demanded, title=none) %}
  {% if not demanded %}
    {{ return([]) }}
  {% endif %}
  {% set outside = report.engine.text.format('case when lowest_of_all < 0 then lowest_of_all else highest_of_all end') %}
  {{ return(['case when lowest_of_all < 0 or highest_of_all > 1 then ' ~ evalsql.built_message(report,
      title or evalsql.built_column_title('score', report.arguments.score), ' holds {}, outside 0 to 1, but ' ~ demanded[0], [outside]) ~ ' end']) }}
{% endmacro %}
