{# A query is a list of named steps. Stages declare every column that a later step might want; `assemble` writes
   only the steps and columns that the result really uses. #}

{# Add a step and return its name.
     source    what follows `from`: another step's name, or a join
     keep      columns passed on unchanged, plain or as `step.column`
     columns   {name: SQL}
     group_by  columns of the source; they are kept too
     reuse     for a step read more than once: 'inline' to compute it again, 'materialize' to store it #}
{% macro built_step(report, name, source, keep=[], columns={}, where=none, group_by=[], order_by=none,
              limit=none, note=none, reuse=none) %}
  {% set selected = {} %}
  {% for column in group_by + keep %}
    {% do selected.update({column.split('.')[-1]: column}) %}
  {% endfor %}
  {% do selected.update(columns) %}
  {% set clauses = [
      ('from', source), ('where', where), ('group by', group_by | join(', ')), ('order by', order_by), ('limit', limit)] %}
  {{ return(evalsql.built_add_step(report, name, {'columns': selected, 'clauses': clauses, 'note': note, 'reuse': reuse})) }}
{% endmacro %}


{# The rows of several steps, which all have the first one's columns. #}
{% macro built_union(report, name, steps, note=none, reuse=none) %}
  {% set columns = evalsql.built_columns_of(report, steps[0]) %}
  {% set selected = {} %}
  {% for column in columns %}
    {% do selected.update({column: column}) %}
  {% endfor %}
  {{ return(evalsql.built_add_step(report, name, {'columns': selected, 'union': steps, 'note': note, 'reuse': reuse})) }}
{% endmacro %}


{# A step with one column and a row for each SQL value. #}
{% macro built_constants(report, name, column, values) %}
  {% set opening, separator, closing = report.engine.constants %}
  {% set sql = opening.format(column=column) ~ values | join(separator.format(column=column)) ~ closing.format(column=column) %}
  {{ return(evalsql.built_add_step(report, name, {'columns': {column: column}, 'sql': sql})) }}
{% endmacro %}


{# The prefix keeps a step from hiding the user's table; a number tells apart the steps of a stage used twice. #}
{% macro built_add_step(report, name, step) %}
  {% do report.step_names.append(name) %}
  {% set uses = report.step_names.count(name) %}
  {% set full_name = 'evalsql_' ~ name ~ ('_' ~ uses if uses > 1 else '') %}
  {% do report.steps.update({full_name: step}) %}
  {{ return(full_name) }}
{% endmacro %}


{% macro built_columns_of(report, step, without=[]) %}
  {{ return(report.steps[step].columns | reject('in', without) | list) }}
{% endmacro %}


{% macro built_qualified(step, columns) %}
  {% set result = [] %}
  {% for column in columns %}
    {% do result.append(step ~ '.' ~ column) %}
  {% endfor %}
  {{ return(result) }}
{% endmacro %}


{# A join to append to a step's source, in which NULL keys match each other. `also` is a further
   condition. With neither, `right` has one row. #}
{% macro built_join_on(report, left, right, keys, kind='inner', also=none) %}
  {% set matches = [] %}
  {% for key in keys %}
    {% do matches.append(report.engine.same.format(left ~ '.' ~ key, right ~ '.' ~ key)) %}
  {% endfor %}
  {% do matches.append(also) if also %}
  {% if not matches %}
    {{ return('\n    cross join ' ~ right) }}
  {% endif %}
  {{ return('\n    ' ~ kind ~ ' join ' ~ right ~ '\n        on ' ~ matches | join('\n        and ')) }}
{% endmacro %}


{# Every column of `groups`, beside those of each step in `parts`, which have at most a row for each group. #}
{% macro built_side_by_side(report, name, groups, parts, keys) %}
  {% if not parts %}
    {{ return(groups) }}
  {% endif %}
  {% set keep = evalsql.built_qualified(groups, evalsql.built_columns_of(report, groups)) %}
  {% set joins = [] %}
  {% for part in parts %}
    {% do keep.extend(evalsql.built_qualified(part, evalsql.built_columns_of(report, part, without=keys))) %}
    {% do joins.append(evalsql.built_join_on(report, groups, part, keys, 'left')) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, name, groups ~ joins | join, keep=keep)) }}
{% endmacro %}


{# A window's `over (...)`. #}
{% macro built_over(keys, order=none) %}
  {% set pattern, parts = keys and evalsql.built_engine().partition, [] %}
  {% for key in keys %}
    {% do parts.append(pattern.format(key)) %}
  {% endfor %}
  {% set clauses = ['partition by ' ~ parts | join(', ') if keys, order] %}
  {{ return(' over (' ~ clauses | select | join(' ') ~ ')') }}
{% endmacro %}


{# A `case` with a line for each (condition, result). #}
{% macro built_cases(branches, otherwise=none) %}
  {% set lines = [] %}
  {% for condition, result in branches %}
    {% do lines.append('when ' ~ condition ~ ' then ' ~ result) %}
  {% endfor %}
  {% do lines.append('else ' ~ otherwise) if otherwise is not none %}
  {{ return('case\n            ' ~ lines | join('\n            ') ~ '\n        end') }}
{% endmacro %}


{# The first of some SQL values that is not NULL. #}
{% macro built_first_of(values) %}
  {{ return(values[0] if values | length == 1 else 'coalesce(' ~ values | join(', ') ~ ')') }}
{% endmacro %}
