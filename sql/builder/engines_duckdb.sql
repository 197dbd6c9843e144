{# `typeof` is folded while the query is planned, so a branch for another type costs nothing.
   So is a comparison that a Parquet file's statistics settle, and those leave NaN out: it needs a test of its own. #}
{% macro duckdb__built_engine() %}
  {% set utc_time = "case when typeof({0}) in ('VARCHAR', 'TIMESTAMP WITH TIME ZONE')"
      ~ " and (typeof({0}) <> 'VARCHAR' or regexp_matches(cast({0} as varchar), ':.*[-+A-Z]'))"
      ~ " then make_timestamp(epoch_us(try_cast({0} as timestamptz))) else try_cast({0} as timestamp) end" %}
  {% set is_nan = 'isnan(try_cast({0} as double))' %}
  {{ return({
    'class_number': "case when typeof({0}) not in ('FLOAT', 'DOUBLE') or not " ~ is_nan ~ " then try_cast({0} as double) end",
    'is_within': '(isfinite({0}) and {0} between {1} and {2})',
    'is_text': "regexp_matches(typeof({0}), '^(VARCHAR|ENUM)')",
    'is_whole': "regexp_matches(typeof({0}), '^(BOOLEAN|U?(TINY|SMALL|BIG)INT|U?INTEGER)$')",
    'is_nan': is_nan,
    'utc_time': utc_time,
    'zoned_time': "case when typeof({0}) = 'DATE' or (typeof({0}) = 'VARCHAR' and cast({0} as varchar) not like '%:%')"
        ~ " then try_cast({0} as timestamp) else timezone({zone}, timezone('UTC', " ~ utc_time ~ ")) end",
    'unnest': 'unnest([{0}])',
    'constants': ('select unnest([', ', ', ']) as {column}'),
    'inline_hint': 'not materialized ',
    'materialize_hint': 'materialized ',
    'ranking': 'stream',
  }) }}
{% endmacro %}
