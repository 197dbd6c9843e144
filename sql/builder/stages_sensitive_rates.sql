{# ({step column: the user's column}, {the result's name: step column}) for the argument `sensitive`. #}
{% macro built_sensitive_columns(report) %}
  {% set columns, outputs = {}, {} %}
  {% for column in evalsql.built_as_list(report.arguments.sensitive) %}
    {% do evalsql.built_column_sql(report, 'sensitive', column, 'key') %}
    {% set name = column if column is string else column.name %}
    {% if not name %}
      {% do evalsql.built_refuse('an expr in sensitive needs a name: expr("' ~ column.sql ~ '", name="...")') %}
    {% elif name.lower() in (report.key_outputs | map('first') | list + outputs | list) | map('lower') %}
      {% do evalsql.built_refuse('"' ~ name ~ '" stands twice among sensitive, by and slices; groups are compared within each key') %}
    {% endif %}
    {% do columns.update({'sensitive_' ~ loop.index: column}) %}
    {% do outputs.update({name: 'sensitive_' ~ loop.index}) %}
  {% endfor %}
  {% do evalsql.built_refuse('sensitive is empty; name at least one column') if not columns %}
  {{ return((columns, outputs)) }}
{% endmacro %}


{# `counts` with compared_n and X_own for each of `compared_rates`. They are NULL for a group that `min_n` hides. #}
{% macro built_sensitive_rates(report, counts) %}
  {% set min_n = evalsql.built_number_argument('min_n', report.arguments.min_n, whole=true, low=0) %}
  {% set if_compared = 'case when n >= ' ~ min_n ~ ' then {0} end' if min_n else '{0}' %}
  {% set catalogue, columns = evalsql.built_rates_catalogue(), {'compared_n': if_compared.format('n')} %}
  {% for rate, metric in evalsql.built_compared_rates().items() %}
    {% do columns.update({rate ~ '_own': if_compared.format(evalsql.built_formula(catalogue, metric))}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'sensitive_rates', counts, keep=evalsql.built_columns_of(report, counts), columns=columns)) }}
{% endmacro %}


{# A row for each group, with X_lowest and X_highest of each rate. One group alone proves no parity, so it takes two. #}
{% macro built_rate_extremes(report, rates) %}
  {% set columns = {
      'n': evalsql.built_sum_where(report, 'n'), 'n_missing': evalsql.built_sum_where(report, 'n_missing'),
      'smallest_group_n': 'min(compared_n)', 'hidden_groups': report.engine.double.format('count(*) - count(compared_n)')} %}
  {% for rate in evalsql.built_compared_rates() %}
    {% for end, function in [('_lowest', 'min'), ('_highest', 'max')] %}
      {% do columns.update({rate ~ end: 'case when count({0}_own) > 1 then {1}({0}_own) end'.format(rate, function)}) %}
    {% endfor %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'rate_extremes', rates, group_by=report.group_keys, columns=columns)) }}
{% endmacro %}


{# `rates` with X_reference: the rate of the group's reference, which is NULL where the group lacks it. #}
{% macro built_rates_beside_reference(report, rates, sensitive) %}
  {% set values, matches = evalsql.built_as_list(report.arguments.reference), [] %}
  {% if values | length != sensitive | length %}
    {% do evalsql.built_refuse('reference takes one value for each sensitive column: ' ~ sensitive | length ~ ', not ' ~ values | length) %}
  {% endif %}
  {% for column in sensitive %}
    {# A date stands for its text, as it does on the command line. #}
    {% set value = values[loop.index0] %}
    {% do matches.append(evalsql.built_class_is(report, column, value | string if value.isoformat is defined else value, 'reference')) %}
  {% endfor %}
  {% set marked = evalsql.built_step(report, 'marked', rates, keep=evalsql.built_columns_of(report, rates),
      columns={'is_reference': 'case when ' ~ matches | join(' and ') ~ ' then 1 else 0 end'}) %}

  {% set group = evalsql.built_over(report.group_keys) %}
  {% set columns = {
      'reference_n': 'max(case when is_reference = 1 then compared_n end)' ~ group,
      'reference_groups': 'sum(is_reference)' ~ group,
      'hidden_groups': report.engine.double.format('count(*)' ~ group ~ ' - count(compared_n)' ~ group),
      'problem': report.engine.text.format('null')} %}
  {% for rate in evalsql.built_compared_rates() %}
    {% do columns.update({rate ~ '_reference': 'max(case when is_reference = 1 then ' ~ rate ~ '_own end)' ~ group}) %}
  {% endfor %}
  {% set beside = evalsql.built_step(report, 'beside_reference', marked, keep=evalsql.built_columns_of(report, rates), columns=columns) %}

  {% set title = 'reference "' ~ values | join('", "') ~ '"' %}
  {% set checked = evalsql.built_fail_on(report, beside, {'most_references': 'max(reference_groups)'}, [evalsql.built_cases([
      ('most_references = 0', evalsql.built_literal(title ~ ' is in no row of the sensitive columns; check its spelling', report.engine)),
      ('most_references > 1', evalsql.built_literal(title ~ ' is spelled in several ways; make them one with an expr', report.engine))])]) %}
  {{ return(evalsql.built_step(report, 'sized', checked, keep=evalsql.built_columns_of(report, checked),
      columns={'smallest_group_n': 'case when n < reference_n then n else reference_n end'})) }}
{% endmacro %}
