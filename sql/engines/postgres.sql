{# Arrays compare NULLs as equal and, unlike `is not distinct from`, can be hashed for a join. A full join is never
   run as a nested loop, however few rows the planner expects.
   The server would guess at a date like 01/02/2024, so text must start with the year. A product that underflows is an error.
   An offset keeps a step's expressions from being computed again wherever they are used; unless it is in quotes, it also
   rules out parallel workers. The planner takes `<>` to keep most rows, and `=` almost none. #}
{% macro postgres__engine() %}
  {% set text = 'cast({0} as text) collate "C"' %}
  {% set numeric_types = "('float8', 'int4', 'float4', 'int8', 'int2', 'numeric', 'bool')" %}
  {% set flush = 'case when abs({0}) < 1e-140::float8 then 0 else {0} end' %}
  {% set is_number -%}
        pg_typeof({0}) in {{ numeric_types }}
                or {{ text }} ~ {{ evalsql.numeral_pattern() }}
  {%- endset %}
  {% set number_within -%}
        case
            when {{ is_number }}
            then case when cast({0} as float8) between {1} and {2} then cast({0} as float8) end
        end
  {%- endset %}
  {% set utc_time -%}
        case
            when pg_typeof({0}) in ('timestamp', 'date') then cast({0} as timestamp)
            when pg_typeof({0}) = 'timestamptz'::regtype or {{ text }} ~ '^[0-9][0-9][0-9][0-9]-.*:.*[-+A-Z]'
                then cast({0} as timestamptz) at time zone 'UTC'
            when {{ text }} ~ '^[0-9][0-9][0-9][0-9]-' then cast({0} as timestamp)
        end
  {%- endset %}
  {# Only its text can be cast from an array, JSON and a text alike. #}
  {% set list_text = 'ltrim(cast({0} as text))' %}
  {% set number_list -%}
        case
            when pg_typeof({0}) = 'float4[]'::regtype then cast(cast({{ list_text }} as float4[]) as float8[])
            when ascii({{ list_text }}) in (91, 123) then cast(translate({{ list_text }}, '[]', chr(123) || chr(125)) as float8[])
        end
  {%- endset %}
  {% set text_list -%}
        case
            when ascii({{ list_text }}) = 91 then array(select jsonb_array_elements_text(cast({{ list_text }} as jsonb)))
            when jsonb_typeof(to_jsonb({0})) = 'array'
                then array_replace(array(select jsonb_array_elements_text(to_jsonb({0}))),
                    case when pg_typeof({0}) in ('float8[]', 'float4[]', 'numeric[]') then 'NaN' end, null)
        end
  {%- endset %}
  {{ return({
    'fold_case': 'lower',
    'backslash': 'chr(92)',
    'text': text,
    'matches': "{0} ~ '{1}'",
    'double': 'cast({0} as float8)',
    'double_literal': '{0}::float8',
    'flush': flush,
    'square': 'power(' ~ flush ~ ', 2)',
    'number': 'case when ' ~ is_number ~ ' then cast({0} as float8) end',
    'text_number': 'cast(substring({0} from \'^ *[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)? *$\') as float8)',
    'number_within': number_within,
    'present_number': "nullif(cast({0} as float8), 'NaN')",
    'is_text': 'pg_typeof({0}) not in ' ~ numeric_types,
    'truth_tests': ("cast({0} as text) ~* '^-?[0f]'", "cast({0} as text) ~* '^[1t]'"),
    'exact': text,
    'same': 'array[{0}] = array[{1}]',
    'slice_id': 'to_jsonb({0})',
    'outer_join': 'full join',
    'utc_time': utc_time,
    'zoned_time': "{0} at time zone 'UTC' at time zone {1}",
    'fail': "cast(case when {0} then {1} else '1' end as integer) <> 0",
    'unnest': 'unnest(array[{0}])',
    'constants': ('select unnest(array[', ', ', ']) as {0}'),
    'number_list': number_list,
    'text_list': text_list,
    'reads_json_lists': true,
    'item_at': '{0}[{1}]',
    'place_of': 'array_position({0}, {1})',
    'each_item': '{0} as listing\n    cross join unnest(array_append({1}, null)) with ordinality as items (each_item, each_place)',
    'groups_each_combination': true,
    'quantile_list': 'percentile_disc(array(select greatest(part / {1}::float8 - 1e-12, 0) from generate_series(0, {1}) as part))\n            within group (order by {0})',
    'place_among': 'width_bucket({0}, {1})',
    'stored_hint': 'materialized ',
    'fence': " offset '0'",
    'hashes_joins': false,
    'compiles_formulas': true,
  }) }}
{% endmacro %}
