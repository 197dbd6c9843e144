{# The current engine's SQL: the standard patterns below, overlaid with what its own file says differently.
   A project adds an engine by defining `ADAPTER__engine` and listing itself in dbt's `dispatch` search order. #}
{% macro built_engine() %}
  {% set engine = evalsql.built_standard_engine() %}
  {% do engine.update(adapter.dispatch('built_engine', 'evalsql')()) %}
  {{ return(engine) }}
{% endmacro %}


{% macro built_dialects() %}
  {{ return(['bigquery', 'clickhouse', 'databricks', 'duckdb', 'mariadb', 'mysql', 'postgres', 'redshift', 'snowflake',
             'spark', 'sqlite', 'trino']) }}
{% endmacro %}


{% macro default__built_engine() %}
  {% do evalsql.built_refuse('unknown dialect "' ~ target.type ~ '"; the known ones are ' ~ evalsql.built_dialects() | join(', ')) %}
{% endmacro %}


{# Patterns are filled with str.format, so a literal brace is doubled. Where text is not enough, a pattern is
   {'format': a macro}. docs/engines.md says what each must do. #}
{% macro built_standard_engine() %}
  {{ return({
    'identifier_quote': '"',
    'identifier_escapes': [('"', '""')],
    'fold_case': none,
    'literal_escapes': [("'", "''")],
    'user_sql': '{0}',
    'concat': ('', ' || ', ''),

    'text': 'cast({0} as varchar)',
    'double': 'cast({0} as double)',
    'whole': 'cast({0} as bigint)',
    'double_literal': '{0}',
    'floor': 'floor({0})',
    'greatest': 'greatest({0})',
    'flush': '{0}',
    'clip': 'case when {0} < {1} then {1} when {0} > {2} then {2} else {0} end',

    'number': 'try_cast({0} as double)',
    'is_within': '{0} between {1} and {2}',
    'class_number': none,
    'is_text': "typeof({0}) like '%char%'",
    'is_whole': none,
    'is_nan': none,
    'exact': none,
    'in_byte_order': '{0}',
    'same': '{0} is not distinct from {1}',
    'partition': '{0}',

    'time_text': none,
    'utc_time': 'try_cast({0} as timestamp)',
    'zoned_time': none,
    'hour': "date_trunc('hour', {0})",
    'period': "cast(date_trunc('{unit}', {0}) as date)",

    'fail': 'case when {0} is not null then error({1}) else 1 end = 1',
    'unnest': none,
    'constants': ('select column1 as {column} from (values (', '), (', ')) as constants'),

    'inline_hint': '',
    'materialize_hint': '',
    'after_window': none,
    'aliases_shadow_columns': false,
    'ranking': 'window',
  }) }}
{% endmacro %}
