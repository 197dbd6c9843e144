{# `typeof` is folded while the query is planned, so a branch for another type costs nothing.
   So is a comparison or an `isnan` that a Parquet file's statistics settle, and those leave NaN out; `isfinite` is not.
   DuckDB may answer a window by computing its input twice, which for a grouped step is a second reading of the source. #}
{% macro duckdb__engine() %}
  {% set is_text = "regexp_matches(typeof({0}), '^(VARCHAR|ENUM)')" %}
  {% set present_number = "case when typeof({0}) like '%INT' or isfinite(try_cast({0} as double)) then try_cast({0} as double) end" %}
  {% set truth = 'coalesce(try_cast({0} as double), try_cast({0} as bool)::int)' %}
  {% set utc_time -%}
        case
            when typeof({0}) = 'TIMESTAMP WITH TIME ZONE' then make_timestamp(epoch_us(try_cast({0} as timestamptz)))
            when not {{ is_text }} then try_cast({0} as timestamp)
            when not regexp_matches(cast({0} as varchar), '^ *\d\d\d\d\D') then null
            when regexp_matches(cast({0} as varchar), ':.*[-+A-Z]') then make_timestamp(epoch_us(try_cast({0} as timestamptz)))
            else try_cast({0} as timestamp)
        end
  {%- endset %}
  {# `timezone` writes the date in the session's calendar, so only the time of day and the weekday are taken from it. #}
  {% set instant = 'to_timestamp(floor(epoch({0})))' %}
  {% set clock = 'cast(timezone({1}, ' ~ instant ~ ') as time)' %}
  {% set zoned_time -%}
        {{ clock }} + cast({0} as date) + to_days(case
            when day(timezone({1}, {{ instant }})) = day(timezone('UTC', {{ instant }})) then 0
            when {{ clock }} < cast({0} as time) then 1
            else -1
        end)
  {%- endset %}
  {{ return({
    'text': '(cast({0} as varchar) collate "C")',
    'plain_text': 'cast({0} as varchar)',
    'matches': "regexp_matches({0}, '{1}')",
    'is_within': '(isfinite({0}) and {0} between {1} and {2})',
    'class_number': present_number,
    'present_number': present_number,
    'truth_tests': (truth ~ ' = 0', truth ~ ' = 1'),
    'is_text': is_text,
    'is_nan': "(typeof({0}) in ('FLOAT', 'DOUBLE') and not (isfinite(try_cast({0} as double)) or isinf(try_cast({0} as double))))",
    'exact': 'case when ' ~ is_text ~ ' then hash(encode(cast({0} as varchar))) else 0 end',
    'keys_need_exact': true,
    'has_clock': "starts_with(typeof({0}), 'TIMESTAMP') or cast({0} as varchar) like '%:%'",
    'utc_time': utc_time,
    'zoned_time': zoned_time,
    'unnest': 'unnest([{0}])',
    'constants': ('select unnest([', ', ', ']) as {0}'),
    'stored_hint': 'materialized ',
    'unstored_hint': 'not materialized ',
    'stores_groups': true,
    'ranking': 'cells',
  }) }}
{% endmacro %}
