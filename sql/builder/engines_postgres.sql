{# Arrays compare NULLs as equal and, unlike `is not distinct from`, can be hashed for a join.
   The server would guess at a date like 01/02/2024, so text must start with the year. A product that underflows is an error. #}
{% macro postgres__built_engine() %}
  {% set is_text = "pg_typeof({0}) not in ('float8', 'int4', 'float4', 'int8', 'int2', 'numeric', 'bool')" %}
  {% set naive = "cast({0} as timestamp) at time zone 'UTC'" %}
  {% set instant = evalsql.built_cases([
      ("pg_typeof({0}) in ('timestamp', 'date')", naive),
      ("pg_typeof({0}) = 'timestamptz'::regtype or cast({0} as text) ~ '^[0-9]{{4}}-.*:.*[-+A-Z]'", 'cast({0} as timestamptz)'),
      ("cast({0} as text) ~ '^[0-9]{{4}}-'", naive)]) %}
  {{ return({
    'fold_case': 'lower',
    'text': 'cast({0} as text)',
    'double': 'cast({0} as double precision)',
    'double_literal': 'cast({0} as double precision)',
    'flush': 'case when abs({0}) < 1e-140 then 0 else {0} end',
    'number': "case when not (" ~ is_text ~ ") or cast({0} as text) ~ '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'"
        ~ " then cast({0} as double precision) end",
    'is_text': is_text,
    'in_byte_order': '{0} collate "C"',
    'same': 'array[{0}] = array[{1}]',
    'utc_time': "(" ~ instant ~ " at time zone 'UTC')",
    'zoned_time': "(" ~ instant ~ " at time zone case when cast({0} as text) like '%:%' then {zone} else 'UTC' end)",
    'fail': "cast(case when {0} is not null then {1} else '1' end as integer) = 1",
    'unnest': 'unnest(array[{0}])',
    'constants': ('select unnest(array[', ', ', ']) as {column}'),
    'inline_hint': 'not materialized ',
    'materialize_hint': 'materialized ',
  }) }}
{% endmacro %}
