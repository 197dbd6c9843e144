{# Each metric is a weighted mean over queries, of the value that `query_values` gives. With no arguments, a metric at a
   cut-off is listed once, as NAME_at_k. #}
{% macro built_ranking_metrics_catalogue(arguments={}) %}
  {% set given, cutoffs = evalsql.built_ranking_cutoffs(arguments) if arguments else (['k'], ['k']) %}
  {% set means = {
    'ndcg': {
      'title': 'NDCG', 'about': 'Gains discounted by the logarithm of their place, as a share of what the best order gets.',
      'default': true},
    'map': {
      'title': 'Mean average precision', 'about': "Precision at each relevant item's place, averaged; one not retrieved counts 0.",
      'aliases': ['mean_average_precision'], 'default': true},
    'mrr': {
      'title': 'Mean reciprocal rank', 'about': 'One over the place of the first relevant item.',
      'aliases': ['mean_reciprocal_rank'], 'default': true},
  } %}
  {% for k in cutoffs %}
    {% for name, title, about in [
        ('ndcg', 'NDCG', 'NDCG of the first {} places.'),
        ('map', 'MAP', 'Average precision where a relevant item beyond the first {} places counts 0.'),
        ('precision', 'Precision', 'The share of the first {} places that hold a relevant item.'),
        ('recall', 'Recall', 'The share of the relevant items that are in the first {} places.'),
        ('hit_rate', 'Hit rate', 'The share of queries with a relevant item in the first {} places.'),
        ('mrr', 'MRR', 'Reciprocal rank, or 0 where the first {} places hold nothing relevant.')] %}
      {% do means.update({name ~ '_at_' ~ k: {
          'title': title ~ ' at ' ~ k, 'about': about.format(k), 'default': k in given and name != 'mrr'}}) %}
    {% endfor %}
  {% endfor %}
  {% do means.update(r_precision={
      'title': 'R-precision', 'about': 'Precision at as many places as the query has relevant items.'}) %}

  {% set catalogue = {
    'queries': {
      'title': 'Queries', 'about': 'How many queries have a relevant item, and so are in the means.',
      'formula': 'queries', 'counts': 'rows', 'range': [0, none], 'default': not arguments.get('per_query')},
    'queries_without_relevant': {
      'title': 'Queries with nothing relevant', 'about': 'How many queries have no relevant item, and so are left out of the means.',
      'formula': 'queries_without_relevant', 'counts': 'rows', 'range': [0, none], 'default': not arguments.get('per_query')},
  } %}
  {% for name, entry in means.items() %}
    {% do catalogue.update({name: dict(entry, formula=name ~ '_sum / nullif(query_mass, 0)', better='higher', range=[0, 1],
        undefined='there is no relevant item', interval=evalsql.built_mean_interval(name ~ '_sum', name ~ '_moment', 'query_mass'))}) %}
  {% endfor %}
  {% for name, title, aliases, about in [
      ('group_auc', 'Group AUC', ['uauc'], "ROC AUC among each query's retrieved items, averaged over the queries that have one."),
      ('group_auc_weighted', 'Group AUC, weighted', ['gauc'], 'Group AUC where a query counts as much as it has retrieved items.')] %}
    {% do catalogue.update({name: {
        'title': title, 'about': about, 'aliases': aliases, 'formula': name ~ '_sum / nullif(' ~ name ~ '_mass, 0)',
        'better': 'higher', 'range': [0, 1], 'undefined': 'no query retrieved both a relevant item and another',
        'interval': evalsql.built_normal_interval('delta', evalsql.built_variance_of_mean(name ~ '_sum', name ~ '_moment', name ~ '_mass', name ~ '_size'))}}) %}
  {% endfor %}
  {% do catalogue.update(evalsql.built_coverage_catalogue()) %}
  {{ return(catalogue) }}
{% endmacro %}


{# (the cut-offs in `k`, those and any that `metrics` names, as ndcg_at_5 does). #}
{% macro built_ranking_cutoffs(arguments) %}
  {% set given, named = [], [] %}
  {% for k in evalsql.built_as_list(10 if arguments.get('k') is none else arguments.k) %}
    {% do given.append(evalsql.built_number_argument('k', k, default=10, whole=true, low=1, high=1000000000)) %}
  {% else %}
    {% do evalsql.built_refuse('k is empty; leave it out for the first 10 places') %}
  {% endfor %}
  {% for metric in evalsql.built_as_list(arguments.get('metrics')) %}
    {% set text = metric.sql if metric.sql is string else metric | string %}
    {% do named.extend(modules.re.findall('(?i)_at_([1-9][0-9]{0,8})(?![0-9])', text) | map('int')) %}
  {% endfor %}
  {% set cutoffs = (given + named) | unique | list %}
  {% if cutoffs | length > 50 %}
    {% do evalsql.built_refuse('k and metrics may name at most 50 cut-offs, not ' ~ cutoffs | length) %}
  {% endif %}
  {{ return((given, cutoffs)) }}
{% endmacro %}


{# {metric: its value for a query that has a relevant item}, from `query_totals`, `query_sums` and `ideal_sums`.
   The sums are NULL where nothing relevant was retrieved. #}
{% macro built_query_values(report) %}
  {% set values = {'r_precision': 'hits_within_r / relevant'} %}
  {% for suffix, k in report.depths.items() %}
    {% do values.update({
        'ndcg' ~ suffix: 'dcg' ~ suffix ~ ' / nullif(ideal_dcg' ~ suffix ~ ', 0)',
        'map' ~ suffix: 'precisions' ~ suffix ~ ' / relevant',
        'mrr' ~ suffix: 'reciprocal_rank' ~ suffix}) %}
    {% do values.update({
        'precision' ~ suffix: 'hits' ~ suffix ~ ' / ' ~ k,
        'recall' ~ suffix: 'hits' ~ suffix ~ ' / relevant',
        'hit_rate' ~ suffix: 'found' ~ suffix}) if k %}
  {% endfor %}
  {{ return(values) }}
{% endmacro %}


{# A query's ROC AUC, from the places of its relevant items (Mann-Whitney). #}
{% macro built_query_auc() %}
  {{ return('1 - (middle_places - retrieved_relevant * (retrieved_relevant + 1) / 2)'
      ~ ' / nullif(retrieved_relevant * (retrieved - retrieved_relevant), 0)') }}
{% endmacro %}
