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
  {# Text may be JSON, or a list as Python, NumPy or DuckDB print it. NumPy writes no commas, and dots for what it leaves out. #}
  {% set printed = "regexp_replace(cast({0} as varchar), 'np[.]\\w+[(]([^()]*)[)]', '\\1', 'g')" %}
  {% set token = "''[^'']*''|\"[^\"]*\"|[-+.0-9e]+|True|False|nan" %}
  {% set plain_number = "regexp_replace(number, '^-?nan$|[.]0*$', '')" %}
  {% set text_list -%}
        case
            when regexp_matches(typeof({0}), '^(DOUBLE|FLOAT|DECIMAL)')
                then list_transform(try_cast({0} as varchar[]), lambda number: {{ plain_number }})
            when typeof({0}) not in ('VARCHAR', 'JSON') then try_cast({0} as varchar[])
            when regexp_full_match({{ printed }}, '\[[-+.,0-9e\s]*\]') and '...' not in cast({0} as varchar)
                then list_transform(regexp_extract_all({{ printed }}, '[-+.0-9e]+'),
                    lambda number: {{ plain_number }})
            when json_valid(cast({0} as varchar)) then try_cast(try_cast(cast({0} as varchar) as json) as varchar[])
            when regexp_matches(cast({0} as varchar), '\s[.][.][.]\s') then null
            when regexp_full_match(cast({0} as varchar), '\[\s*(({{ token }})\s+)+({{ token }})\s*\]')
                then try_cast('[' || array_to_string(regexp_extract_all(cast({0} as varchar), '{{ token }}'), ', ') || ']' as varchar[])
            else try_cast({{ printed }} as varchar[])
        end
  {%- endset %}
  {% set each_item -%}
        (
        select *, unnest(each_list) as each_item, unnest(range(1, coalesce(len(each_list), 0) + 2)) as each_place
        from (select *, {1} as each_list from {0})
    )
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
    'number_list': 'try(cast({0} as double[]))',
    'text_list': text_list,
    'reads_json_lists': true,
    'list_size': 'len({0})',
    'over_items': 'list_{2}(list_transform({0}, lambda each_item, each_place:\n            {1}))',
    'over_numbers': 'list_{2}({0})',
    'item_at': '{0}[{1}]',
    'place_of': 'list_position({0}, {1})',
    'each_item': each_item,
    'groups_by_index': true,
    'groups_each_combination': true,
    'quantile_list': 'quantile_disc({0}, list_transform(range({1} + 1), lambda part: greatest(part / {1}e0 - 1e-12, 0)))',
    'joins_labels': true,
    'compares_lists': true,
    'streams_windows': true,
    'stored_hint': 'materialized ',
    'unstored_hint': 'not materialized ',
    'stores_groups': true,
    'ranking': 'cells',
  }) }}
{% endmacro %}
