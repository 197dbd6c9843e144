{# The default collations merge 'a', 'A' and 'a ', so text is compared and grouped by its bytes. A cast reads any text as
   a number or a time, so a pattern goes first. Only numbers and times have a coercibility of 5 or more.
   Adding 0 turns -0 into 0, which MySQL would group apart. A limit keeps a view's expressions from being computed again
   wherever they are used. One `with` holds at most 64 steps. #}
{% macro mariadb__engine(collation='utf8mb4_nopad_bin') %}
  {% set text = 'convert({0} using utf8mb4)' %}
  {% set text_number -%}
        case when {0} regexp {{ evalsql.numeral_pattern() }}
                then cast({0} as double) + 0 end
  {%- endset %}
  {% set number -%}
        case when coercibility({0}) >= 5 or {{ text }} regexp {{ evalsql.numeral_pattern() }}
                then cast({0} as double) + 0 end
  {%- endset %}

  {# A TIMESTAMP is shown in the session's zone and a DATETIME is not, and SQL cannot tell them apart, so the session must be in UTC. #}
  {% set offset, clock = '[-+][0-9][0-9]:[0-9][0-9]', '^[0-9][0-9][0-9][0-9]-[0-9][0-9]-[0-9][0-9]([ T][0-9:]+)?' %}
  {% set utc_time -%}
        cast(case
            when {{ text }} not regexp '{{ clock }}([.][0-9]+)?(Z|{{ offset }})?$' then null
            when {{ text }} not like '%:%' then {{ text }}
            when coercibility({0}) >= 5 and (unix_timestamp('2024-01-01'), unix_timestamp('2024-07-01')) <> (1704067200, 1719792000)
                then {{ evalsql.mariadb_failure("'evalsql: periods need a session in UTC; run: set time_zone = \"+00:00\" [end]'") }}
            else convert_tz(
                regexp_substr({{ text }}, '{{ clock }}'),
                coalesce(nullif(regexp_substr({{ text }}, '{{ offset }}$'), ''), '+00:00'),
                '+00:00')
        end as datetime)
  {%- endset %}
  {% set zoned_time -%}
        cast(case
            when convert_tz('2024-01-01', '+00:00', {1}) is not null then convert_tz({0}, '+00:00', {1})
            else {{ evalsql.mariadb_failure("concat('evalsql: the time zone \"', {1}, '\" is not in the server''s zone tables [end]')") }}
        end as datetime)
  {%- endset %}
  {% set list = 'case when json_valid(' ~ text ~ ')\n            then case json_type(' ~ text ~ ") when 'ARRAY' then " ~ text ~ ' end end' %}
  {% set items = "'$[*]' columns (each_place for ordinality, each_item varchar(500) character set utf8mb4 path '$' error on error)) as items" %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('`', '``')],
    'backslash': 'char(92 using utf8mb4)',
    'concat': ('concat(', ', ', ')'),
    'text': '(' ~ text ~ ' collate ' ~ collation ~ ')',
    'plain_text': text,
    'matches': "{0} regexp '{1}'",
    'whole': 'cast({0} as signed)',
    'number': number,
    'present_number': "case when concat({0}) rlike '[0-9]' then cast({0} as double) end",
    'text_number': text_number,
    'is_text': 'coercibility({0}) < 5',
    'is_nan': 'false',
    'exact': 'cast({0} as binary)',
    'keys_need_exact': true,
    'slice_id': 'cast({0} as binary)',
    'same': '{0} <=> {1}',
    'utc_time': utc_time,
    'zoned_time': zoned_time,
    'hour': "cast(date_format({0}, '%Y-%m-%d %H:00:00') as datetime)",
    'day': 'date({0})',
    'week': 'from_days((to_days({0}) - 2) div 7 * 7 + 2)',
    'month': "cast(date_format({0}, '%Y-%m-01') as date)",
    'quarter': 'date_add(makedate(year({0}), 1), interval quarter({0}) - 1 quarter)',
    'year': 'makedate(year({0}), 1)',
    'fail': 'case when {0} then ' ~ evalsql.mariadb_failure('{1}') ~ ' else 1 end = 1',
    'constants': ('select ', ' as {0} union all select ', ' as {0}'),
    'number_list': list,
    'text_list': list,
    'reads_json_lists': true,
    'list_size': 'json_length({0})',
    'over_items': '(select {2}({1})\n            from json_table({0}, ' ~ items ~ ')',
    'each_item': "{0} as listing\n    cross join json_table(json_array_append(coalesce({1}, '[]'), '$', null),\n        " ~ items,
    'item_number': text_number.format('each_item'),
    'source_fence': '\n    limit 18446744073709551614',
    'steps_at_once': 58,
    'hashes_joins': false,
  }) }}
{% endmacro %}


{# A lock's name that is too long is one of the few errors to quote a computed value. #}
{% macro mariadb_failure(message) %}
  {{ return('is_free_lock(rpad(' ~ message ~ ", 200, ' '))") }}
{% endmacro %}
