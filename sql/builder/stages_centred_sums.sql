{# Variances that survive a large offset. The engines' own aggregates take no weights, and some lose every digit at 1e9.
   Here each variable is summed as its distance from a centre near its group's mean.
     variables  columns of the rows, which are all NULL or all present in a row
     pairs      {name: two of the variables} #}

{# A row for each value of the row keys, with `aggregates` (total_mass, lowest_VARIABLE and highest_VARIABLE among them),
   VARIABLE_centre, VARIABLE_distance and PAIR_products. #}
{% macro built_centred_sums(report, rows, aggregates, pairs, variables) %}
  {% set keys = report.row_keys %}
  {% if not variables %}
    {{ return(evalsql.built_step(report, 'cells', rows, group_by=keys, columns=aggregates)) }}
  {% elif report.engine.materialize_hint %}
    {{ return(evalsql.built_sums_centred_where_needed(report, rows, aggregates, pairs, variables)) }}
  {% endif %}
  {% set means = {} %}
  {% for variable in variables %}
    {% do means.update({variable ~ '_mean': evalsql.built_sum_mass(report, variable) ~ ' / nullif(' ~ aggregates.total_mass ~ ', 0)'}) %}
  {% endfor %}
  {% set centres = evalsql.built_step(report, 'centres', rows, group_by=keys, columns=means) %}
  {{ return(evalsql.built_sums_around(report, rows, centres, aggregates, pairs, variables)) }}
{% endmacro %}


{# Zero is a good enough centre for most data. An engine that can store the first pass reads the rows again only for
   groups where it is not, and skips that reading if there are none. #}
{% macro built_sums_centred_where_needed(report, rows, aggregates, pairs, variables) %}
  {% set keys = report.row_keys %}
  {% set around_zero = evalsql.built_distance_sums(report, pairs, variables, '{0}') %}
  {% set cells = evalsql.built_step(report, 'cells', rows, group_by=keys, columns=dict(aggregates, **around_zero), reuse='materialize') %}

  {% set means, is_far = {}, [] %}
  {% for name, (variable, other) in pairs.items() if variable == other %}
    {% set mean = variable ~ '_distance / nullif(total_mass, 0)' %}
    {% do means.update({variable ~ '_mean': mean}) %}
    {% do is_far.append(evalsql.built_multiplied(report, variable ~ '_distance', '(' ~ mean ~ ')') ~ ' > 0.999e0 * ' ~ name ~ '_products') %}
  {% endfor %}
  {% set centres = evalsql.built_step(report, 'centres', cells, keep=keys, columns=means, where=is_far | join('\n        or '),
      note='The groups whose mean is so far from zero that their variance lost three digits or more.') %}
  {% set again = evalsql.built_sums_around(report, rows, centres, {}, pairs, variables) %}

  {% set columns = {} %}
  {% for name in around_zero %}
    {% do columns.update({name: 'coalesce(' ~ again ~ '.' ~ name ~ ', ' ~ cells ~ '.' ~ name ~ ')'}) %}
  {% endfor %}
  {% for variable in variables %}
    {% do columns.update({variable ~ '_centre': 'coalesce(' ~ variable ~ '_centre, 0)'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'centred_cells', cells ~ evalsql.built_join_on(report, cells, again, keys, 'left'),
      keep=evalsql.built_qualified(cells, evalsql.built_columns_of(report, cells)), columns=columns)) }}
{% endmacro %}


{# `centres` has the row keys and VARIABLE_mean. #}
{% macro built_sums_around(report, rows, centres, aggregates, pairs, variables) %}
  {% set keys = report.row_keys %}
  {% set beside = evalsql.built_step(report, 'beside_centres', rows ~ evalsql.built_join_on(report, rows, centres, keys),
      keep=evalsql.built_qualified(rows, evalsql.built_columns_of(report, rows)) + evalsql.built_columns_of(report, centres, without=keys)) %}
  {% set columns = dict(aggregates, **evalsql.built_distance_sums(report, pairs, variables, '({0} - {0}_mean)')) %}
  {% for variable in variables %}
    {% do columns.update({variable ~ '_centre': 'min(' ~ variable ~ '_mean)'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'centred', beside, group_by=keys, columns=columns)) }}
{% endmacro %}


{% macro built_distance_sums(report, pairs, variables, distance) %}
  {% set sums = {} %}
  {% for variable in variables %}
    {% do sums.update({variable ~ '_distance': evalsql.built_sum_mass(report, distance.format(variable))}) %}
  {% endfor %}
  {% for name, (one, other) in pairs.items() %}
    {% do sums.update({name ~ '_products': evalsql.built_sum_mass(report, evalsql.built_multiplied(report, distance.format(one), distance.format(other)))}) %}
  {% endfor %}
  {{ return(sums) }}
{% endmacro %}


{# The rows of `centred_sums`, sliced and added up. Each cell's sums first move to the centre of the group that it joins. #}
{% macro built_merged_centred_sums(report, cells, merges, pairs, variables) %}
  {% set sliced, over = evalsql.built_sliced(report, cells), evalsql.built_over(report.group_keys) %}
  {% set shifts, columns = {}, dict(merges) %}
  {% for variable in variables %}
    {% do shifts.update({variable ~ '_shift':
        '{0}_centre - sum(total_mass * {0}_centre + {0}_distance){1} / nullif(sum(total_mass){1}, 0)'.format(variable, over)}) %}
    {% do columns.update({variable ~ '_distance': 'sum({0}_distance + total_mass * {0}_shift)'.format(variable)}) %}
  {% endfor %}
  {% for name, (one, other) in pairs.items() %}
    {% do columns.update({name ~ '_products': 'sum(' ~ name ~ '_products + ' ~ evalsql.built_multiplied(report, one ~ '_shift', other ~ '_distance')
        ~ ' + ' ~ evalsql.built_multiplied(report, other ~ '_shift', '({0}_distance + total_mass * {0}_shift)'.format(one)) ~ ')'}) %}
  {% endfor %}
  {% set shifted = evalsql.built_step(report, 'shifted', sliced, keep=evalsql.built_columns_of(report, sliced), columns=shifts) if shifts else sliced %}
  {{ return(evalsql.built_step(report, 'groups', shifted, group_by=report.group_keys, columns=columns)) }}
{% endmacro %}


{# {pair: the weighted sum of the products of deviations from the means}. For a constant it is 0, whatever rounding left. #}
{% macro built_variations(report, pairs) %}
  {% set columns = {} %}
  {% for name, (one, other) in pairs.items() %}
    {% set sql = name ~ '_products - ' ~ evalsql.built_multiplied(report, one ~ '_distance', '(' ~ other ~ '_distance / nullif(total_mass, 0))') %}
    {% do columns.update({name: evalsql.built_cases([('lowest_{0} = highest_{0}'.format(one), '0')], 'abs(' ~ sql ~ ')') if one == other else sql}) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{# Two doubles multiplied. Some engines fail where the result would round to zero. #}
{% macro built_multiplied(report, one, other) %}
  {% set flush = report.engine.get('flush', '{0}') %}
  {{ return(flush.format(one) ~ ' * ' ~ flush.format(other)) }}
{% endmacro %}


{% macro built_squared(report, sql) %}
  {{ return(evalsql.built_multiplied(report, sql, sql)) }}
{% endmacro %}
