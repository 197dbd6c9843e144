{# The inputs of the catalogues as aggregates over the user's own columns: ({input: SQL}, checks for `behind_checks`). One
   expression cannot name its parts, so each is as short as it can be. #}

{% macro inline_binary(report, classes, chosen) %}
  {% set engine, task = report.engine, evalsql.binary_task(report) %}
  {% set numbers, checks, copies, mass = evalsql.inline_numbers(engine, task.reading) %}
  {% set is_negative, is_positive = classes.label.tests %}
  {% set threshold = numbers.get('row_threshold', task.threshold) %}
  {% set answers = classes.prediction.tests if 'prediction' in classes else (numbers.score ~ ' < ' ~ threshold, numbers.score ~ ' >= ' ~ threshold) %}
  {# A comparison already leaves out a missing number. #}
  {% set needed = [numbers.score ~ ' is not null'] if 'prediction' in classes and task.has_score and not task.missing_is_wrong else [] %}
  {% do needed.append(threshold ~ ' is not null') if 'row_threshold' in numbers and task.missing_is_wrong %}

  {% set outcomes = {'tp': (is_positive, answers[1]), 'tn': (is_negative, answers[0]),
      'fn': (is_positive, 'not coalesce(' ~ answers[1] ~ ', false)' if task.missing_is_wrong else answers[0]),
      'fp': (is_negative, 'not coalesce(' ~ answers[0] ~ ', false)' if task.missing_is_wrong else answers[1])} %}
  {% set inputs = {} %}
  {% for count, conditions in outcomes.items() %}
    {% do inputs.update({count: evalsql.inline_sum(engine, mass, conditions | list + needed)}) %}
  {% endfor %}
  {% set needed = needed + ([] if task.missing_is_wrong else ['(' ~ answers | join(' or ') ~ ')'] if 'prediction' in classes
      else [(numbers.score ~ ' - 0 * ' ~ threshold if 'row_threshold' in numbers else numbers.score) ~ ' is not null']) %}
  {% set is_counted = ['(' ~ is_positive ~ ' or ' ~ is_negative ~ ')'] + needed %}
  {% do inputs.update(evalsql.inline_sizes(engine, copies, mass, is_counted)) %}

  {% if task.has_score %}
    {% set actual = 'case when ' ~ is_positive ~ ' then 1 else 0 end' %}
    {% set score = 'coalesce(' ~ numbers.score ~ ', 1 - ' ~ actual ~ ')' if task.missing_is_wrong else numbers.score %}
    {% for name, loss in evalsql.score_losses(engine, actual, score).items() %}
      {% do inputs.update({name: evalsql.inline_sum(engine, mass, is_counted, loss)}) %}
    {% endfor %}
    {# Other scores are an error for every metric that asks. #}
    {% do inputs.update(total_positives=evalsql.inline_sum(engine, mass, is_counted), total_negatives='0', are_probabilities='true') %}
    {% for demand in evalsql.demands_on_scores(chosen, task.lacks_threshold)[:1] %}
      {% set score = task.reading.numbers[0] %}
      {% do checks.append(evalsql.row_check(engine, 'abs(' ~ numbers.score ~ ' - 0.5e0) > 0.5001e0', score.title,
          ' holds {}, outside 0 to 1, but ' ~ demand, engine.plain_text.format(score.sql))) %}
    {% endfor %}
  {% endif %}
  {{ return((inputs, classes.checks + checks)) }}
{% endmacro %}


{% macro inline_regression(report) %}
  {% set engine, arguments = report.engine, report.arguments %}
  {% set reading = evalsql.plan_reading(report, numbers={'label': arguments.label, 'prediction': arguments.prediction}, limit='1e50') %}
  {% set numbers, checks, copies, mass = evalsql.inline_numbers(engine, reading) %}
  {% set residual = '(' ~ numbers.prediction ~ ' - ' ~ numbers.label ~ ')' %}
  {% set weighs = [mass ~ ' > 0'] if mass else [] %}
  {% set inputs = dict(evalsql.inline_sizes(engine, copies, mass, [residual ~ ' is not null']),
      total_mass=evalsql.inline_sum(engine, mass, [residual ~ ' is not null']),
      label_size_sum=evalsql.inline_sum(engine, mass, [numbers.prediction ~ ' is not null'], 'abs(' ~ numbers.label ~ ')'),
      highest_miss='max(' ~ evalsql.inline_when(weighs, 'abs(' ~ residual ~ ')') ~ ')') %}
  {% for name, loss in evalsql.regression_losses(engine, numbers.label, numbers.prediction, residual, arguments.quantile).items() %}
    {% set sum = evalsql.inline_sum(engine, mass, weighs, loss) %}
    {% set is_within_domain = 'count(' ~ evalsql.inline_when(weighs, loss) ~ ') = count(' ~ evalsql.inline_when(weighs, residual) ~ ')' %}
    {% do inputs.update({name: evalsql.inline_when([is_within_domain], sum) if name in evalsql.regression_losses_with_domain() else sum}) %}
  {% endfor %}
  {{ return((inputs, checks)) }}
{% endmacro %}


{# ({name: the number, or NULL}, their checks, SQL for a row's copies, and for its mass); the last two are none where they are 1. #}
{% macro inline_numbers(engine, reading) %}
  {% set numbers, checks = {}, [] %}
  {% for input in reading.numbers %}
    {% set number = evalsql.valid_number(engine, input, input.sql) %}
    {# The check turns away all that `present_number` may misread. #}
    {% do numbers.update({input.name: engine.present_number.format(input.sql) if engine.present_number else number}) %}
    {% do checks.append(evalsql.row_check(engine, evalsql.is_bad_number(engine, input, input.sql, number), input.title,
        ' holds "{}", which is not ' ~ input.expected, engine.text.format(input.sql))) %}
  {% endfor %}
  {% set factors = [numbers.get('weight'), numbers.get('row_count')] | select | list %}
  {{ return((numbers, checks, numbers.get('row_count'), factors | join(' * ') or none)) }}
{% endmacro %}


{% macro inline_sizes(engine, copies, mass, is_counted) %}
  {% set n = evalsql.inline_sum(engine, copies, is_counted + ([mass ~ ' is not null'] if mass else [])) %}
  {{ return({'n': n, 'n_missing': '(' ~ (evalsql.total(engine, 'coalesce(' ~ copies ~ ', 1)') if copies else 'count(*)') ~ ' - ' ~ n ~ ')'}) }}
{% endmacro %}


{# The sum of `value`, or of 1, times the mass, over the rows that meet all `conditions`. #}
{% macro inline_sum(engine, mass, conditions, value=none) %}
  {% set term = [mass, value] | select | join(' * ') %}
  {{ return(evalsql.total(engine, evalsql.inline_when(conditions, term)) if term else engine.double.format('count(' ~ evalsql.inline_when(conditions, 1) ~ ')')) }}
{% endmacro %}


{% macro inline_when(conditions, value) %}
  {{ return('case when ' ~ conditions | join('\n    and ') ~ ' then ' ~ value ~ ' end' if conditions else value) }}
{% endmacro %}


{# A check that fails the query at the first row that `is_bad`. #}
{% macro row_check(engine, is_bad, title, wording, value) -%}
        count(case when {{ engine.fail.format('coalesce(' ~ is_bad ~ ', false)', evalsql.message(engine, 'evalsql: ' ~ title, wording ~ ' [end]', [value])) }}
            then null else 1 end) = 0
{%- endmacro %}
