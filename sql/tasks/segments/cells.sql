{# A row for each cell of each combination of up to `depth` of the watched `columns`, within `keys`. For each place J from 1 to depth:
     slot_J          the column there, in rising order; 0 once there are no more
     word_J, bin_J   its category, or its number's bin, which is 0 for a missing number and for a category
   with the `sums`, {name: SQL over a row}, and the `facts` under their own names. `rows` have column_SLOT_bin for each number. #}
{% macro combination_cells(report, rows, keys, columns, depth, sums, facts) %}
  {% set engine, names = report.engine, {} %}
  {% for name in evalsql.input_names(columns.categories) %}
    {% do names.update({name ~ '_name': evalsql.class_name(engine, name)}) %}
  {% endfor %}
  {% set named = evalsql.with_columns(report, 'names', rows, names) if names else rows %}
  {% if engine.groups_each_combination %}
    {{ return(evalsql.cells_of_stored_rows(report, named, keys, columns, depth, sums, facts)) }}
  {% endif %}
  {% set combinations = evalsql.step(report, 'combinations', evalsql.column_combinations(evalsql.constants(report, 'any_slot', range(columns.names | length + 1)), depth)) %}
  {% set picked = evalsql.with_columns(report, 'picked', named ~ '\n    cross join ' ~ combinations, evalsql.values_of_slots(engine, columns, depth)) %}
  {{ return(evalsql.step(report, 'cells', evalsql.picked_cells(engine, picked, keys + evalsql.placed_columns(['slot', 'word', 'bin'], depth), sums, facts))) }}
{% endmacro %}


{# NAME_J for each place and each of `names`. #}
{% macro placed_columns(names, depth) %}
  {% set columns = [] %}
  {% for place in range(1, depth + 1) %}
    {% do columns.extend(evalsql.for_each('{0}_' ~ place, names)) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{% macro values_of_slots(engine, columns, depth) %}
  {% set picks = {} %}
  {% for place in range(1, depth + 1) %}
    {% set bins, words = [], [] %}
    {% for slot in range(1, columns.names | length + 1) %}
      {% set is_number = slot <= columns.numbers | length %}
      {% do (bins if is_number else words).append(' when ' ~ slot ~ ' then column_' ~ slot ~ ('_bin' if is_number else '_name')) %}
    {% endfor %}
    {% do picks.update({'word_' ~ place: engine.text.format('case slot_' ~ place ~ words | join ~ ' end' if words else evalsql.no_text(engine)),
        'bin_' ~ place: 'case slot_' ~ place ~ bins | join ~ ' else 0 end' if bins else '0 * slot_' ~ place}) %}
  {% endfor %}
  {{ return(picks) }}
{% endmacro %}


{% macro column_combinations(slots, depth) %}
    select {{ evalsql.for_each('place_{0}.any_slot as slot_{0}', range(1, depth + 1)) | join(', ') }}
    from {{ evalsql.for_each(slots ~ ' as place_{0}', range(1, depth + 1)) | join('\n    cross join ') }}
    where place_1.any_slot > 0
        {%- for place in range(2, depth + 1) %}
        and (place_{{ place }}.any_slot = 0 or place_{{ place - 1 }}.any_slot between 1 and place_{{ place }}.any_slot - 1)
        {%- endfor %}
{% endmacro %}


{% macro picked_cells(engine, picked, keys, sums, facts) %}
    select {{ evalsql.in_lines(keys) }}
        {%- for name, sql in sums.items() %},
        {{ evalsql.total(engine, sql) }} as {{ name }}
        {%- endfor %}
        {{- evalsql.trailing(evalsql.carried(facts, from_rows=true)) }}
    from {{ picked }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# Where the engine can store the rows and read them quickly, each combination is a plain `group by` of its own, and no row is copied. #}
{% macro cells_of_stored_rows(report, rows, keys, columns, depth, sums, facts) %}
  {% set engine, own, slots = report.engine, [], [] %}
  {% for slot in range(1, columns.names | length + 1) %}
    {% do own.append('column_' ~ slot ~ ('_bin' if slot <= columns.numbers | length else '_name')) %}
    {% for smaller in slots | list + [[]] if smaller | length < depth %}
      {% do slots.append(smaller + [slot]) %}
    {% endfor %}
  {% endfor %}
  {% set narrow = evalsql.step(report, 'narrow', evalsql.narrow_terms(rows, keys + own, sums, facts), stored=true) %}
  {% set selects = [] %}
  {# Each select is handed all columns, so many single columns are quicker taken apart row by row. #}
  {% set unnests = depth == 1 and own | length > 25 %}
  {% do selects.append(evalsql.cells_of_each_column(engine, narrow, keys, own, columns.numbers | length, sums)) if unnests %}
  {% for members in slots if not unnests %}
    {% do selects.append(evalsql.cells_of_combination(engine, narrow, keys, members, own, columns.numbers | length, depth, sums)) %}
  {% endfor %}
  {% set gathered = evalsql.step(report, 'facts', evalsql.gathered_facts(narrow, evalsql.facts_again(facts)), stored=true) %}
  {{ return(evalsql.step(report, 'cells', evalsql.cells_with_facts(gathered, evalsql.step(report, 'combinations', selects | join('    union all'))))) }}
{% endmacro %}


{# With no cells, the facts still have a row to be checked in. #}
{% macro cells_with_facts(facts, cells) %}
    select * from {{ facts }} left join {{ cells }} on true
{% endmacro %}


{% macro narrow_terms(rows, columns, sums, facts) %}
    select {{ evalsql.in_lines(columns + evalsql.aliased(facts)) }}
        {%- for name, sql in sums.items() %},
        {{ sql }} as {{ name }}_term
        {%- endfor %}
    from {{ rows }}
{% endmacro %}


{% macro cells_of_combination(engine, rows, keys, slots, own, numbers, depth, sums) %}
    {%- set grouped = [] %}
    select{{ evalsql.leading(keys) }}
        {%- for slot in (slots + [0] * depth)[:depth] %}
        {%- set column, is_category = own[slot - 1], slot > numbers %}
        {%- do grouped.append(column) if slot %}
        {{ slot }} as slot_{{ loop.index }}, {{ column if slot and not is_category else 0 }} as bin_{{ loop.index }},
        {{- ' ' ~ (column if is_category else engine.text.format('null')) }} as word_{{ loop.index }},
        {%- endfor %}
        {{ evalsql.in_lines(evalsql.for_each(evalsql.total(engine, '{0}_term') ~ ' as {0}', sums)) }}
    from {{ rows }}{{ evalsql.group_by(keys + grouped) }}
{% endmacro %}


{% macro cells_of_each_column(engine, rows, keys, own, numbers, sums) %}
    {%- set lists = {'slot_1': range(1, own | length + 1) | map('string') | list,
        'bin_1': own[:numbers] + ['0'] * (own | length - numbers), 'word_1': [engine.text.format('null')] * numbers + own[numbers:]} %}
    select{{ evalsql.leading(keys + lists | list) }} {{ evalsql.in_lines(evalsql.for_each(evalsql.total(engine, '{0}_term') ~ ' as {0}', sums)) }}
    from (
        select {{ evalsql.in_lines(keys + evalsql.for_each('{0}_term', sums)) }}
            {%- for name, items in lists.items() %},
            {{ engine.unnest.format(evalsql.in_lines(items, indent=16)) }} as {{ name }}
            {%- endfor %}
        from {{ rows }}
    ) as each_column{{ evalsql.group_by(keys + lists | list) }}
{% endmacro %}


{# The sums of a cell, over `row_values`. Rows outside the metric, as negatives are for recall, count only in its size. #}
{% macro value_sums(engine) %}
  {{ return({
    'counted_rows': 'case when counted is not null then copies end', 'missing_rows': 'case when counted is null then copies end',
    'cell_mass': 'case when row_value is not null then counted end', 'cell_total': 'counted * ' ~ engine.flush.format('row_value'),
  }) }}
{% endmacro %}
