{# Write the query that ends in the step `last`. Going backwards, a step is written if a written one names it, and a
   column if a step that reads it, or its own `order by`, mentions its name. #}
{% macro built_assemble(report, last) %}
  {% set mentions = {} %}
  {% set written = [] %}
  {% for name, step in report.steps.items() | list | reverse if name == last or name in mentions %}
    {% set columns, sorted_by = {}, evalsql.built_words(dict(step.get('clauses', [])).get('order by') or '') %}
    {% for column, sql in step.columns.items() if name == last or column.strip('"`').lower() in mentions[name] or column in sorted_by %}
      {% do columns.update({column: sql}) %}
    {% endfor %}
    {% set columns = columns or dict((step.columns.items() | list)[:1]) %}
    {% set inputs = columns.values() | join(' ') ~ ' ' ~ step.get('union', []) | join(' ')
        ~ ' ' ~ step.get('clauses', []) | map('last') | select | join(' ') %}
    {% set words = evalsql.built_words(inputs) %}
    {% for earlier in report.steps if earlier in words %}
      {% do mentions.setdefault(earlier, {}).update(words) %}
    {% endfor %}
    {% do written.insert(0, (name, step, evalsql.built_step_sql(report, step, columns, words))) %}
  {% endfor %}

  {% set named = [] %}
  {% for name, step, sql in written[:-1] %}
    {% set hint = report.engine[step.reuse ~ '_hint'] if step.get('reuse') else '' %}
    {% set note = '    -- ' ~ step.note ~ '\n' if step.get('note') else '' %}
    {% do named.append(name ~ ' as ' ~ hint ~ '(\n' ~ note ~ '    ' ~ sql ~ '\n)') %}
  {% endfor %}
  {{ return('with ' ~ named | join(',\n\n') ~ '\n\n    ' ~ written[-1][2]) }}
{% endmacro %}


{# The words of some SQL in lower case, as the keys of a dict. #}
{% macro built_words(sql) %}
  {{ return({}.fromkeys(modules.re.findall('\\w+', sql.lower()))) }}
{% endmacro %}


{# Users' text may span lines, so nothing here re-indents what it is given. #}
{% macro built_step_sql(report, step, columns, words) %}
  {% if 'sql' in step %}
    {{ return(step.sql) }}
  {% elif 'union' in step %}
    {% set select = 'select ' ~ columns | join(', ') ~ ' from ' %}
    {{ return(select ~ step.union | join('\n    union all\n    ' ~ select)) }}
  {% endif %}

  {% set lines, renamed = [], [] %}
  {% for column, sql in columns.items() %}
    {% set is_shadowing = report.engine.aliases_shadow_columns and column != sql and column.strip('`').lower() in words %}
    {% set alias = 'evalsql_column_' ~ loop.index if is_shadowing else column %}
    {% do lines.append(sql if alias == sql else sql ~ ' as ' ~ alias) %}
    {% do renamed.append(alias ~ ' as ' ~ column if is_shadowing else column) %}
  {% endfor %}
  {% set text = ['select\n        ' ~ lines | join(',\n        ')] %}
  {% for keyword, sql in step.clauses if sql %}
    {% do text.append(keyword ~ ' ' ~ sql) %}
  {% endfor %}

  {% if report.engine.after_window and ' over (' in lines | join %}
    {% do text.append(report.engine.after_window.format((['null'] * lines | length) | join(', '))) %}
  {% endif %}

  {# Where an alias would hide the column that it is computed from, it is given in an outer select. #}
  {% if renamed != columns | list %}
    {{ return('select ' ~ renamed | join(', ') ~ ' from (\n    ' ~ text | join('\n    ') ~ '\n    )') }}
  {% endif %}
  {{ return(text | join('\n    ')) }}
{% endmacro %}
