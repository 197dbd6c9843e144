{# A checked row for each group of `regression_rows`: n, n_missing, total_mass, effective_n, label_size_sum, highest_miss, and
     each of `losses`  {name: SQL for a row}: its weighted sum, or NULL if any row lies outside its domain; and its moment
     the variations    the weighted sums of products around the means (see `variations_wanted`) #}
{% macro built_regression_sums(report, rows, losses) %}
  {% set pairs = evalsql.built_variations_wanted(report) %}
  {% set variables = pairs.values() | sum(start=[]) | unique | list %}
  {% set has_count = report.arguments.count is not none %}

  {% set totals = {
      'n': evalsql.built_sum_where(report, 'copies', 'has_numbers') if report.is_weighted else 'count(residual)',
      'all_rows': 'coalesce(sum(copies), 0)' if has_count else 'count(*)',
      'total_mass': evalsql.built_sum_where(report, 'mass', 'residual is not null') if report.is_weighted else 'count(residual)',
      'mass_squares': evalsql.built_sum_where(report, 'mass * weight', 'residual is not null'),
      'label_size_sum': evalsql.built_sum_mass(report, 'abs(label)')} %}
  {% set finished = {} %}
  {% for name, sql in losses.items() %}
    {% do totals.update({
        name: evalsql.built_sum_mass(report, sql),
        name.replace('_sum', '_moment'): evalsql.built_sum_mass(report, evalsql.built_squared(report, '(' ~ sql ~ ')'))}) %}
    {% if name in evalsql.built_regression_losses_with_domain() %}
      {% do totals.update({name ~ '_gaps': 'count(residual) - count(' ~ sql ~ ')'}) %}
      {% do finished.update({name: 'case when ' ~ name ~ '_gaps = 0 then ' ~ name ~ ' end'}) %}
    {% endif %}
  {% endfor %}

  {% set extremes = {'problem': ('min', 'problem'), 'highest_miss': ('max', 'abs(residual)')} %}
  {% for variable in variables %}
    {% do extremes.update({'lowest_' ~ variable: ('min', variable), 'highest_' ~ variable: ('max', variable)}) %}
  {% endfor %}
  {% set aggregates, merges = dict(totals), {} %}
  {% for name in totals %}
    {% do merges.update({name: 'sum(' ~ name ~ ')'}) %}
  {% endfor %}
  {% for name, (function, sql) in extremes.items() %}
    {% do aggregates.update({name: function ~ '(' ~ sql ~ ')'}) %}
    {% do merges.update({name: function ~ '(' ~ name ~ ')'}) %}
  {% endfor %}

  {% set cells = evalsql.built_centred_sums(report, rows, aggregates, pairs, variables) %}
  {% set groups = evalsql.built_merged_centred_sums(report, cells, merges, pairs, variables) if report.slices else cells %}

  {% set double = report.engine.double %}
  {% do finished.update(evalsql.built_variations(report, pairs),
      n=double.format('n'), n_missing=double.format('all_rows - n'), total_mass=double.format('total_mass'),
      effective_n=double.format('total_mass') if report.arguments.weight is none else evalsql.built_effective_size('total_mass', 'mass_squares')) %}
  {% set checked = evalsql.built_fail_on(report, groups) %}
  {{ return(evalsql.built_step(report, 'sums', checked, keep=evalsql.built_columns_of(report, checked), columns=finished)) }}
{% endmacro %}


{# {name: the two variables whose deviations it multiplies}, for those that the chosen metrics need. #}
{% macro built_variations_wanted(report) %}
  {% set wanted = {} %}
  {% for name, pair in [
      ('label_variation', ['label', 'label']), ('prediction_variation', ['prediction', 'prediction']),
      ('residual_variation', ['residual', 'residual']), ('covariation', ['label', 'prediction'])] if name in report.needs %}
    {% do wanted.update({name: pair}) %}
  {% endfor %}
  {{ return(wanted) }}
{% endmacro %}
