{# Values are made nullable, because an empty sum or an unmatched join otherwise gives 0.
   A DateTime is an instant, whichever zone it is shown in. Text is read as UTC unless it names an offset. #}
{% macro clickhouse__engine() %}
  {% set text = 'cast({0} as Nullable(String))' %}
  {% set is_text = "match(toTypeName({0}), 'String|Enum')" %}
  {% set utc_time -%}
        case
            when match(toTypeName({0}), 'DateTime') then cast({0} as Nullable(DateTime64(6, 'UTC')))
            when {{ text }} like '____-__-__%' then parseDateTime64BestEffortOrNull({{ text }}, 6, 'UTC')
        end
  {%- endset %}
  {% set number = 'if(' ~ is_text ~ ', toFloat64OrNull(trim(toString({0}))),\n            cast({0} as Nullable(Float64)))' %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('\\', '\\\\'), ('`', '\\`')],
    'literal_escapes': [('\\', '\\\\'), ("'", "\\'")],
    'text': text,
    'plain_text': 'toString({0})',
    'matches': "match({0}, '{1}')",
    'double': 'cast({0} as Nullable(Float64))',
    'whole': "accurateCastOrNull({0}, 'Int64')",
    'number': number,
    'present_number': 'ifNotFinite(' ~ number ~ ', null)',
    'text_number': 'toFloat64OrNull(trim({0}))',
    'class_number': "accurateCastOrNull({0}, 'Float64')",
    'is_text': is_text,
    'utc_time': utc_time,
    'zoned_time': "toDateTime64(toString({0}, {1}), 6, 'UTC')",
    'period': "cast(date_trunc('{1}', {0}) as Nullable(Date32))",
    'fail': "toInt8(assumeNotNull(case when {0} then {1} else '1' end)) = 1",
    'constants': ('select toNullable(arrayJoin([', ', ', '])) as {0}'),
    'aliases_shadow_columns': true,
    'ranking': 'arrays',
  }) }}
{% endmacro %}
