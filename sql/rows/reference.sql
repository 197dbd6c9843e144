{# The argument `reference`: a condition that parts the source, or a second source. Either way its rows are groups like any
   other, under the key is_reference, until `beside_reference` brings them to the groups that they stand against. #}

{% macro is_second_source(reference) %}
  {{ return(reference is not none and (reference is string or reference.find_column is defined or not evalsql.is_column(reference))) }}
{% endmacro %}


{% macro reference_input(engine, reference) %}
  {{ return({'name': 'is_reference', 'argument': 'reference', 'role': 'side', 'title': 'reference',
      'sql': '(0)' if evalsql.is_second_source(reference) else '(case when ' ~ evalsql.bracketed(engine, reference.sql) ~ ' then 1 else 0 end)'}) }}
{% endmacro %}


{# The select of `read_input` for both sources. The reference needs no time, and holds its own labels. #}
{% macro input_and_reference(report, reading) %}
  {% set engine, reference, own, others = report.engine, report.reference, [], [] %}
  {% for input in evalsql.source_inputs(reading) %}
    {% do own.append(input) if not (input.argument == 'label' and report.labels_reference_only) %}
    {% do others.append(dict(input, sql='(1)' if input.role == 'side' else evalsql.column_sql(engine, reference, input.argument, input.column, input.role)))
        if input.role != 'time' %}
  {% endfor %}
  {% set current = evalsql.step(report, 'current', evalsql.own_input(report, reading, own)) %}
  {% set earlier = evalsql.step(report, 'reference', evalsql.source_columns(engine, evalsql.table_sql(engine, reference), others, reading.where)) %}
  {% set columns = evalsql.read_columns(reading) %}
  {{ return(evalsql.padded_columns(current, columns, columns if reading.labels else evalsql.input_columns(own)) ~ '    union all'
      ~ evalsql.padded_columns(earlier, columns, evalsql.input_columns(others))) }}
{% endmacro %}


{% macro padded_columns(rows, columns, present) %}
    {%- set listed = [] %}
    {%- for column in columns %}
      {%- do listed.append(column if column in present else 'null as ' ~ column) %}
    {%- endfor %}
    select {{ evalsql.in_lines(listed) }}
    from {{ rows }}
{% endmacro %}


{# The keys that a group shares with its reference. #}
{% macro reference_keys(report) %}
  {{ return(report.group_keys | reject('in', ['period_start', 'is_reference']) | list) }}
{% endmacro %}


{# The window that brings the reference's `value` to every row with its keys and those `within`. #}
{% macro of_reference(report, value, within=[], aggregate='max') %}
  {{ return(aggregate ~ '(case when is_reference = 1 then ' ~ value ~ ' end) ' ~ evalsql.over(report.engine, evalsql.reference_keys(report) + within)) }}
{% endmacro %}


{# The rows of `groups` that are not the reference, with reference_X for each of `columns`. #}
{% macro beside_reference(report, groups, columns, within=[]) %}
  {% set brought = {} %}
  {% for column in columns %}
    {% do brought.update({'reference_' ~ column: evalsql.of_reference(report, column, within)}) %}
  {% endfor %}
  {{ return(evalsql.step(report, 'against_reference', evalsql.other_groups(evalsql.with_columns(report, 'referenced',
      evalsql.with_some_reference(report, groups, 'n'), brought)))) }}
{% endmacro %}


{% macro other_groups(groups) %}
    select * from {{ groups }} where is_reference = 0
{% endmacro %}


{# `groups`, or a failed query if the reference has nothing. `size` counts a row's rows. #}
{% macro with_some_reference(report, groups, size) %}
  {% set sized = evalsql.with_columns(report, 'reference_size', groups, {'reference_size': 'max(is_reference * ' ~ size ~ ') over ()'}) %}
  {% set judged = evalsql.with_columns(report, 'reference_problem', sized,
      {'reference_problem': 'case when coalesce(reference_size, 0) = 0 then ' ~ evalsql.literal(report.engine, 'reference has no row that counts; check its condition or its source, and where') ~ ' end'}) %}
  {{ return(evalsql.step(report, 'some_reference', evalsql.passing_rows(report.engine, judged, 'reference_problem'))) }}
{% endmacro %}


{# (`rows` with a further column for each of the `numbers`, those columns). A table that has been through 32 bits holds 0.1 as
   0.10000000149, which would never meet the 0.1 of the other source. Where one side looks so, both are rounded to 32 bits. #}
{% macro in_shared_precision(report, rows, numbers) %}
  {% if not evalsql.is_second_source(report.reference) %}
    {{ return((rows, numbers)) }}
  {% endif %}
  {% set engine, shared = report.engine, {} %}
  {% for number in numbers %}
    {% do shared.update({number ~ '_shared': 'case when ' ~ number ~ '_is_short = 1 then ' ~ evalsql.in_bits(engine, number, 24) ~ ' else ' ~ number ~ ' end'}) %}
  {% endfor %}
  {% set sides = evalsql.step(report, 'precisions', evalsql.side_precisions(engine, rows, numbers, 0) ~ '    union all' ~ evalsql.side_precisions(engine, rows, numbers, 1)) %}
  {% set either = evalsql.step(report, 'precision', evalsql.either_precision(sides, numbers), stored=true) %}
  {{ return((evalsql.with_columns(report, 'shared_precision', rows ~ '\n    cross join ' ~ either, shared), shared | list)) }}
{% endmacro %}


{# Veltkamp's split: the nearest double with only so many binary digits. #}
{% macro in_bits(engine, number, bits) %}
  {% set scaled = number ~ ' * ' ~ evalsql.double_literal(engine, 2 ** (53 - bits) + 1) %}
  {{ return('case when abs({0}) < 1e50 then {1} - ({1} - {0}) else {0} end'.format(number, scaled)) }}
{% endmacro %}


{# A side has been through 32 bits if its values all fit them, and one fills them: a fraction, or a number too large to keep one.
   A large constant, such as a round time, may fit by chance and tells nothing. The first rows decide. #}
{% macro side_precisions(engine, rows, numbers, side) %}
    select
        {%- for number in numbers %}
        {%- set fills = number ~ ' <> ' ~ evalsql.laid_out(evalsql.in_bits(engine, number, 16)) %}
        min(case when {{ number }} <> {{ evalsql.laid_out(evalsql.in_bits(engine, number, 24)) }} then 0 else 1 end)
            * case when max(case when {{ number }} <> floor({{ number }}) and {{ fills }} then 1 else 0 end) = 1 then 1
                when min({{ number }}) = max({{ number }}) then 0
                else max(case when abs({{ number }}) >= {{ 2 ** 23 }} and {{ fills }} then 1 else 0 end) end as {{ number }}_fits{{ '' if loop.last else ',' }}
        {%- endfor %}
    from (select {{ evalsql.in_lines(numbers) }} from {{ rows }} where is_reference = {{ side }} limit 20000) as first_rows
{% endmacro %}


{% macro either_precision(sides, numbers) %}
    select {{ evalsql.in_lines(evalsql.for_each('max({0}_fits) as {0}_is_short', numbers)) }}
    from {{ sides }}
{% endmacro %}
