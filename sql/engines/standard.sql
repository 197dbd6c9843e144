{# The current engine's SQL: the standard patterns below, overlaid with what its own file says differently.
   A project adds an engine by defining `ADAPTER__engine` and listing itself in dbt's `dispatch` search order. #}
{% macro engine() %}
  {% set engine = evalsql.standard_engine() %}
  {% do engine.update(adapter.dispatch('engine', 'evalsql')()) %}
  {% do engine.update(plain_text=engine.plain_text or engine.text, number_text=engine.number_text or engine.text) %}
  {% do engine.update(item_text=engine.item_text or engine.text.format('each_item')) %}
  {{ return(engine) }}
{% endmacro %}


{% macro dialects() %}
  {{ return(['athena', 'bigquery', 'clickhouse', 'databricks', 'duckdb', 'glue', 'mariadb', 'mysql', 'postgres',
             'redshift', 'snowflake', 'spark', 'sqlite', 'trino']) }}
{% endmacro %}


{% macro default__engine() %}
  {% do evalsql.refuse('unknown dialect "' ~ target.type ~ '"; the known ones are ' ~ evalsql.dialects() | join(', ')) %}
{% endmacro %}


{# docs/engines.md says what each pattern must do. They are filled with str.format, whose escape for a brace dbt 2 lacks,
   so they hold none. Where text is not enough, a pattern is {'format': a macro}. #}
{% macro standard_engine() %}
  {{ return({
    'identifier_quote': '"',
    'identifier_escapes': [('"', '""')],
    'fold_case': none,
    'literal_escapes': [("'", "''")],
    'backslash': none,
    'user_sql': '{0}',
    'concat': ('', ' || ', ''),
    'substring': 'substr',

    'text': 'cast({0} as varchar)',
    'plain_text': none,
    'number_text': none,
    'matches': "regexp_like({0}, '{1}')",
    'text_literal': '{0}',
    'double': 'cast({0} as double)',
    'whole': 'cast({0} as bigint)',
    'double_literal': '{0}',
    'greatest': 'greatest({0})',
    'least': 'least({0})',
    'flush': '{0}',
    'square': '{0} * {0}',

    'number': 'try_cast({0} as double)',
    'text_number': 'try_cast({0} as double)',
    'is_within': '{0} between {1} and {2}',
    'number_within': none,
    'present_number': none,
    'class_number': none,
    'truth_tests': none,
    'is_text': "typeof({0}) like '%char%'",
    'is_nan': none,
    'exact': none,
    'keys_need_exact': false,
    'same': '{0} is not distinct from {1}',
    'before_join': '',
    'outer_join': 'left join',
    'slice_id': none,
    'names_windows': false,
    'partition': '{0}',

    'time_text': none,
    'has_clock': none,
    'utc_time': 'try_cast({0} as timestamp)',
    'zoned_time': none,
    'hour': "date_trunc('hour', {0})",
    'period': "cast(date_trunc('{1}', {0}) as date)",

    'fail': 'case when {0} then error({1}) else 1 end = 1',
    'unnest': none,
    'constants': ('select column1 as {0} from (values (', '), (', ')) as constants'),

    'stored_list': '{0}',
    'number_list': 'cast({0} as array(double))',
    'text_list': 'cast({0} as array(varchar))',
    'reads_json_lists': false,
    'is_list': none,
    'no_list': 'null',
    'list_size': 'cardinality({0})',
    'over_items': '(select {2}({1})\n            from unnest({0}) with ordinality as items (each_item, each_place))',
    'over_numbers': none,
    'item_at': none,
    'place_of': none,
    'sum_of_items': none,
    'each_item': '{0} as listing\n    cross join unnest(coalesce({1}, array[]) || array[{2}])\n        with ordinality as items (each_item, each_place)',
    'item_number': 'each_item',
    'item_text': none,
    'item_place': 'each_place',
    'row_id': 'row_number() over ()',

    'groups_by_index': false,
    'groups_each_combination': false,
    'quantile_list': none,
    'place_among': none,
    'joins_labels': false,
    'compares_lists': false,
    'streams_windows': false,
    'broadcast_hint': '',
    'steps_at_once': none,
    'around_rest': (',\nevalsql_rest as (', '\n)\nselect * from evalsql_rest'),
    'stored_hint': '',
    'unstored_hint': '',
    'stores_groups': false,
    'sorts_for_text_aggregates': false,
    'source_fence': '',
    'fence': '',
    'aliases_shadow_columns': false,
    'has_range_frames': true,
    'hashes_joins': true,
    'compiles_formulas': false,
    'ranking': 'window',
  }) }}
{% endmacro %}


{# The texts that are numbers, for the engines whose casts take others too or fail on them. #}
{% macro numeral_pattern() %}
  {{ return("'^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'") }}
{% endmacro %}
