{% macro built_bins_argument(report) %}
  {{ return(evalsql.built_number_argument('bins', report.arguments.get('bins'), default=10, whole=true, low=1, high=10000)) }}
{% endmacro %}


{# One checked pass that sums `binary_rows` into bins known beforehand. `bin` is SQL for a row's.
   Returns (groups, bins) for `every_bin`. #}
{% macro built_fixed_bins(report, rows, bin, demanded=[]) %}
  {% set keys = report.group_keys %}
  {% set binned = evalsql.built_step(report, 'binned', rows, keep=evalsql.built_columns_of(report, rows), columns={'bin': bin}) %}
  {% set counts = evalsql.built_confusion_counts(report, binned, within=['bin'], demanded=demanded,
      sums={'score_sum': evalsql.built_probability_sql()}) %}
  {% set masses = {} %}
  {% for mass in evalsql.built_split_masses(report) | map('first') %}
    {% do masses.update({mass: 'total_' ~ mass}) %}
  {% endfor %}
  {% set bins = evalsql.built_step(report, 'bins', counts, keep=keys + ['bin', 'n', 'n_missing', 'score_sum'], columns=masses, reuse='materialize') %}
  {% set groups = evalsql.built_step(report, 'binned_groups', bins, group_by=keys,
      columns={'n': evalsql.built_sum_where(report, 'n'), 'n_missing': evalsql.built_sum_where(report, 'n_missing')}) %}
  {{ return((groups, bins)) }}
{% endmacro %}


{# The counted rows of `binary_rows`, summed into bins by the mass on either side of their score, so a tie is never split.
   `bin` and `run` are as `score_pieces` takes `run`: the first is a score's own bin. Returns bins for `every_bin`. #}
{% macro built_ranked_bins(report, rows, bin, run, score='score') %}
  {% set keys = report.group_keys %}
  {% set counted = evalsql.built_rows_to_split(report, rows, score, keep_weightless=true) %}
  {% set pieces = evalsql.built_score_pieces(report, counted, run, evalsql.built_bins_argument(report)) %}
  {% set binned = evalsql.built_step(report, 'binned_pieces', pieces, keep=evalsql.built_columns_of(report, pieces), columns={'bin': bin}) %}
  {% set columns = {'lowest_score': 'min(lowest_score)', 'highest_score': 'max(highest_score)', 'unit': 'min(unit)'} %}
  {% for name in ['n', 'score_sum'] + evalsql.built_split_masses(report) | map('first') | list %}
    {% do columns.update({name: 'sum(' ~ name ~ ')'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'bins', binned, group_by=keys + ['bin'], columns=columns)) }}
{% endmacro %}


{# A row for each of `groups` and each of the SQL `values` of bin, by default 1 to `bins`, empty ones too.
   It has the columns of `bins`, and the group's group_n and n_missing. #}
{% macro built_every_bin(report, groups, bins, values=none) %}
  {% set keys = report.group_keys %}
  {% set wanted = evalsql.built_constants(report, 'wanted_bins', 'bin', values or range(1, evalsql.built_bins_argument(report) + 1)) %}
  {% set grid = evalsql.built_step(report, 'grid', groups ~ '\n    cross join ' ~ wanted, keep=keys + ['bin', 'n_missing'],
      columns={'group_n': 'n'}) %}
  {% set columns, counts = {}, ['n'] + evalsql.built_split_masses(report) | map('first') | list %}
  {% for name in evalsql.built_columns_of(report, bins, without=evalsql.built_columns_of(report, grid)) %}
    {% set column = bins ~ '.' ~ name %}
    {% do columns.update({name: 'coalesce(' ~ column ~ ', 0e0)' if name in counts else column}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'every_bin', grid ~ evalsql.built_join_on(report, grid, bins, keys, 'left', also=grid ~ '.bin = ' ~ bins ~ '.bin'),
      keep=evalsql.built_qualified(grid, evalsql.built_columns_of(report, grid)), columns=columns)) }}
{% endmacro %}


{# `finish_report` for a step of `every_bin`. #}
{% macro built_finish_bins(report, step, edges={}) %}
  {% set row_keys, columns = {'bin': report.engine.whole.format('bin')}, {'weighted_n': 'positives + negatives'} %}
  {% for name, sql in edges.items() %}
    {% do row_keys.update({name: evalsql.built_identifier(name, report.engine)}) %}
    {% do columns.update({row_keys[name]: sql}) %}
  {% endfor %}
  {% set sized = evalsql.built_step(report, 'sized_bins', step, keep=evalsql.built_columns_of(report, step), columns=columns) %}
  {{ return(evalsql.built_finish_report(report, sized, row_keys=row_keys, group_n='group_n',
      before={} if report.arguments.weight is none else {'weighted_n': 'weighted_n'})) }}
{% endmacro %}


{# `choose_metrics`, where the user may also name `columns` that the result has in any case. #}
{% macro built_choose_metrics_beside(report, columns, catalogue, also=[]) %}
  {% if report.arguments.metrics %}
    {% do report.arguments.update(metrics=evalsql.built_as_list(report.arguments.metrics) | reject('in', columns) | list or ['n']) %}
  {% endif %}
  {% do evalsql.built_choose_metrics(report, catalogue, also) %}
{% endmacro %}


{# The share of a bin by which a sum of weights may miss a cut and still be on it. Whole counts never miss. #}
{% macro built_cut_noise(report) %}
  {{ return('0' if report.arguments.weight is none else '1e-9') }}
{% endmacro %}
