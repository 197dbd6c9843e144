{# The keys that `by`, `time`, `slices` and `reference` ask for:
     key_inputs   the source's columns among them, as `input` gives them
     row_keys     the columns that identify a group before `sliced`
     group_keys   and after it
     slice_keys   {a row key that only some slices use: their numbers}
     slices       the slices' titles
     slice_members  with many such keys, where the engine allows, those of each slice; see slice_ids.sql
     key_outputs  [(the result's name, SQL)] #}
{% macro plan_keys(engine, source, arguments, reference=none) %}
  {% set inputs, outputs, slice_keys, titles, members = [], [], {}, [], [] %}
  {% for column in evalsql.as_list(arguments.by) %}
    {% do evalsql.add_key(engine, source, inputs, 'by', column) %}
  {% endfor %}
  {% set shared = inputs | map(attribute='name') | list %}

  {% set slices = evalsql.as_list(arguments.slices) %}
  {% do evalsql.refuse('slices takes at most 200 groupings, not ' ~ slices | length) if slices | length > 200 %}
  {% for slice in slices %}
    {% set number, names = loop.index, [] %}
    {% do members.append([]) %}
    {% for column in evalsql.as_list(slice) %}
      {% set input = evalsql.add_key(engine, source, inputs, 'slices', column) %}
      {% do names.append(input.output) %}
      {% do members[-1].append(input.name) if input.name not in shared + members[-1] %}
      {% for key in evalsql.key_columns(engine, [input.name]) if input.name not in shared %}
        {% do slice_keys.setdefault(key, []).append(number) %}
      {% endfor %}
    {% endfor %}
    {% set title = names | join(', ') or 'overall' %}
    {% do evalsql.refuse('slices lists "' ~ title ~ '" twice') if title in titles %}
    {% do titles.append(title) %}
  {% endfor %}

  {% set period = ['period_start'] if evalsql.period_unit(engine, arguments) else [] %}
  {% do outputs.append(('slice', evalsql.nth_text(engine, 'slice_number', titles))) if slices %}
  {% for input in inputs if input.name in shared %}
    {% do outputs.append((input.output, input.name)) %}
  {% endfor %}
  {% do outputs.append(('period', 'period_start')) if period %}
  {% for input in inputs if input.name not in shared %}
    {% do outputs.append((input.output, 'sliced_' ~ input.name)) %}
  {% endfor %}

  {% set sides = [] if reference is none else [evalsql.reference_input(engine, reference)] %}
  {% set in_every_slice = evalsql.key_columns(engine, shared) + period + sides | map(attribute='name') | list %}
  {% set ids = evalsql.slice_ids(members) %}
  {% set has_ids = engine.slice_id and inputs | length - shared | length > ids | length + 2 %}
  {{ return({
    'key_inputs': inputs + sides,
    'row_keys': in_every_slice + slice_keys | list,
    'group_keys': (['slice_number'] if slices else []) + in_every_slice + (ids if has_ids else evalsql.for_each('sliced_{0}', slice_keys)),
    'slice_keys': slice_keys,
    'slices': titles,
    'slice_members': members if has_ids else none,
    'key_outputs': outputs,
  }) }}
{% endmacro %}


{# The key's input, which joins `inputs` unless they have it already. #}
{% macro add_key(engine, source, inputs, argument, column) %}
  {% set input = evalsql.named_key(engine, source, 'key_' ~ (inputs | length + 1), argument, column) %}
  {% for known in inputs if known.output == input.output and known.sql == input.sql %}
    {{ return(known) }}
  {% endfor %}
  {% do inputs.append(input) %}
  {{ return(input) }}
{% endmacro %}


{# An `input` that is also a column of the result, under the name `output`. #}
{% macro named_key(engine, source, name, argument, column) %}
  {% set input = evalsql.input(engine, source, name, argument, column, 'key') %}
  {% if column is not string and not column.name %}
    {% do evalsql.refuse('an expr in ' ~ argument ~ ' needs a name: expr("' ~ column.sql ~ '", name="...")') %}
  {% endif %}
  {{ return(dict(input, output=column if column is string else column.name)) }}
{% endmacro %}


{# The columns to group by for these keys or ids. Where a collation could merge different texts, a twin holds them apart. #}
{% macro key_columns(engine, names) %}
  {{ return(evalsql.class_columns(engine, names) if engine.keys_need_exact else names | list) }}
{% endmacro %}


{# The same for classes, which are told apart exactly whatever their column's own collation is. #}
{% macro class_columns(engine, names) %}
  {{ return(names | list + evalsql.for_each('{0}_exact', names if engine.exact else [])) }}
{% endmacro %}


{# The text at the place, from 1, that the SQL `number` gives. #}
{% macro nth_text(engine, number, texts) -%}
        case {{ number }}
            {%- for text in texts %}
            when {{ loop.index }} then {{ engine.text_literal.format(evalsql.literal(engine, text)) }}
            {%- endfor %}
        end
{%- endmacro %}


{# Each row of `step` once for each slice, which turns `row_keys` into `group_keys`. Sums are best sliced after a first
   aggregation, when few rows are left. #}
{% macro sliced(report, step) %}
  {% if not report.slices %}
    {{ return(step) }}
  {% endif %}
  {% set numbers = evalsql.constants(report, 'slice_number', range(1, report.slices | length + 1)) %}
  {% if report.slice_members %}
    {{ return(evalsql.sliced_by_ids(report, step, numbers)) }}
  {% endif %}
  {{ return(evalsql.step(report, 'sliced', evalsql.in_each_slice(step, numbers, report.slice_keys))) }}
{% endmacro %}


{% macro in_each_slice(rows, numbers, slice_keys) %}
    select *
        {%- for key, slices in slice_keys.items() %},
        case when slice_number in ({{ evalsql.in_lines(slices | map('string') | list) }}) then {{ key }} end as sliced_{{ key }}
        {%- endfor %}
    from {{ rows }}
    cross join {{ numbers }}
{% endmacro %}
