{# The source's rows under the names that later stages use. Each argument is {name: column}; a column of none is skipped.
     classes, identifiers  pass as they are stored (see `class_text` and `exactly`)
     numbers               become finite doubles or NULL
   The step also has the row keys, and
     copies       how many rows this one stands for
     mass         copies times weight
     has_numbers  no number is missing, those in `may_be_missing` aside
     problem      why the row is invalid, or NULL. Every report takes its min() to `fail_on`.
   `titles` renames an argument in messages, and `limit` is the largest size of `numbers`. #}
{% macro built_checked_rows(report, classes={}, numbers={}, identifiers={}, may_be_missing=[], titles={}, limit=none) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set inputs = dict(report.key_columns) %}
  {% for role, columns in [('class', classes), ('key', identifiers)] %}
    {% for name, column in columns.items() if column is not none %}
      {% do inputs.update(evalsql.built_with_exact_twin(report, name, evalsql.built_column_sql(report, titles.get(name, name), column, role))) %}
    {% endfor %}
  {% endfor %}
  {% set unchanged = inputs | list %}

  {% set cleaned, checks, present = {}, [], [] %}
  {% for name, column in dict(numbers, weight=arguments.weight, row_count=arguments.count).items() if column is not none %}
    {% set argument = 'count' if name == 'row_count' else titles.get(name, name) %}
    {% set sql = evalsql.built_column_sql(report, argument, column, 'number') %}
    {% set is_valid, problem = evalsql.built_number_check(report, argument, column, name, 'given_' ~ name, limit) %}
    {% do inputs.update({'given_' ~ name: sql, name: engine.number.format(sql)}) %}
    {% do cleaned.update({name: 'case when ' ~ is_valid ~ ' then ' ~ name ~ ' end'}) %}
    {% do checks.append((is_valid, problem)) %}
    {% do present.append(name ~ ' is not null') if name not in may_be_missing %}
  {% endfor %}
  {% if arguments.time is not none %}
    {% do inputs.update(given_time=evalsql.built_column_sql(report, 'time', arguments.time, 'time')) %}
    {% do checks.append(('period_start is not null', 'case when period_start is null then ' ~ evalsql.built_message(report,
        evalsql.built_column_title('time', arguments.time), ' holds "{}", which is not a date or a time such as 2024-01-31',
        ['nullif(' ~ (engine.get('time_text') or engine.text).format('given_time') ~ ", '')"]) ~ ' end')) %}
  {% endif %}

  {% set table, where = evalsql.built_table_sql(report.source, engine), evalsql.built_where_sql(report) %}
  {# Reading the source again is cheaper than storing it, unless each reading would give other rows. #}
  {% set is_random = modules.re.search('(?i)\\b(rand|random|uuid)\\s*\\(|\\b(using sample|tablesample|limit)\\b',
      table ~ ' ' ~ where ~ ' ' ~ inputs.values() | join(' ')) %}
  {% set input = evalsql.built_step(report, 'input', table, columns=inputs, where=where,
      reuse='materialize' if is_random else 'inline') %}
  {% set batches, problem = evalsql.built_batched_problems(report, checks) %}
  {% set valid = evalsql.built_step(report, 'valid', input, keep=unchanged, reuse='inline', columns=dict(cleaned, **batches)) %}

  {% set factors = ['weight', 'row_count'] | select('in', cleaned) | list %}
  {{ return(evalsql.built_step(report, 'rows', valid, keep=unchanged + cleaned | list, reuse='inline', columns={
      'problem': problem,
      'copies': 'coalesce(row_count, 1)' if 'row_count' in cleaned else '1',
      'mass': factors | join(' * ') or '1',
      'has_numbers': '(' ~ (present | join(' and ') or '1 = 1') ~ ')',
  })) }}
{% endmacro %}


{# (columns, SQL over them for a row's first problem), from `checks`, each (is valid, the problem). Engines limit the size
   of one expression, so a column takes only a batch of them. A valid row is spared the walk through each message. #}
{% macro built_batched_problems(report, checks) %}
  {% set columns, branches = {}, [] %}
  {% for batch in checks | batch(16) %}
    {% set name = 'problem' if loop.length == 1 else 'problem_' ~ loop.index %}
    {% set first = evalsql.built_first_of(batch | map('last') | list) %}
    {% do columns.update({name: evalsql.built_cases([(batch | map('first') | join('\n                and '), 'null')], first) if batch[1:] else first}) %}
    {% do branches.append((name ~ ' is not null', name)) %}
  {% endfor %}
  {{ return((columns or {'problem': report.engine.text.format('null')}, evalsql.built_cases(branches) if branches[1:] else 'problem')) }}
{% endmacro %}


{% macro built_where_sql(report) %}
  {% set where = report.arguments.where %}
  {% set sql = where if where is none or where is string else where.sql %}
  {% if sql is not none and not (sql is string and sql.strip()) %}
    {% do evalsql.built_refuse('where takes one SQL condition, not ' ~ evalsql.built_shown(where)) %}
  {% endif %}
  {{ return(sql and evalsql.built_bracketed(sql)) }}
{% endmacro %}


{# SQL for (`number` is valid, why it is not), where `number` is `given` read as a double.
   NULL and NaN are neither valid nor a problem: they are missing. The limits keep products of sums from overflowing. #}
{% macro built_number_check(report, argument, column, number, given, limit=none) %}
  {% set engine = report.engine %}
  {% set largest = limit or evalsql.built_double_literal(1.7976931348623157e308, engine) %}
  {% set is_valid, expected = {
      'weight': (engine.is_within.format(number, 0, '1e50'), 'a finite number of at least 0 and at most 1e50'),
      'count': (engine.is_within.format(number, 0, 2 ** 53) ~ ' and ' ~ number ~ ' = ' ~ engine.floor.format(number),
                'a whole number of at least 0 and at most 2^53'),
  }.get(argument, (engine.is_within.format(number, '-' ~ largest, largest), 'a finite number' ~ (' within the limit of ' ~ limit if limit else ''))) %}
  {% set text = engine.text.format(given) %}
  {{ return((is_valid, evalsql.built_cases([
      (is_valid, 'null'),
      ('lower(trim(' ~ text ~ ")) not in ('nan', '-nan')",
       evalsql.built_message(report, evalsql.built_column_title(argument, column), ' holds "{}", which is not ' ~ expected, [text])),
  ]))) }}
{% endmacro %}


{# An aggregate over checked rows: how many rows they stand for. #}
{% macro built_sum_copies(report) %}
  {{ return('count(*)' if report.arguments.count is none else 'sum(copies)') }}
{% endmacro %}


{# An aggregate over checked rows: the weighted sum of a double, or with none the total weight. #}
{% macro built_sum_mass(report, sql=none) %}
  {% if sql is none %}
    {{ return('sum(mass)' if report.is_weighted else 'count(*)') }}
  {% endif %}
  {{ return('sum(mass * (' ~ sql ~ '))' if report.is_weighted else 'sum(' ~ sql ~ ')') }}
{% endmacro %}


{# An aggregate: the sum of `sql` where `condition` holds, as a double that is 0 for no rows. #}
{% macro built_sum_where(report, sql, condition=none) %}
  {% set term = 'case when ' ~ condition ~ ' then ' ~ sql ~ ' end' if condition else sql %}
  {{ return(report.engine.double.format('coalesce(sum(' ~ term ~ '), 0)')) }}
{% endmacro %}
