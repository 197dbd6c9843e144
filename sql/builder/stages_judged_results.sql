{# The sliced `ranking_rows` that a full join of the source with `judgments` would give, each group meeting every judgment.
   It is a union and a grouping, which every engine has and which also finds a repeated item.
   The judgments say which queries count, so they hold the weight and the count. #}
{% macro built_judged_results(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set of_results = dict(report, arguments=dict(arguments, weight=none, count=none)) %}
  {% set of_judgments = dict(report, source=arguments.judgments, key_columns={}, arguments=dict(arguments, where=none, time=none)) %}
  {% set results = evalsql.built_sliced(report, evalsql.built_ranking_rows(of_results, arguments.score, none)) %}
  {% set judgments = evalsql.built_ranking_rows(of_judgments, none, arguments.relevance) %}
  {% set groups = evalsql.built_step(report, 'result_groups', results, group_by=report.group_keys) if report.group_keys %}

  {# As text, the item 7 of one source finds the '7' of the other. #}
  {% set item, nothing = evalsql.built_class_text(report, 'item'), engine.double.format('null') %}
  {% set judged = ['grade'] + evalsql.built_query_factors(report).values() | list %}
  {% set shared = report.query_keys + ['is_complete', 'problem'] %}
  {% set both = evalsql.built_union(report, 'results_and_judgments', [
      evalsql.built_step(report, 'results', results, keep=shared + ['score'],
          columns=dict({}.fromkeys(judged, nothing), item=item, copies=engine.double.format('copies'), is_result='1')),
      evalsql.built_step(report, 'judgments', judgments ~ ('\n    cross join ' ~ groups if groups else ''), keep=shared + judged,
          columns={'score': nothing, 'item': item, 'copies': engine.double.format('copies'), 'is_result': '0'})]) %}

  {% set columns = {
      'is_complete': 'min(is_complete)', 'problem': 'min(problem)', 'copies': 'sum(copies)',
      'as_result': 'sum(is_result * is_complete)', 'as_judgment': 'sum((1 - is_result) * is_complete)'} %}
  {% for name in ['score'] + judged %}
    {% do columns.update({name: 'max(' ~ name ~ ')'}) %}
  {% endfor %}
  {% set matched = evalsql.built_step(report, 'matched', both, group_by=report.query_keys + ['item'], columns=columns, reuse='materialize') %}

  {% set title, values = evalsql.built_column_title('item', arguments.item), ['item', engine.text.format('query_id')] %}
  {{ return(evalsql.built_step(report, 'judged_results', matched, keep=evalsql.built_columns_of(report, matched), reuse='inline', columns={
      'problem': evalsql.built_cases([
          ('as_result > 1', evalsql.built_message(report, title, ' repeats "{}" in query "{}"; ' ~ evalsql.built_repeated_item_advice(), values)),
          ('as_judgment > 1', evalsql.built_message(report, title, ' repeats "{}" in the judgments of query "{}"; keep one', values)),
      ], 'problem')})) }}
{% endmacro %}


{% macro built_repeated_item_advice() %}
  {{ return('keep one row for each item, or tell the rankings apart with by') }}
{% endmacro %}


{# {argument: step column} for the weight and the count, where given. They belong to a query, not to an item. #}
{% macro built_query_factors(report) %}
  {% set factors = {} %}
  {% for argument, column in [('weight', 'weight'), ('count', 'row_count')] if report.arguments[argument] is not none %}
    {% do factors.update({argument: column}) %}
  {% endfor %}
  {{ return(factors) }}
{% endmacro %}
