{# (a report, {input of the formulas: its aggregate over the user's own columns}); `problem` is among the inputs.
   The rows are those of the task's report, with their steps written into one another. #}
{% macro built_inline_inputs(task, given) %}
  {% set report = evalsql.built_start_report('metric', {'sql': 'unused'}, given,
      required=['label'] if task == 'binary' else ['label', 'prediction'],
      optional=['prediction', 'score', 'positive', 'threshold', 'missing_prediction', 'beta'] if task == 'binary' else ['quantile']) %}
  {% do evalsql.built_refuse_arguments(report, 'metric',
      {}.fromkeys(['by', 'slices', 'time', 'where', 'metrics', 'min_n'], 'it is one value, and your own query chooses the rows and groups')) %}
  {% do report.update(task=task) %}
  {% set aggregates = evalsql.built_binary_aggregates(report) if task == 'binary' else evalsql.built_regression_aggregates(report) %}

  {% set row = namespace(columns={}) %}
  {% for step in report.steps.values() %}
    {% set row.columns = step.columns if loop.first else evalsql.built_all_substituted(report, step.columns, row.columns) %}
  {% endfor %}
  {{ return((report, evalsql.built_all_substituted(report, aggregates, row.columns))) }}
{% endmacro %}


{% macro built_binary_aggregates(report) %}
  {% set rows, has_prediction = evalsql.built_binary_rows(report), report.arguments.prediction is not none %}
  {% set predicted = evalsql.built_binary_outcome(report, 'prediction') if has_prediction
      else 'case when is_flagged then 1 when not is_flagged then 0 end' %}
  {% set predicted = 'coalesce(' ~ predicted ~ ', 1 - actual)' if evalsql.built_missing_is_wrong(report) else predicted %}
  {% set aggregates = {
      'n': evalsql.built_sum_where(report, 'copies', 'is_counted'), 'n_missing': evalsql.built_sum_where(report, 'copies', 'not is_counted'),
      'total_positives': evalsql.built_sum_where(report, 'mass', 'is_counted and actual = 1'),
      'total_negatives': evalsql.built_sum_where(report, 'mass', 'is_counted and actual = 0')} %}
  {% for count, (actual, answer) in {'tp': (1, 1), 'fp': (0, 1), 'fn': (1, 0), 'tn': (0, 0)}.items() %}
    {% do aggregates.update({count: evalsql.built_sum_where(report, 'mass', 'has_numbers and actual = ' ~ actual ~ ' and ' ~ predicted ~ ' = ' ~ answer)}) %}
  {% endfor %}
  {% if report.arguments.score is not none %}
    {% for name, loss in evalsql.built_score_losses(report).items() %}
      {% do aggregates.update({name: evalsql.built_sum_where(report, 'mass * (' ~ loss ~ ')', 'is_counted')}) %}
    {% endfor %}
    {# Other scores are an error for every metric that asks. #}
    {% do aggregates.update(lowest_of_all='min(score)', highest_of_all='max(score)', are_probabilities='true') %}
  {% endif %}

  {% set checks = evalsql.built_binary_class_checks(report, ['label', 'prediction'] if has_prediction else ['label']) %}
  {% set group, facts = evalsql.built_all_substituted(report, checks.group_columns, checks.cell_columns), {} %}
  {% for name, over_groups in checks.facts.items() %}
    {# There is one group, so an extreme over all groups is its own. #}
    {% do facts.update({name: group[evalsql.built_words(over_groups) | list | last]}) %}
  {% endfor %}
  {{ return(dict(aggregates, problem=evalsql.built_substituted(report, evalsql.built_first_of(['min(problem)'] + checks.problems), facts))) }}
{% endmacro %}


{% macro built_regression_aggregates(report) %}
  {% do evalsql.built_regression_rows(report) %}
  {% set aggregates = {
      'n': evalsql.built_sum_where(report, 'copies', 'has_numbers'), 'n_missing': evalsql.built_sum_where(report, 'copies', 'not has_numbers'),
      'total_mass': evalsql.built_sum_where(report, 'mass', 'residual is not null'),
      'label_size_sum': evalsql.built_sum_mass(report, 'abs(label)'), 'highest_miss': 'max(abs(residual))', 'problem': 'min(problem)'} %}
  {% for name, loss in evalsql.built_regression_losses(report, 'label', 'prediction').items() %}
    {% set sum = evalsql.built_sum_mass(report, loss) %}
    {% do aggregates.update({name: 'case when count(' ~ loss ~ ') = count(residual) then ' ~ sum ~ ' end'
        if name in evalsql.built_regression_losses_with_domain() else sum}) %}
  {% endfor %}
  {{ return(aggregates) }}
{% endmacro %}
