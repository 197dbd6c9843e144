{# Steps with a row for each query. #}

{# Every query of `ranking_items`, with problem and, as doubles: n, n_missing, relevant, retrieved, retrieved_relevant,
   and the query's weight, copies and mass. #}
{% macro built_query_totals(report, items) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set is_counted, query = 'coalesce(score, grade) is not null', engine.text.format('query_id') %}
  {% set columns = {
      'problem': 'min(problem)',
      'item_rows': 'count(coalesce(score, grade))',
      'n_missing': evalsql.built_sum_where(report, 'copies', 'score is null and grade is null'),
      'relevant': evalsql.built_sum_where(report, 'is_relevant'),
      'judged': 'count(grade)',
      'retrieved': engine.double.format('count(score)'),
      'retrieved_relevant': evalsql.built_sum_where(report, 'is_relevant', 'score is not null')} %}

  {% set problems = [] %}
  {% if arguments.item is not none and arguments.judgments is none %}
    {% do columns.update(distinct_items='count(distinct case when ' ~ is_counted ~ ' then ' ~ evalsql.built_exactly(report, ['item'])[-1] ~ ' end)') %}
    {% do problems.append(('distinct_items < item_rows', evalsql.built_message(report, evalsql.built_column_title('item', arguments.item),
        ' repeats a value in query "{}"; ' ~ evalsql.built_repeated_item_advice(), [query]))) %}
  {% endif %}
  {% set factors = {'weight': '1', 'count': '1'} %}
  {% for argument, column in evalsql.built_query_factors(report).items() %}
    {% do columns.update({
        'lowest_' ~ argument: 'min(case when ' ~ is_counted ~ ' then ' ~ column ~ ' end)',
        'highest_' ~ argument: 'max(case when ' ~ is_counted ~ ' then ' ~ column ~ ' end)'}) %}
    {% do factors.update({argument: 'coalesce(highest_' ~ argument ~ ', 1)'}) %}
    {% do problems.append(('lowest_{0} < highest_{0}'.format(argument), evalsql.built_message(report, evalsql.built_column_title(argument, arguments[argument]),
        ' varies within query "{}"; in a ranking it applies to whole queries, so give all rows of one the same', [query]))) %}
  {% endfor %}

  {% set counts = evalsql.built_step(report, 'query_counts', items, group_by=report.query_keys, columns=columns,
      reuse='materialize' if arguments.per_query else none) %}
  {{ return(evalsql.built_step(report, 'query_totals', counts, keep=evalsql.built_columns_of(report, counts), columns={
      'problem': evalsql.built_cases(problems, 'problem') if problems else 'problem',
      'n': engine.double.format('item_rows') ~ ' * ' ~ factors['count'],
      'weight': factors.weight,
      'copies': factors['count'],
      'mass': factors.weight ~ ' * ' ~ factors['count']})) }}
{% endmacro %}


{# Sums over `expected_places`, for the whole list and down to each cut-off. #}
{% macro built_query_sums(report, places) %}
  {% set terms = evalsql.built_step(report, 'terms', places, keep=evalsql.built_columns_of(report, places), columns={
      'discounted_gain': evalsql.built_discounted('place'),
      'precision_term': 'hit * (hits_before + tied_hits + 1) / place',
      'reciprocal_term': 'case when hits_before = 0 then first_hit / place end'}) %}
  {% set columns = {
      'hits_within_r': 'sum(case when place <= query_relevant then hit end)',
      'middle_places': 'sum(hit * middle_place)'} %}
  {% for name, function, term in [
      ('dcg', 'sum', 'discounted_gain'), ('precisions', 'sum', 'precision_term'), ('reciprocal_rank', 'sum', 'reciprocal_term'),
      ('hits', 'sum', 'hit'), ('found', 'max', 'found')] %}
    {% do columns.update(evalsql.built_at_each_depth(report, name, function, term)) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'query_sums', terms, group_by=report.query_keys, columns=columns)) }}
{% endmacro %}


{# The discounted gain of the best order of all judged items, retrieved or not. #}
{% macro built_ideal_sums(report, items) %}
  {% set keys = report.query_keys %}
  {% set ideal = evalsql.built_step(report, 'ideal', items, keep=keys + ['gain'], where='gain > 0',
      columns={'place': report.engine.double.format('row_number()' ~ evalsql.built_over(keys, 'order by gain desc'))}) %}
  {{ return(evalsql.built_step(report, 'ideal_sums', ideal, group_by=keys,
      columns=evalsql.built_at_each_depth(report, 'ideal_dcg', 'sum', evalsql.built_discounted('place')))) }}
{% endmacro %}


{# The logarithm's base cancels in NDCG. #}
{% macro built_discounted(place) %}
  {{ return('gain / ln(' ~ place ~ ' + 1)') }}
{% endmacro %}


{% macro built_at_each_depth(report, name, function, term) %}
  {% set columns = {} %}
  {% for suffix, k in report.depths.items() %}
    {% do columns.update({name ~ suffix: function ~ '(' ~ ('case when place <= ' ~ k ~ ' then ' ~ term ~ ' end' if k else term) ~ ')'}) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}
