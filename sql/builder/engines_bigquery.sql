{# A join needs an equality to hash, and the JSON of NULL equals itself. A window cannot be partitioned by a FLOAT64. #}
{% macro bigquery__built_engine() %}
  {% set instant = 'safe_cast({0} as timestamp)' %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('\\', '\\\\'), ('`', '\\`'), ('\n', '\\n'), ('\r', '\\r')],
    'literal_escapes': [('\\', '\\\\'), ("'", "\\'"), ('\n', '\\n'), ('\r', '\\r')],
    'text': 'cast({0} as string)',
    'double': 'cast({0} as float64)',
    'whole': 'cast({0} as int64)',
    'number': 'safe_cast({0} as float64)',
    'is_text': "typeof({0}) = 'STRING'",
    'same': 'to_json_string({0}) = to_json_string({1})',
    'partition': 'to_json_string({0})',
    'utc_time': 'datetime(' ~ instant ~ ')',
    'zoned_time': 'datetime(' ~ instant ~ ", if(cast({0} as string) like '%:%', {zone}, 'UTC'))",
    'hour': 'datetime_trunc({0}, hour)',
    'period': 'date_trunc(date({0}), {unit})',
    'week': 'date_trunc(date({0}), isoweek)',
    'constants': ('select {column} from unnest([', ', ', ']) as {column}'),
    'ranking': 'ranges',
  }) }}
{% endmacro %}
