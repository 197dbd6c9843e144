{# Check the arguments of a ranking, and add to the report:
     query_keys    the step columns that identify a query in its group
     query_output  {the result's name: SQL} for the query, with `per_query`
     depths        {a metric's suffix: its cut-off}, the whole list among them
     breaks_ties   tied items are ordered by item, not averaged #}
{% macro built_plan_ranking(report) %}
  {% set arguments = report.arguments %}
  {% set breaks_ties = evalsql.built_one_of('ties', arguments.ties, ['average', 'item']) == 'item' %}
  {% set query_name = arguments.query_id if arguments.query_id is string else arguments.query_id.name or 'query_id' %}
  {% if arguments.item is none and (breaks_ties or arguments.judgments is not none) %}
    {% do evalsql.built_refuse(('ties="item"' if breaks_ties else 'judgments') ~ ' needs item, the column that names what is ranked') %}
  {% elif arguments.per_query not in [none, true, false] %}
    {% do evalsql.built_refuse('per_query is true or false, not ' ~ evalsql.built_shown(arguments.per_query)) %}
  {% elif arguments.per_query and arguments.ci is not none %}
    {% do evalsql.built_refuse('an interval needs many queries; leave out either ci or per_query') %}
  {% endif %}

  {% set given, cutoffs = evalsql.built_ranking_cutoffs(arguments) %}
  {% set depths, metrics = {'': none}, [] %}
  {% for k in cutoffs %}
    {% do depths.update({'_at_' ~ k: k}) %}
  {% endfor %}
  {% for metric in evalsql.built_as_list(arguments.metrics) %}
    {% for k in (given if metric is string and metric.lower().endswith('_at_k') else [none]) %}
      {% do metrics.append(metric[:-1] ~ k if k else metric) %}
    {% endfor %}
  {% endfor %}
  {% do arguments.update(metrics=metrics) if metrics %}
  {% do report.update(depths=depths, breaks_ties=breaks_ties, query_keys=report.group_keys + evalsql.built_exactly(report, ['query_id']),
      query_output={query_name: 'query_id'} if arguments.per_query else {}) %}
{% endmacro %}


{# A sliced row for each item of each query, with the query keys, item, problem, weight and row_count if given, and
     score, grade  NULL for an item that was not retrieved, or not judged; both are NULL in a missing row
     gain          what NDCG credits for the grade
     is_relevant   1 or 0
     copies        how many rows it stands for, if it is missing #}
{% macro built_ranking_items(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set rows = evalsql.built_sliced(report, evalsql.built_ranking_rows(report, arguments.score, arguments.relevance))
      if arguments.judgments is none else evalsql.built_judged_results(report) %}
  {% set usable = evalsql.built_step(report, 'usable', rows, keep=evalsql.built_columns_of(report, rows), reuse='inline', columns={
      'score': 'case when is_complete = 1 then score end', 'grade': 'case when is_complete = 1 then grade end'}) %}

  {% set least = evalsql.built_number_argument('min_relevance', arguments.min_relevance, default=1, above=0) %}
  {% set gain = 'power(2, grade) - 1' if evalsql.built_has_exponential_gain(report) else 'grade' %}
  {{ return(evalsql.built_step(report, 'items', usable, keep=evalsql.built_columns_of(report, usable), reuse='inline', columns={
      'gain': 'case when grade > 0 then ' ~ gain ~ ' else 0 end',
      'is_relevant': 'case when grade >= ' ~ evalsql.built_double_literal(least, engine) ~ ' then 1 else 0 end'})) }}
{% endmacro %}


{% macro built_has_exponential_gain(report) %}
  {{ return(evalsql.built_one_of('gain', report.arguments.gain, ['linear', 'exponential']) == 'exponential') }}
{% endmacro %}


{# One source's checked rows, with score or grade or both. is_complete is 1 where no identifier, weight or count is missing. #}
{% macro built_ranking_rows(report, score, relevance) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {# Relevance is read as a class is, since some engines cannot cast a boolean to a number. #}
  {% set stored = none if relevance is none else evalsql.built_expr(evalsql.built_column_sql(report, 'relevance', relevance, 'number')) %}
  {% set rows = evalsql.built_checked_rows(report, identifiers={'query_id': arguments.query_id, 'item': arguments.item},
      classes={'relevance': stored}, numbers={'score': score}, may_be_missing=['score']) %}

  {% set needed = ['has_numbers'] %}
  {% for name in ['query_id', 'item'] if arguments[name] is not none %}
    {% do needed.append('not ' ~ evalsql.built_class_is_missing(report, name)) %}
  {% endfor %}
  {% set columns = {'is_complete': 'case when ' ~ needed | join('\n            and ') ~ ' then 1 else 0 end'} %}
  {% do columns.update(grade=engine.double.format(evalsql.built_class_number(report, 'relevance'))) if stored %}
  {% set read = evalsql.built_step(report, 'identified', rows, keep=evalsql.built_columns_of(report, rows), columns=columns, reuse='inline') %}
  {% if not stored %}
    {{ return(read) }}
  {% endif %}

  {% set is_valid, problem = evalsql.built_number_check(report, 'relevance', relevance, 'grade', 'relevance') %}
  {% set most, advice = ('100', 'use linear gain') if evalsql.built_has_exponential_gain(report) else ('1e50', 'rescale it') %}
  {% set too_large = 'case when ' ~ is_valid ~ ' and grade > ' ~ most ~ ' then ' ~ evalsql.built_message(report,
      evalsql.built_column_title('relevance', relevance), ' holds {}, past the limit of ' ~ most ~ '; ' ~ advice, [engine.text.format('relevance')]) ~ ' end' %}
  {{ return(evalsql.built_step(report, 'graded', read, keep=evalsql.built_columns_of(report, read), reuse='inline', columns={
      'grade': 'case when ' ~ is_valid ~ ' and grade <= ' ~ most ~ ' then grade end',
      'problem': evalsql.built_first_of(['problem', problem, too_large])})) }}
{% endmacro %}
