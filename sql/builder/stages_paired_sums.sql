{# A checked row for each group of `paired_rows`, with what the tests of the chosen metrics need. Each metric is a mean of a
   value for each row, so its test needs only these sums, named METRIC_ and:
     mass, squares          of the rows that take part
     baseline, candidate    each model's weighted sum of values
     change, moment         the weighted sums of the difference and of its square
     moment_squares         the last with squared weights, for McNemar's test #}
{% macro built_paired_sums(report, pairs, demanded) %}
  {% set keys = report.group_keys %}
  {% set has_score = report.arguments.score is not none %}
  {% set rows = evalsql.built_with_placements(report, pairs.step) if 'roc_auc' in report.needs else pairs.step %}

  {% set values, sums = {}, {} %}
  {% for name, entry in report.catalogue.items() if name in report.needs %}
    {% for mean, (sql, among) in entry.means.items() %}
      {% for role in ['baseline', 'candidate'] %}
        {% do values.update({mean ~ '_' ~ role: report.engine.double.format(
            'case when is_paired' ~ (' and ' ~ among if among else '') ~ ' then ' ~ sql.replace('ROLE', role) ~ ' end')}) %}
      {% endfor %}
      {% set change = '({0}_candidate - {0}_baseline)'.format(mean) %}
      {% set takes_part = 'case when ' ~ mean ~ '_baseline is not null then 1 end' %}
      {% set weight = '' if report.arguments.weight is none else 'weight * ' %}
      {% for sum, term in {'mass': takes_part, 'squares': weight ~ takes_part, 'baseline': mean ~ '_baseline', 'candidate': mean ~ '_candidate',
          'change': change, 'moment': change ~ ' * ' ~ change, 'moment_squares': weight ~ change ~ ' * ' ~ change}.items() %}
        {% do sums.update({mean ~ '_' ~ sum: report.engine.double.format(evalsql.built_sum_mass(report, term))}) %}
      {% endfor %}
    {% endfor %}
  {% endfor %}
  {% set valued = evalsql.built_step(report, 'row_values', rows, keep=evalsql.built_columns_of(report, rows), columns=values) %}

  {% set facts = dict(pairs.checks.facts) %}
  {% do sums.update(pairs.checks.group_columns, problem='min(problem)', n=evalsql.built_sum_where(report, 'copies', 'is_paired'),
      n_missing=evalsql.built_sum_where(report, 'case when is_paired then 0 else copies end')) %}
  {% for role in ['baseline', 'candidate'] if has_score %}
    {% do sums.update({'lowest_' ~ role: 'min(' ~ role ~ '_score)', 'highest_' ~ role: 'max(' ~ role ~ '_score)'}) %}
    {% do facts.update(
        lowest_of_all='min(case when lowest_baseline < lowest_candidate then lowest_baseline else lowest_candidate end)',
        highest_of_all='max(case when highest_baseline > highest_candidate then highest_baseline else highest_candidate end)') %}
  {% endfor %}
  {{ return(evalsql.built_fail_on(report, evalsql.built_step(report, 'groups', valued, group_by=keys, columns=sums), facts,
      pairs.checks.problems + evalsql.built_probability_problems(report, demanded, 'a score'))) }}
{% endmacro %}


{# `rows` with each ROLE_placement: the share of the other class that the model puts on the right side of this row.
   Its mean over either class is ROC AUC, and DeLong's test works on its differences. #}
{% macro built_with_placements(report, rows) %}
  {% set keys = report.group_keys %}
  {% set joins, columns = [], {} %}
  {% for role in ['baseline', 'candidate'] %}
    {% set scored = evalsql.built_step(report, role ~ '_scores', rows, keep=keys + ['mass'], reuse='inline',
        columns={'actual': 'truth', 'score': role ~ '_score'}, where='is_paired and mass > 0') %}
    {% set places = evalsql.built_step(report, role ~ '_places', evalsql.built_score_steps(report, scored, keys, wanted='all'), keep=keys, columns={
        role ~ '_at': 'score',
        role ~ '_of_positive': '1 - (fp - negatives / 2) / nullif(total_negatives, 0)',
        role ~ '_of_negative': '(tp - positives / 2) / nullif(total_positives, 0)'}) %}
    {% do joins.append(evalsql.built_join_on(report, rows, places, keys, 'left', also='{0}_score = {0}_at'.format(role))) %}
    {% do columns.update({role ~ '_placement': 'case when truth = 1 then {0}_of_positive else {0}_of_negative end'.format(role)}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'placements', rows ~ joins | join, keep=evalsql.built_qualified(rows, evalsql.built_columns_of(report, rows)), columns=columns)) }}
{% endmacro %}
