{# A query is a list of named steps and a last select. The rest of this file writes the clauses that depend on the keys. #}

{# Add a select to the report's `with`, and return its name. The prefix keeps it from hiding the user's table, and a number
   tells apart the uses of one macro. A `stored` step is computed once however often it is read, on the engines that can. #}
{% macro step(report, name, select, stored=false) %}
  {% set uses = report.steps | selectattr('name', 'eq', name) | list | length %}
  {% set full_name = 'evalsql_' ~ name ~ ('_' ~ (uses + 1) if uses else '') %}
  {% set is_kept = stored or (report.engine.stores_groups and 'group by ' in select) %}
  {% set hint = report.engine.stored_hint if is_kept else report.engine.unstored_hint %}
  {% do report.steps.append({'name': name, 'sql': full_name ~ ' as ' ~ hint ~ '(' ~ select ~ ')'}) %}
  {{ return(full_name) }}
{% endmacro %}


{% macro with_steps(report, select) %}
  {{ return(evalsql.steps_before(report.engine, report.steps | map(attribute='sql') | list, select.rstrip())) }}
{% endmacro %}


{# Where one `with` may hold only so many steps, the rest go into a subquery. A few more are not worth one. #}
{% macro steps_before(engine, steps, select) %}
  {% set most = engine.steps_at_once %}
  {% if not most or steps | length <= most + 5 %}
    {{ return('with ' ~ steps | join(',\n') ~ select) }}
  {% endif %}
  {% set opening, closing = engine.around_rest %}
  {{ return('with ' ~ steps[:most] | join(',\n') ~ opening ~ ' -- The engine takes only so many steps at once.\n' ~ evalsql.steps_before(engine, steps[most:], select) ~ closing) }}
{% endmacro %}


{# `rows` with a further column for each of {name: formula}. #}
{% macro with_columns(report, name, rows, formulas) %}
  {{ return(evalsql.step(report, name, evalsql.formula_columns(report.engine, rows, formulas))) }}
{% endmacro %}


{% macro formula_columns(engine, rows, formulas) %}
    select *
        {%- for name, formula in formulas.items() %},
        {{ evalsql.laid_out(formula) }} as {{ name }}
        {%- endfor %}
    from {{ rows }}{{ engine.fence }}
{% endmacro %}


{# A step with one column and a row for each SQL value. #}
{% macro constants(report, column, values) %}
  {% set opening, separator, closing = report.engine.constants %}
  {% set rows = evalsql.in_lines(values | map('string') | list, separator.format(column)) %}
  {{ return(evalsql.step(report, column ~ '_values', '\n    ' ~ opening.format(column) ~ rows ~ closing.format(column) ~ '\n')) }}
{% endmacro %}


{# `items` with `separator` between them, on as many lines as they need. #}
{% macro in_lines(items, separator=', ', indent=8) %}
  {% set parts, line = [], namespace(length=0) %}
  {% for item in items %}
    {% set is_full = line.length + item | length > 130 %}
    {% do parts.append(separator.rstrip() ~ '\n' ~ ' ' * indent if is_full else separator) if not loop.first %}
    {% do parts.append(item) %}
    {% set line.length = (0 if is_full else line.length) + item | length + separator | length %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{# `pattern` for each name, which stands in it as {0}. #}
{% macro for_each(pattern, names) %}
  {% set written = [] %}
  {% for name in names %}
    {% do written.append(pattern.format(name)) %}
  {% endfor %}
  {{ return(written) }}
{% endmacro %}


{# Columns that begin a select, each with its comma; they end the line of the word `select`. #}
{% macro leading(columns) %}
  {{ return(' ' ~ evalsql.in_lines(columns) ~ ',' if columns else '') }}
{% endmacro %}


{# Columns that follow the others of a select, on a line of their own. #}
{% macro trailing(columns) %}
  {{ return(',\n        ' ~ evalsql.in_lines(columns) if columns else '') }}
{% endmacro %}


{# 'SQL as name' for each of {name: SQL}. #}
{% macro aliased(columns) %}
  {% set written = [] %}
  {% for name, sql in columns.items() %}
    {% do written.append(sql ~ ' as ' ~ name) %}
  {% endfor %}
  {{ return(written) }}
{% endmacro %}


{% macro summed(names) %}
  {{ return(evalsql.for_each('sum({0}) as {0}', names)) }}
{% endmacro %}


{# The sum of `sql` as a double, which is 0 for no rows. #}
{% macro total(engine, sql) %}
  {{ return(engine.double.format('coalesce(sum(' ~ sql ~ '), 0)')) }}
{% endmacro %}


{% macro group_by(keys) %}
  {{ return('\n    group by ' ~ evalsql.in_lines(keys) if keys else '') }}
{% endmacro %}


{# A key that parts the rows where `column` is NULL from the others. DuckDB groups by small numbers without hashing, but not by a
   boolean, nor by a `case` that may give NULL. #}
{% macro presence(engine, column) %}
  {{ return('case when ' ~ column ~ ' is null then 0 else 1 end' if engine.groups_by_index else column ~ ' is null') }}
{% endmacro %}


{# A window's `over (...)`. Each term of `order` has its direction, as DuckDB's default is a setting. #}
{% macro over(engine, keys, order=none, frame=none) %}
  {% set partition = 'partition by ' ~ evalsql.in_lines(evalsql.for_each(engine.partition, keys), indent=12) if keys else none %}
  {% set clauses = [partition, order and 'order by ' ~ order, frame] | select | list %}
  {{ return('over (' ~ evalsql.in_lines(clauses, ' ', indent=12) ~ ')') }}
{% endmacro %}


{# ({name: what to write after a function}, the `window` clause) for {name: its `over`}. MySQL makes a pass over all rows for each
   `over (...)`, even if two are alike, but one for all functions that name the same window. #}
{% macro shared_windows(engine, windows) %}
  {% if not engine.names_windows %}
    {{ return((windows, '')) }}
  {% endif %}
  {% set uses, definitions = {}, [] %}
  {% for name, window in windows.items() %}
    {% do uses.update({name: 'over by_' ~ name}) %}
    {% do definitions.append('by_' ~ name ~ ' as ' ~ window[5:]) %}
  {% endfor %}
  {{ return((uses, '\n    window ' ~ definitions | join(',\n        '))) }}
{% endmacro %}


{% macro earlier_rows() %}
  {{ return('rows between unbounded preceding and 1 preceding') }}
{% endmacro %}


{# A join's condition, in which NULL keys match each other. #}
{% macro same_keys(engine, left, right, keys) %}
  {% set matches = [] %}
  {% for key in keys %}
    {% do matches.append(engine.same.format(left ~ '.' ~ key, right ~ '.' ~ key)) %}
  {% endfor %}
  {{ return(matches | join('\n        and ') or '1 = 1') }}
{% endmacro %}


{# The first of some SQL values that is not NULL. #}
{% macro first_of(values) %}
  {{ return(values[0] if values | length == 1 else 'coalesce(\n            ' ~ values | join(',\n            ') ~ ')') }}
{% endmacro %}


{# `value`, or the bound that it passes. A bound is SQL, or none; NULL stays NULL. #}
{% macro clipped(value, low, high) %}
  {% set branches = [] %}
  {% for sign, bound in [('<', low), ('>', high)] if bound is not none %}
    {% do branches.append('when ' ~ value ~ ' ' ~ sign ~ ' ' ~ bound ~ ' then ' ~ bound) %}
  {% endfor %}
  {{ return('case ' ~ evalsql.in_lines(branches + ['else ' ~ value], ' ', indent=12) ~ ' end' if branches else value) }}
{% endmacro %}


{# The same for a value that is there. On DuckDB a `case` is several times quicker, but it repeats the value. #}
{% macro within(engine, value, low, high) %}
  {% if engine.ranking == 'cells' and modules.re.fullmatch('\\w+', value) %}
    {{ return(evalsql.clipped(value, low, high)) }}
  {% endif %}
  {{ return(engine.least.format(engine.greatest.format(value ~ ', ' ~ low) ~ ', ' ~ high)) }}
{% endmacro %}


{# Two doubles multiplied. Some engines fail where the result would round to zero. #}
{% macro multiplied(engine, one, other) %}
  {{ return(engine.flush.format(one) ~ ' * ' ~ engine.flush.format(other)) }}
{% endmacro %}


{# Many terms as one expression, nested because engines limit both a function's arguments and an expression's depth. #}
{% macro in_batches(terms, separator=' + ', pattern='({0})') %}
  {% set batches = [] %}
  {% for batch in terms | batch(32) %}
    {% do batches.append(pattern.format(evalsql.in_lines(batch, separator, indent=12)) if batch | length > 1 else batch[0]) %}
  {% endfor %}
  {{ return(batches[0] if batches | length == 1 else evalsql.in_batches(batches, separator, pattern)) }}
{% endmacro %}
