{# The counted rows of `binary_rows`, sliced and named as `score_steps` wants them. #}
{% macro built_scored_rows(report, rows) %}
  {{ return(evalsql.built_sliced(report, evalsql.built_step(report, 'scored', rows, keep=report.row_keys + ['actual', 'mass', 'copies'],
      columns={'score': 'rank_score'}, where='is_counted' ~ (' and mass > 0' if report.is_weighted else ''), reuse='inline'))) }}
{% endmacro %}


{# The steps of the ROC curve: a row for each of a group's distinct scores, with these doubles:
     score
     positives, negatives              the mass with exactly this score
     tp, fp                            the mass with at least this score
     total_positives, total_negatives  the group's
   `rows` has `keys`, score, actual (1 or 0) and a mass above 0, none of them missing.
   `wanted` says which scores must be there: 'all', 'positive' for those that a positive has, or 'leading' for those and the highest.
   The engine's file chooses among three plans, which give the same rows. #}
{% macro built_score_steps(report, rows, keys, wanted='positive') %}
  {% if report.engine.ranking == 'ranges' %}
    {{ return(evalsql.built_steps_in_ranges(report, rows, keys)) }}
  {% elif evalsql.built_can_stream(report, keys) %}
    {{ return(evalsql.built_steps_by_tie_share(report, rows, keys, wanted)) }}
  {% endif %}
  {{ return(evalsql.built_steps_in_window(report, rows, keys)) }}
{% endmacro %}


{% macro built_class_masses(report, prefix='') %}
  {% set positive, negative = ('mass * actual', 'mass * (1 - actual)') if report.is_weighted else ('actual', '1 - actual') %}
  {{ return({
      prefix ~ 'positives': report.engine.double.format('sum(' ~ positive ~ ')'),
      prefix ~ 'negatives': report.engine.double.format('sum(' ~ negative ~ ')')}) }}
{% endmacro %}


{# Group by score, then take running sums. #}
{% macro built_steps_in_window(report, rows, keys) %}
  {% set scores = evalsql.built_step(report, 'scores', rows, group_by=keys + ['score'], columns=evalsql.built_class_masses(report)) %}
  {% set so_far = evalsql.built_over(keys, 'order by score desc rows unbounded preceding') %}
  {{ return(evalsql.built_step(report, 'steps', scores, keep=keys + ['score', 'positives', 'negatives'], columns={
      'tp': 'sum(positives)' ~ so_far,
      'fp': 'sum(negatives)' ~ so_far,
      'total_positives': 'sum(positives)' ~ evalsql.built_over(keys),
      'total_negatives': 'sum(negatives)' ~ evalsql.built_over(keys),
  })) }}
{% endmacro %}
