{# The default collations merge 'a', 'A' and 'a ', so text is compared and grouped by its bytes. A cast reads any text as
   a number or a time, so a pattern goes first. Only numbers and times have a coercibility of 5 or more.
   Adding 0 turns -0 into 0, which MySQL would group apart. #}
{% macro mariadb__built_engine() %}
  {% set is_text = 'coercibility({0}) < 5' %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('`', '``')],
    'literal_escapes': [('\\', '\\\\'), ("'", "''")],
    'concat': ('concat(', ', ', ')'),
    'text': '(convert({0} using utf8mb4) collate utf8mb4_nopad_bin)',
    'whole': 'cast({0} as signed)',
    'number': "case when not " ~ is_text ~ " or convert({0} using utf8mb4) regexp '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'"
        ~ " then cast({0} as double) + 0 end",
    'is_text': is_text,
    'is_nan': 'false',
    'exact': 'cast({0} as binary)',
    'same': '{0} <=> {1}',
    'utc_time': evalsql.built_mariadb_local_time("'+00:00'"),
    'zoned_time': evalsql.built_mariadb_local_time('{zone}'),
    'hour': "cast(date_format({0}, '%Y-%m-%d %H:00:00') as datetime)",
    'day': 'date({0})',
    'week': 'from_days((to_days({0}) - 2) div 7 * 7 + 2)',
    'month': "cast(date_format({0}, '%Y-%m-01') as date)",
    'quarter': 'date_add(makedate(year({0}), 1), interval quarter({0}) - 1 quarter)',
    'year': 'makedate(year({0}), 1)',
    'fail': 'case when {0} is not null then ' ~ evalsql.built_mariadb_failure('{1}') ~ ' else 1 end = 1',
    'constants': ('select ', ' as {column} union all select ', ' as {column}'),
  }) }}
{% endmacro %}


{# A lock's name that is too long is one of the few errors to quote a computed value. #}
{% macro built_mariadb_failure(message) %}
  {{ return('is_free_lock(rpad(' ~ message ~ ", 200, ' '))") }}
{% endmacro %}


{# A TIMESTAMP is shown in the session's zone and a DATETIME is not, and SQL cannot tell them apart, so the session must be in UTC. #}
{% macro built_mariadb_local_time(zone) %}
  {% set text = 'convert({0} using utf8mb4)' %}
  {% set offset = '[-+][0-9][0-9]:[0-9][0-9]' %}
  {% set clock = '^[0-9]{{4}}-[0-9][0-9]-[0-9][0-9]([ T][0-9:]+)?' %}
  {% set is_not_utc = "(unix_timestamp('2024-01-01'), unix_timestamp('2024-07-01')) <> (1704067200, 1719792000)" %}
  {{ return('cast(' ~ evalsql.built_cases([
      ("convert_tz('2024-01-01', '+00:00', " ~ zone ~ ') is null', evalsql.built_mariadb_failure(
          "concat('evalsql: the time zone \"', " ~ zone ~ ", '\" is not in the server''s zone tables [end]')")),
      (text ~ " not regexp '" ~ clock ~ '([.][0-9]+)?(Z|' ~ offset ~ ")?$'", 'null'),
      (text ~ " not like '%:%'", text),
      ('coercibility({0}) >= 5 and ' ~ is_not_utc, evalsql.built_mariadb_failure(
          "'evalsql: periods need a session in UTC; run: set time_zone = \"+00:00\" [end]'")),
  ], 'convert_tz(regexp_substr(' ~ text ~ ", '" ~ clock ~ "'), coalesce(nullif(regexp_substr(" ~ text ~ ", '" ~ offset ~ "$'), ''), '+00:00'), " ~ zone ~ ')')
      ~ ' as datetime)') }}
{% endmacro %}
