{# A cast spells 0.7 as 7.0E-1, and rounds a time to the millisecond, which can be the next day.
   In `same`, the equality of texts gives the join something to hash. #}
{% macro trino__built_engine() %}
  {% set time_text = "regexp_replace(cast({0} as varchar), '^([-0-9]+)T', '$1 ')" %}
  {% set instant = evalsql.built_cases([
      ("typeof({0}) like '%with time zone'", 'cast({0} as timestamp(9) with time zone)'),
      ("typeof({0}) not like '%char%'", "with_timezone(cast({0} as timestamp(9)), 'UTC')"),
      ('regexp_like(' ~ time_text ~ ", ':.*[-+A-Z]')", 'try_cast(' ~ time_text ~ ' as timestamp(9) with time zone)'),
  ], 'with_timezone(try_cast(' ~ time_text ~ " as timestamp(9)), 'UTC')") %}
  {{ return({
    'text': "if(typeof({0}) in ('double', 'real') and {0} is not null, format('%s', {0}), cast({0} as varchar))",
    'same': "coalesce(cast({0} as varchar), '') = coalesce(cast({1} as varchar), '') and {0} is not distinct from {1}",
    'utc_time': 'cast(at_timezone(' ~ instant ~ ", 'UTC') as timestamp(9))",
    'zoned_time': 'cast(at_timezone(' ~ instant ~ ", if(cast({0} as varchar) like '%:%', {zone}, 'UTC')) as timestamp(9))",
    'hour': "cast(date_trunc('hour', {0}) as timestamp(3))",
    'fail': 'case when {0} is not null then cast(fail({1}) as integer) else 1 end = 1',
    'constants': ('select {column} from (values ', ', ', ') as constants ({column})'),
    'ranking': 'ranges',
  }) }}
{% endmacro %}
