{# A checked row for each group, or with `per_query` for each query, with the inputs of the ranking catalogue.
   `queries` has the columns of `totals` (see `query_totals`) beside the query's sums. #}
{% macro built_query_means(report, queries, totals) %}
  {% set values, sums = {'query_auc': evalsql.built_query_auc()}, {} %}
  {% for name, sql in evalsql.built_query_values(report).items() %}
    {# Rounding could carry a perfect value past 1. #}
    {% do values.update({'query_' ~ name: 'case when relevant = 0 then null when {0} > 1 then 1 else coalesce({0}, 0) end'.format(sql)}) %}
    {% do sums.update({
        name ~ '_sum': evalsql.built_sum_mass(report, 'query_' ~ name),
        name ~ '_moment': evalsql.built_sum_mass(report, 'query_{0} * query_{0}'.format(name))}) %}
  {% endfor %}
  {% set valued = evalsql.built_step(report, 'query_values', queries, keep=evalsql.built_columns_of(report, queries), columns=values) %}

  {% do sums.update(evalsql.built_mass_and_size(report, 'query_mass', 'effective_n', '1', 'relevant > 0'),
      n=evalsql.built_sum_where(report, 'n'),
      n_missing=evalsql.built_sum_where(report, 'n_missing'),
      queries=evalsql.built_sum_where(report, 'copies', 'relevant > 0'),
      queries_without_relevant=evalsql.built_sum_where(report, 'copies', 'relevant = 0 and n > 0')) %}
  {% for name, share in [('group_auc', '1'), ('group_auc_weighted', 'retrieved')] %}
    {% do sums.update(evalsql.built_mass_and_size(report, name ~ '_mass', name ~ '_size', share, 'query_auc is not null')) %}
    {% do sums.update({
        name ~ '_sum': evalsql.built_sum_mass(report, share ~ ' * query_auc'),
        name ~ '_moment': evalsql.built_sum_mass(report, share ~ ' * query_auc * query_auc')}) %}
  {% endfor %}

  {% set checks, facts, problems = evalsql.built_ranking_checks(report) %}
  {% if not report.arguments.per_query %}
    {% set groups = evalsql.built_step(report, 'groups', valued, group_by=report.group_keys, columns=dict(sums, **checks)) %}
    {{ return(evalsql.built_fail_on(report, groups, facts, problems)) }}
  {% endif %}
  {# There are too many queries for the window in `fail_on`, so one row is checked and joined to each. #}
  {% set verdict = evalsql.built_fail_on(report, evalsql.built_step(report, 'all_queries', totals, columns=dict(checks, query_count='count(*)')), facts, problems) %}
  {% set each = evalsql.built_step(report, 'each_query', valued, group_by=report.query_keys, columns=sums) %}
  {{ return(evalsql.built_step(report, 'checked_queries', each ~ '\n    cross join ' ~ verdict,
      keep=evalsql.built_columns_of(report, each), where='query_count > 0')) }}
{% endmacro %}


{# Aggregates for the mass and the effective number of the queries that meet `condition`, each counting `share` times. #}
{% macro built_mass_and_size(report, mass_name, size_name, share, condition) %}
  {% set factor = '' if share == '1' else ' * ' ~ share %}
  {% set mass = evalsql.built_sum_where(report, 'mass' ~ factor, condition) %}
  {{ return({mass_name: mass, size_name: evalsql.built_effective_size(mass, evalsql.built_sum_where(report, 'mass * weight' ~ factor * 2, condition))}) }}
{% endmacro %}


{# (aggregates over `query_totals`, and the facts and problems for `fail_on`). Two sources that spell their queries
   differently would otherwise score 0 without a word. #}
{% macro built_ranking_checks(report) %}
  {% set checks, facts = {'problem': 'min(problem)'}, {} %}
  {% if report.arguments.judgments is none %}
    {{ return((checks, facts, [])) }}
  {% endif %}
  {% for name, condition in [('retrieved', 'retrieved > 0'), ('judged', 'judged > 0'), ('shared', 'retrieved > 0 and judged > 0')] %}
    {% do checks.update({name ~ '_queries': evalsql.built_sum_where(report, '1', condition)}) %}
    {% do facts.update({'any_' ~ name: 'max(' ~ name ~ '_queries)'}) %}
  {% endfor %}
  {{ return((checks, facts, ['case when any_retrieved > 0 and any_judged > 0 and any_shared = 0 then ' ~ evalsql.built_message(report,
      evalsql.built_column_title('query_id', report.arguments.query_id),
      ' has no value in common with the judgments; give it the same type and spelling in both') ~ ' end'])) }}
{% endmacro %}
