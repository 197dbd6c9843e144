{# The rows of `step`, or a failed query if anything in the whole input is wrong. `step` is already aggregated.
     facts     {name: aggregate over the step}: each becomes a column that holds the value for all groups together
     problems  SQL over the facts: a message, or NULL. The step's own `problem` column comes first.
   A check in a filter cannot be pruned with an unused column, and a window over all groups keeps an outer filter on a key
   from skipping the bad group. The marks around the message let Python find it in the engine's own error. #}
{% macro built_fail_on(report, step, facts={}, problems=[]) %}
  {% set overall = {} %}
  {% for name, aggregate in dict(facts, any_problem='min(problem)').items() %}
    {% do overall.update({name: aggregate ~ ' over ()'}) %}
  {% endfor %}
  {% set keep = evalsql.built_columns_of(report, step, without=['problem']) %}
  {% set with_facts = evalsql.built_step(report, 'overall', step, keep=keep, columns=overall) %}
  {% set judged = evalsql.built_step(report, 'judged', with_facts, keep=keep + facts | list,
      columns={'problem': evalsql.built_first_of(['any_problem'] + problems)}) if problems else with_facts %}
  {{ return(evalsql.built_step(report, 'checked', judged, keep=keep + facts | list,
      where=evalsql.built_passes(report, 'problem' if problems else 'any_problem'),
      note='Invalid data fails the query here, whichever rows and columns are selected from it.')) }}
{% endmacro %}


{# A condition that is true where the text `problem` is NULL, and fails the query with that text elsewhere. #}
{% macro built_passes(report, problem) %}
  {{ return(report.engine.fail.format(problem, evalsql.built_message(report, 'evalsql: ', '{} [end]', [problem]))) }}
{% endmacro %}
