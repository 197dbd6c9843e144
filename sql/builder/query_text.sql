{# Users' names and values become SQL here and nowhere else. #}

{# SQL passed on purpose, in place of a column or a metric. #}
{% macro built_expr(sql, name=none) %}
  {{ return({'sql': sql, 'name': name}) }}
{% endmacro %}


{# A select passed in place of a table. It ends on its own line, in case its last is a comment. #}
{% macro built_query(sql) %}
  {{ return({'sql': '(\n' ~ (sql | string).strip().rstrip(';') ~ '\n    ) as evalsql_query'}) }}
{% endmacro %}


{% macro built_bracketed(sql) %}
  {% set may_end_in_comment = modules.re.search('--|#|//', sql) %}
  {{ return('(' ~ evalsql.built_engine().user_sql.format(sql) ~ ('\n' if may_end_in_comment else '') ~ ')') }}
{% endmacro %}


{% macro built_escaped(text, escapes) %}
  {% set result = namespace(text=text) %}
  {% for character, escape in escapes %}
    {% set result.text = result.text.replace(character, escape) %}
  {% endfor %}
  {{ return(result.text) }}
{% endmacro %}


{% macro built_literal(value, engine=none) %}
  {% set engine = engine or evalsql.built_engine() %}
  {{ return("'" ~ evalsql.built_escaped(value | string, engine.literal_escapes) ~ "'") }}
{% endmacro %}


{# The exponent makes it a double: engines read a bare 0.7 as a decimal, and some round it differently. #}
{% macro built_double_literal(value, engine) %}
  {% set digits = value | float | string %}
  {{ return(engine.double_literal.format(digits if 'e' in digits else digits ~ 'e0')) }}
{% endmacro %}


{# Exactly this name. #}
{% macro built_quoted(name, engine=none) %}
  {% set engine = engine or evalsql.built_engine() %}
  {{ return(engine.identifier_quote ~ evalsql.built_escaped(name, engine.identifier_escapes) ~ engine.identifier_quote) }}
{% endmacro %}


{# A plain name means what it would unquoted, yet is quoted in case it is reserved. Any other name is exact. #}
{% macro built_identifier(name, engine=none) %}
  {% set engine = engine or evalsql.built_engine() %}
  {% set folds = engine.fold_case and modules.re.match('[A-Za-z_][A-Za-z0-9_]*\\Z', name) %}
  {% set folded = name.upper() if engine.fold_case == 'upper' else name.lower() %}
  {{ return(evalsql.built_quoted(folded if folds else name, engine)) }}
{% endmacro %}


{# What follows `from`, for a dbt relation, a query, or the name of a table or CTE. #}
{% macro built_table_sql(source, engine) %}
  {% if source is string %}
    {% set is_dotted = modules.re.match('[A-Za-z_]\\w*(\\.[A-Za-z_]\\w*)+\\Z', source) %}
    {% set parts = [] %}
    {% for part in (source.split('.') if is_dotted else [source]) %}
      {% do parts.append(evalsql.built_identifier(part, engine)) %}
    {% endfor %}
    {{ return(parts | join('.')) }}
  {% endif %}
  {{ return(source.sql if source.sql is defined else source | string) }}
{% endmacro %}


{# A column argument as SQL. Python's sources know their columns, so they settle the spelling.
   `role` (key, class, number or time) tells a file's reader how the column is used. #}
{% macro built_column_sql(report, argument, column, role, source=none) %}
  {% set source = report.source if source is none else source %}
  {% if column is string and column %}
    {% if source.find_column is defined %}
      {{ return(evalsql.built_quoted(source.find_column(column, role), report.engine)) }}
    {% endif %}
    {{ return(evalsql.built_identifier(column, report.engine)) }}
  {% elif column.sql is string %}
    {{ return(evalsql.built_bracketed(column.sql)) }}
  {% endif %}
  {% do evalsql.built_refuse(argument ~ " takes a column's name or an expr, not " ~ evalsql.built_shown(column)) %}
{% endmacro %}


{# How a message refers to a column argument. #}
{% macro built_column_title(argument, column) %}
  {{ return(argument ~ ' "' ~ (column if column is string else column.name or column.sql) ~ '"') }}
{% endmacro %}


{# Text built by the engine. `wording` is plain text in which each {} stands for the next SQL text in `values`;
   `title` goes before it untouched, since it holds a user's words. #}
{% macro built_message(report, title, wording, values=[]) %}
  {% set parts = [] %}
  {% for words in wording.split('{}') %}
    {% set words = title ~ words if loop.first else words %}
    {% do parts.append(evalsql.built_literal(words, report.engine)) if words %}
    {% do parts.append(values[loop.index0]) if not loop.last %}
  {% endfor %}
  {% set opening, separator, closing = report.engine.concat %}
  {{ return(opening ~ parts | join(separator) ~ closing) }}
{% endmacro %}
