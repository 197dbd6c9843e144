{# Values are made nullable, because an empty sum or an unmatched join otherwise gives 0.
   A DateTime is an instant, whichever zone it is shown in. Text is read as UTC unless it names an offset. #}
{% macro clickhouse__built_engine() %}
  {% set text = 'cast({0} as Nullable(String))' %}
  {% set is_text = "match(toTypeName({0}), 'String|Enum')" %}
  {% set instant = "case when match(toTypeName({0}), 'DateTime') then cast({0} as Nullable(DateTime64(6, 'UTC')))"
      ~ " when " ~ text ~ " like '____-__-__%' then parseDateTime64BestEffortOrNull(" ~ text ~ ", 6, 'UTC') end" %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('\\', '\\\\'), ('`', '\\`')],
    'literal_escapes': [('\\', '\\\\'), ("'", "\\'")],
    'text': text,
    'double': 'cast({0} as Nullable(Float64))',
    'whole': 'cast({0} as Nullable(Int64))',
    'number': 'if(' ~ is_text ~ ', toFloat64OrNull(trim(' ~ text ~ ')), cast({0} as Nullable(Float64)))',
    'is_text': is_text,
    'utc_time': instant,
    'zoned_time': "case when " ~ text ~ " like '%:%' then toDateTime64(toString(" ~ instant ~ ", {zone}), 6, 'UTC') else " ~ instant ~ " end",
    'fail': "toInt8(assumeNotNull(case when {0} is not null then {1} else '1' end)) = 1",
    'constants': ('select arrayJoin([', ', ', ']) as {column}'),
    'aliases_shadow_columns': true,
    'period': "cast(date_trunc('{unit}', {0}) as Nullable(Date32))",
  }) }}
{% endmacro %}
