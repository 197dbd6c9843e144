{# A boolean cannot be cast to text, but it can to SUPER; with a time it is the other way round.
   A timestamp with a zone is cast to text with its offset, so all times take the same way through text. #}
{% macro redshift__built_engine() %}
  {% set is_text = 'is_varchar(cast({0} as super))' %}
  {% set time_text = 'cast({0} as varchar)' %}
  {% set utc_time = evalsql.built_cases([
      (time_text ~ " not like '____-__-__%'", 'null'),
      (time_text ~ " ~ ':.*[-+A-Z]'", "timezone('UTC', try_cast(" ~ time_text ~ ' as timestamptz))'),
  ], 'try_cast(' ~ time_text ~ ' as timestamp)') %}
  {{ return({
    'fold_case': 'lower',
    'literal_escapes': [('\\', '\\\\'), ("'", "''")],
    'text': 'case when ' ~ is_text ~ " then cast(cast({0} as super) as varchar(max)) else nullif(json_serialize(cast({0} as super)), 'null') end",
    'time_text': time_text,
    'double': 'cast({0} as double precision)',
    'double_literal': "cast('{0}' as double precision)",
    'flush': evalsql.postgres__built_engine().flush,
    'number': 'try_cast({0} as double precision)',
    'is_text': is_text,
    'same': '({0} = {1} or ({0} is null and {1} is null))',
    'utc_time': utc_time,
    'zoned_time': "case when " ~ time_text ~ " like '%:%' then convert_timezone('UTC', {zone}, " ~ utc_time ~ ') else ' ~ utc_time ~ ' end',
    'fail': "cast(case when {0} is not null then {1} else '1' end as integer) = 1",
    'constants': ('select ', ' as {column} union all select ', ' as {column}'),
  }) }}
{% endmacro %}
