{# A sliced row has a column for every slice's keys, nearly all NULL, so on an engine that stores rows whole, the work grows with the
   square of the slices. There a row has only slice_id_1, slice_id_2... for its own slice's keys, and the result gets their values back. #}

{% macro slice_ids(members) %}
  {{ return(evalsql.for_each('slice_id_{0}', range(1, (members | map('length') | list + [0]) | max + 1))) }}
{% endmacro %}


{# `sliced`. The first step that is sliced has all groups, and so gives the keys' values. #}
{% macro sliced_by_ids(report, step, numbers) %}
  {% if not report.steps | selectattr('name', 'eq', 'slice_values') | list %}
    {% do evalsql.step(report, 'slice_values', evalsql.values_of_slices(report, step), stored=true) %}
  {% endif %}
  {{ return(evalsql.step(report, 'sliced', evalsql.ids_in_each_slice(report, step, numbers))) }}
{% endmacro %}


{% macro ids_in_each_slice(report, rows, numbers) %}
    select *
        {%- for id in evalsql.slice_ids(report.slice_members) %}
        {%- set place = loop.index0 %},
        case slice_number
            {%- for keys in report.slice_members %}
            {%- if keys[place:] %}
            when {{ loop.index }} then {{ report.engine.slice_id.format(keys[place]) }}
            {%- endif %}
            {%- endfor %}
        end as {{ id }}
        {%- endfor %}
    from {{ rows }}
    cross join {{ numbers }}{{ report.engine.fence }}
{% endmacro %}


{# The first select has no row, and gives each column its type. #}
{% macro values_of_slices(report, rows) %}
    {%- set engine, ids, all = report.engine, evalsql.slice_ids(report.slice_members), report.slice_members | sum(start=[]) | unique | list %}
    {%- set typed = [] %}
    {%- for id in ids %}
      {%- do typed.append(engine.slice_id.format(all[0]) ~ ' as own_' ~ id) %}
    {%- endfor %}
    select 0 as own_slice, {{ evalsql.in_lines(typed + evalsql.for_each('{0} as sliced_{0}', all)) }}
    from {{ rows }} where 1 = 0
    {%- for keys in report.slice_members %}
    {%- set columns = [] %}
    {%- for key in all %}
      {%- do columns.append(key if key in keys else 'null') %}
    {%- endfor %}
    union all
    select {{ evalsql.in_lines([loop.index | string] + evalsql.for_each(engine.slice_id, keys) + ['null'] * (ids | length - keys | length) + columns) }}
    {%- if keys %}
    from (select distinct {{ evalsql.key_columns(engine, keys) | join(', ') }} from {{ rows }}) as own_keys
    {%- endif %}
    {%- endfor %}
{% endmacro %}


{# The rows of a result, with sliced_X for each key. An engine that stores no step has read the keys by themselves. #}
{% macro with_slice_values(report, step) %}
  {% set joined = evalsql.step(report, 'with_slice_values', evalsql.beside_slice_values(report, step)) %}
  {{ return(evalsql.step(report, 'same_keys', evalsql.passing_rows(report.engine, joined, 'keys_problem'))) }}
{% endmacro %}


{% macro beside_slice_values(report, step) %}
    {%- set engine, matches = report.engine, ['slice_number = own_slice'] %}
    {%- for id in evalsql.slice_ids(report.slice_members) %}
      {%- do matches.append(engine.same.format(id, 'own_' ~ id)) %}
    {%- endfor %}
    select *, case when own_slice is null then {{ evalsql.changed_source(engine) }} end as keys_problem
    from (select *, 1 as is_result from {{ step }}) as result
    {{ engine.outer_join }} evalsql_slice_values on {{ matches | join('\n        and ') }}
    where coalesce(is_result, 0) = 1
{% endmacro %}
