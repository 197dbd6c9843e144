{# Work out the keys from `by`, `time` and `slices`, and add to the report:
     key_columns  {step column: SQL over the source}
     row_keys     the step columns to group by before `sliced`
     group_keys   the step columns that identify a group after it
     key_outputs  [(the result's name, SQL)] #}
{% macro built_plan_keys(report) %}
  {% set arguments = report.arguments %}
  {% do report.update(key_columns={}, key_outputs=[], slices=[], slice_keys={}) %}
  {% set known = {} %}
  {% for column in evalsql.built_as_list(arguments.by) %}
    {% do evalsql.built_add_key(report, known, 'by', column) %}
  {% endfor %}
  {% if arguments.time is not none or arguments.every is not none or arguments.timezone is not none %}
    {% do report.key_columns.update(period_start=evalsql.built_period_sql(report)) %}
    {% do report.key_outputs.append(('period', 'period_start')) %}
  {% endif %}

  {% set in_every_slice = report.key_columns | list %}
  {% set slices = evalsql.built_as_list(arguments.slices) %}
  {% if slices | length > 200 %}
    {% do evalsql.built_refuse('slices takes at most 200 groupings, not ' ~ slices | length) %}
  {% endif %}
  {% set titles = [] %}
  {% for slice in slices %}
    {% set number, names = loop.index, [] %}
    {% for column in evalsql.built_as_list(slice) %}
      {% set name, columns = evalsql.built_add_key(report, known, 'slices', column) %}
      {% do names.append(name) %}
      {% for key in columns if key not in in_every_slice %}
        {% do report.slice_keys.setdefault(key, []).append(number) %}
      {% endfor %}
    {% endfor %}
    {% set title = names | join(', ') or 'overall' %}
    {% do evalsql.built_refuse('slices lists "' ~ title ~ '" twice') if title in report.slices %}
    {% do report.slices.append(title) %}
    {% do titles.append(('slice_number = ' ~ number, evalsql.built_literal(title, report.engine))) %}
  {% endfor %}
  {% do report.key_outputs.insert(0, ('slice', evalsql.built_cases(titles))) if slices %}

  {% set row_keys = report.key_columns | list %}
  {% do report.update(row_keys=row_keys, group_keys=(['slice_number'] if slices else []) + row_keys) %}
{% endmacro %}


{# Return the key's name and its step columns, adding it unless `known` has it already. #}
{% macro built_add_key(report, known, argument, column) %}
  {% set sql = evalsql.built_column_sql(report, argument, column, 'key') %}
  {% set name = column if column is string else column.name %}
  {% if not name %}
    {% do evalsql.built_refuse('an expr in ' ~ argument ~ ' needs a name: expr("' ~ column.sql ~ '", name="...")') %}
  {% endif %}
  {% if (name, sql) not in known %}
    {% set key = 'key_' ~ (known | length + 1) %}
    {% set columns = evalsql.built_with_exact_twin(report, key, sql) %}
    {% do known.update({(name, sql): columns | list}) %}
    {% do report.key_columns.update(columns) %}
    {% do report.key_outputs.append((name, key)) %}
  {% endif %}
  {{ return((name, known[(name, sql)])) }}
{% endmacro %}


{# Where the engine's equality merges different texts, a second column holds them apart. #}
{% macro built_with_exact_twin(report, name, sql) %}
  {{ return({name: sql, name ~ '_exact': report.engine.exact.format(sql)} if report.engine.exact else {name: sql}) }}
{% endmacro %}


{# The columns to group by, so that the classes or identifiers `names` from `checked_rows` are told apart exactly. #}
{% macro built_exactly(report, names) %}
  {% set columns = [] %}
  {% for name in names %}
    {% do columns.extend(evalsql.built_with_exact_twin(report, name, name)) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{% macro built_period_sql(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% if arguments.time is none or arguments.every is none %}
    {% do evalsql.built_refuse('a period needs both time (a column) and every (hour, day, week, month, quarter or year)') %}
  {% endif %}
  {% set unit = evalsql.built_one_of('every', arguments.every, ['hour', 'day', 'week', 'month', 'quarter', 'year']) %}
  {% set time = evalsql.built_column_sql(report, 'time', arguments.time, 'time') %}
  {% if arguments.timezone in [none, 'UTC'] %}
    {% set local_time = engine.utc_time.format(time) %}
  {% elif engine.zoned_time %}
    {% set local_time = engine.zoned_time.format(time, zone=evalsql.built_literal(arguments.timezone, engine)) %}
  {% else %}
    {% do evalsql.built_refuse(target.type ~ ' knows no time zones; leave out timezone, and shift time with an expr') %}
  {% endif %}
  {{ return(engine.get(unit, engine.period).format(local_time, unit=unit)) }}
{% endmacro %}


{# Each row of `step` once for each slice, with NULL for the keys that the slice does not use. It turns `row_keys` into
   `group_keys`. Sums are best sliced after a first aggregation, when few rows are left. #}
{% macro built_sliced(report, step) %}
  {% if not report.slices %}
    {{ return(step) }}
  {% endif %}
  {% set slices = evalsql.built_constants(report, 'slices', 'slice_number', range(1, report.slices | length + 1)) %}
  {% set columns = {} %}
  {% for key, numbers in report.slice_keys.items() %}
    {% do columns.update({key: 'case when slice_number in (' ~ numbers | join(', ') ~ ') then ' ~ key ~ ' end'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'sliced', step ~ '\n    cross join ' ~ slices,
      keep=['slice_number'] + evalsql.built_columns_of(report, step), columns=columns, reuse=report.steps[step].get('reuse'))) }}
{% endmacro %}
