{# The stored columns that say how a summary was made, as SQL. #}
{% macro built_summary_settings(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set positive = 1 if arguments.positive is none else arguments.positive %}
  {% set positive = positive | int if positive is number and positive % 1 == 0 else positive %}
  {{ return({
    'threshold': evalsql.built_threshold_sql(report) if arguments.prediction is none else engine.double.format('null'),
    'positive_class': evalsql.built_literal({'true': 1, 'false': 0}.get(positive | string | lower, positive), engine),
    'missing_prediction': "'wrong'" if evalsql.built_missing_is_wrong(report) else "'exclude'",
    'period_unit': evalsql.built_literal(arguments.every or 'whole', engine),
    'summary_version': engine.whole.format(evalsql.built_summary_version()),
  }) }}
{% endmacro %}


{# The rows of a stored binary_summary, sliced and named as `summary_cells` names them, each with its `problem`. #}
{% macro built_stored_summary(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% do evalsql.built_refuse_arguments(report, 'summary', {}.fromkeys(
      ['label', 'score', 'prediction', 'positive', 'missing_prediction', 'weight', 'count', 'timezone'],
      'that was settled when binary_summary made the rows')) %}
  {% set required = ['summary_version', 'n', 'n_missing'] + evalsql.built_summary_sums() %}
  {% set numbers, titles = {}, {} %}
  {% for name in required + ['summary_label', 'score_bin', 'lowest_score', 'highest_score', 'threshold'] %}
    {% do numbers.update({name: name}) %}
    {% do titles.update({name: "the summary's column"}) %}
  {% endfor %}
  {% set rows = evalsql.built_checked_rows(report, numbers=numbers, titles=titles,
      identifiers={'positive_class': 'positive_class', 'missing_prediction': 'missing_prediction', 'period_unit': 'period_unit'}) %}

  {% set cells = evalsql.built_step(report, 'summary_cells', rows, keep=report.row_keys + numbers | list, columns={
      'actual': 'summary_label', 'total_positives': 'tp + fn', 'total_negatives': 'fp + tn',
      'lowest_threshold': 'threshold', 'highest_threshold': 'threshold',
      'positive_class': engine.text.format('positive_class'),
      'missing_prediction': engine.text.format('missing_prediction'),
      'counts_from': "case when threshold is null then 'a prediction' else 'a threshold' end",
      'problem': evalsql.built_first_of(['problem', evalsql.built_stored_row_problem(report, required)])}) %}

  {# Later stages now see what the rows are: scored, weighted, and each with its own threshold. #}
  {% do arguments.update(score='score_bin', weight='tp', threshold='threshold') %}
  {{ return(evalsql.built_sliced(report, cells)) }}
{% endmacro %}


{# Why a stored row cannot serve this roll-up, or NULL. #}
{% macro built_stored_row_problem(report, required) %}
  {% set arguments, engine, version = report.arguments, report.engine, evalsql.built_summary_version() %}
  {% set is_whole = required | join(' + ') ~ ' is not null and ' ~ required | join(' >= 0 and ') ~ ' >= 0'
      ~ ' and (n = 0 or (summary_label in (0, 1) and score_bin is not null))' %}
  {% set problems = [
      ('summary_version <> ' ~ version, evalsql.built_message(report, '',
          'the summary has rows of version {}, but this evalsql reads version ' ~ version, [engine.text.format('summary_version')])),
      ('not coalesce(' ~ is_whole ~ ', false)',
       "'a row of the summary has a missing or negative value; make it again with binary_summary'"),
  ] %}
  {% if arguments.threshold is not none %}
    {% do problems.append(('not coalesce(threshold = ' ~ evalsql.built_threshold_sql(report) ~ ', false)', evalsql.built_message(report, '',
        'the summary was counted at {}, not at ' ~ arguments.threshold ~ '; leave out threshold, or make it again',
        ['coalesce(' ~ engine.text.format('threshold') ~ ", 'a prediction')"]))) %}
  {% endif %}
  {% if arguments.time is string and arguments.time.lower() == 'period' %}
    {% set unit = engine.text.format('period_unit') %}
    {% set too_long = {
        'hour': ['day', 'week', 'month', 'quarter', 'year'], 'day': ['week', 'month', 'quarter', 'year'],
        'week': ['month', 'quarter', 'year'], 'month': ['week', 'quarter', 'year'], 'quarter': ['week', 'year'], 'year': ['week']} %}
    {% do problems.append((evalsql.built_is_among(unit, too_long[arguments.every]), evalsql.built_message(report, '',
        'the summary has a period for each {}, which does not fit into each ' ~ arguments.every, [unit]))) %}
  {% endif %}
  {{ return(evalsql.built_cases(problems)) }}
{% endmacro %}


{# {column of `stored_summary` that must hold one value in a roll-up: what a message calls it}. #}
{% macro built_unmixed_settings() %}
  {{ return({'counts_from': 'counts from', 'positive_class': 'the positive classes', 'missing_prediction': 'missing_prediction'}) }}
{% endmacro %}


{# Read as predictions, each of a summary's rows would count as one. #}
{% macro built_refuse_summary_as_predictions(report) %}
  {% if report.arguments.get('label') is string and report.arguments.label.lower() == 'summary_label' %}
    {% do evalsql.built_refuse('summary_label is a column of a summary, whose rows are not predictions; '
        ~ 'read it with binary_metrics and summary=true, and no label or score') %}
  {% endif %}
{% endmacro %}
