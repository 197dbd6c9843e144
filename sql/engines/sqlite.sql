{# Comparing with a numeric cast converts text only if all of it is a number; a bare cast reads 'a' as 0. A NULL does not
   tell its column's type, so it passes for text.
   SQLite stores NaN as NULL and has no time zone database. It would round 23:59:59.9999 up, so a fraction of a second is cut,
   and it accepts February 30 until it does arithmetic on it.
   An offset keeps a step's expressions from being computed again wherever they are used.
   SQLite takes a window's result for one row, and would join it with no index; an empty branch raises its estimate. #}
{% macro sqlite__engine() %}
  {% set text, number = '(cast({0} as text) collate binary)', 'case when cast({0} as numeric) = {0} then cast({0} as real) end' %}
  {% set utc_time -%}
        case
            when date(substr({0}, 1, 10), '+0 days') = substr({0}, 1, 10)
            then datetime(substr({0}, 1, 19) || ltrim(substr({0}, 20), '.0123456789'))
        end
  {%- endset %}
  {% set list = "case when json_valid({0}) then case json_type({0}) when 'array' then {0} end end" %}
  {{ return({
    'identifier_quote': '`',
    'identifier_escapes': [('`', '``')],
    'user_sql': {'format': evalsql.sqlite_user_sql},
    'text': text,
    'plain_text': 'cast({0} as text)',
    'matches': none,
    'double': 'cast({0} as real)',
    'whole': 'cast({0} as integer)',
    'double_literal': {'format': evalsql.sqlite_double_literal},
    'greatest': 'max({0})',
    'least': 'min({0})',
    'number': number,
    'present_number': number,
    'is_within': '{0}\n            between {1} and {2}',
    'text_number': number,
    'class_number': '{0}',
    'is_text': "typeof({0}) in ('text', 'null')",
    'is_nan': '0',
    'exact': '({0} collate binary)',
    'keys_need_exact': true,
    'same': '{0} is {1}',
    'slice_id': '{0}',
    'before_join': '\n    union all select {0}.* from {0}, sqlite_master where 0',
    'utc_time': utc_time,
    'hour': "strftime('%Y-%m-%d %H:00:00', {0})",
    'day': 'date({0})',
    'week': "date({0}, '-6 days', 'weekday 1')",
    'month': "date({0}, 'start of month')",
    'quarter': "date({0}, 'start of month', '-' || ((strftime('%m', {0}) - 1) % 3) || ' months')",
    'year': "date({0}, 'start of year')",
    'fail': "case when {0} then json_extract('[]', {1}) else 1 end = 1",
    'number_list': list,
    'text_list': list,
    'reads_json_lists': true,
    'list_size': 'json_array_length({0})',
    'over_items': '(select {2}({1})\n            from json_each({0}) as items)',
    'each_item': "{0} as listing\n    cross join json_each(json_insert(coalesce({1}, '[]'), '$[#]', null)) as items",
    'item_number': "case when items.type in ('real', 'integer') then cast(items.value as real) end",
    'item_text': text.format('items.value'),
    'item_place': '(items.key + 1)',
    'stored_hint': 'materialized ',
    'source_fence': '\n    limit -1 offset 0',
    'fence': ' limit -1 offset 0',
    'hashes_joins': false,
  }) }}
{% endmacro %}


{# SQLite takes a double-quoted name that matches no column for a text, so a typing error would pass. Backticks never are. #}
{% macro sqlite_user_sql(sql) %}
  {% set parts = [] %}
  {% for token in modules.re.findall('(?s)"(?:""|[^"])*"|\'[^\']*\'|`[^`]*`|\\[[^]]*]|--[^\\n]*|/\\*.*?\\*/|.', sql) %}
    {% set is_name = token[1:] and token.startswith('"') %}
    {% do parts.append(evalsql.quoted(evalsql.sqlite__engine(), token[1:-1].replace('""', '"')) if is_name else token) %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{# SQLite's parser can miss a number by its last bit, and a threshold would then miss the score that it equals.
   A double is a whole number times a power of two, and SQLite reads both exactly. #}
{% macro sqlite_double_literal(digits) %}
  {% set numerator, denominator = (digits | float).as_integer_ratio() %}
  {% if modules.re.fullmatch('-?[0-9]\\.[0-9]{1,3}e0', digits) or denominator == 1 %}
    {{ return(digits) }}
  {% endif %}
  {{ return('(' ~ numerator ~ ' * power(2.0, ' ~ (1 - denominator.bit_length()) ~ '))') }}
{% endmacro %}
