{# Comparing with a numeric cast converts text only if all of it is a number; a bare cast reads 'a' as 0.
   SQLite stores NaN as NULL and has no time zone database. It would round 23:59:59.9999 up, so a fraction of a second is cut,
   and it accepts February 30 until it does arithmetic on it.
   It takes a window's result for one row, and would join it with no index; an empty branch raises its estimate. #}
{% macro sqlite__built_engine() %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('`', '``')],
    'user_sql': {'format': evalsql.built_sqlite_user_sql},
    'text': 'cast({0} as text)',
    'double': 'cast({0} as real)',
    'whole': 'cast({0} as integer)',
    'double_literal': {'format': evalsql.built_sqlite_double_literal},
    'greatest': 'max({0})',
    'number': 'case when cast({0} as numeric) = {0} then cast({0} as real) end',
    'class_number': '{0}',
    'is_text': "typeof({0}) = 'text'",
    'is_nan': '0',
    'same': '{0} is {1}',
    'utc_time': "case when date(substr({0}, 1, 10), '+0 days') = substr({0}, 1, 10)"
        ~ " then datetime(substr({0}, 1, 19) || ltrim(substr({0}, 20), '.0123456789')) end",
    'hour': "strftime('%Y-%m-%d %H:00:00', {0})",
    'day': 'date({0})',
    'week': "date({0}, '-6 days', 'weekday 1')",
    'month': "date({0}, 'start of month')",
    'quarter': "date({0}, 'start of month', '-' || ((strftime('%m', {0}) - 1) % 3) || ' months')",
    'year': "date({0}, 'start of year')",
    'fail': "case when {0} is not null then json_extract('{{}}', {1}) else 1 end = 1",
    'after_window': 'union all select {0} from sqlite_master where 0',
    'inline_hint': 'not materialized ',
    'materialize_hint': 'materialized ',
  }) }}
{% endmacro %}


{# SQLite takes a double-quoted name that matches no column for a text, so a typing error would pass. Backticks never are. #}
{% macro built_sqlite_user_sql(sql) %}
  {% set parts = [] %}
  {% for name, other in modules.re.findall('(?s)("(?:""|[^"])*")|(\'[^\']*\'|`[^`]*`|\\[[^]]*]|--[^\\n]*|/\\*.*?\\*/|.)', sql) %}
    {% do parts.append(other or evalsql.built_quoted(name[1:-1].replace('""', '"'))) %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{# SQLite's parser can miss a number by its last bit, and a threshold would then miss the score that it equals.
   A double is a whole number times a power of two, and SQLite reads both exactly. #}
{% macro built_sqlite_double_literal(digits) %}
  {% set numerator, denominator = (digits | float).as_integer_ratio() %}
  {% if modules.re.match('-?[0-9]\\.[0-9]{1,3}e0\\Z', digits) or denominator == 1 %}
    {{ return(digits) }}
  {% endif %}
  {{ return('(' ~ numerator ~ ' * power(2.0, ' ~ (1 - denominator.bit_length()) ~ '))') }}
{% endmacro %}
