{# The try_ conversions take only text. Snowflake would guess at a date like 01/02/2024, so text must start with the year.
   A literal with an exponent is still a fixed-point number, and a week's first day is a setting of the session. #}
{% macro snowflake__built_engine() %}
  {% set is_text = 'is_varchar(to_variant({0}))' %}
  {% set text = 'cast({0} as varchar)' %}
  {% set time = 'case when not ' ~ is_text ~ ' or ' ~ text ~ " like '____-__-__%' then {0} end" %}
  {% set utc_time = "case when typeof(to_variant({0})) in ('TIMESTAMP_TZ', 'TIMESTAMP_LTZ') or (" ~ is_text ~ ' and ' ~ text ~ " rlike '.*:.*[-+Z].*')"
      ~ " then cast(convert_timezone('UTC', cast(" ~ time ~ ' as timestamp_tz)) as timestamp_ntz) else cast(' ~ time ~ ' as timestamp_ntz) end' %}
  {{ return({
    'fold_case': 'upper',
    'literal_escapes': [('\\', '\\\\'), ("'", "''")],
    'double_literal': "cast('{0}' as double)",
    'number': 'cast(case when not ' ~ is_text ~ ' or try_to_double(' ~ text ~ ') is not null then {0} end as double)',
    'is_text': is_text,
    'utc_time': utc_time,
    'zoned_time': "convert_timezone('UTC', iff(" ~ text ~ " like '%:%', {zone}, 'UTC'), " ~ utc_time ~ ')',
    'week': 'dateadd(day, 1 - dayofweekiso({0}), cast({0} as date))',
    'fail': "cast(case when {0} is not null then {1} else '1' end as integer) = 1",
  }) }}
{% endmacro %}
