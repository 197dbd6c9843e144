{# From the rows to the bins of every column. The group keys and `slot` say whose a bin is, and bin_place or `word` which; the bin
   of missing values has neither. A bin has bin_rows, left_out, bin_mass, bin_squares and problem, and for numbers
     bin_sum, outside_mass     the sum of its values, and its mass outside the reference's range
     bin_gap, bin_cost         what it adds to the KS statistic and the Wasserstein distance, where `needs` names those #}
{% macro drift_bins(report, columns, bins, needs) %}
  {% set engine, reading = report.engine, evalsql.with_watched(evalsql.plan_reading(report), columns) %}
  {% set is_exact = ['widest_gap', 'transport', 'chance_of_shift'] | select('in', needs) | list %}
  {% set is_quick = columns.numbers and engine.quantile_list and not is_exact and not evalsql.given_among(report.arguments, ['weight', 'count']) %}
  {% set rows = evalsql.sliced(report, evalsql.read_rows(report, reading, stored=columns.numbers and (is_quick or columns.categories or evalsql.is_second_source(report.reference)))) %}
  {% set parts = [] %}
  {% if columns.numbers %}
    {% set shared, numbers = evalsql.in_shared_precision(report, rows, evalsql.input_names(columns.numbers)) %}
    {% set cells = evalsql.quantile_cells(report, shared, numbers, bins) if is_quick else evalsql.value_cells(report, shared, numbers) %}
    {% set placed = evalsql.placed_numbers(report, cells, bins, 'transport' in needs) %}
    {% set placed, measures = evalsql.with_distances_of_numbers(report, placed, 'transport' in needs) if is_exact else (placed, {}) %}
    {% do parts.append(evalsql.number_bins(report, placed, measures)) %}
  {% endif %}
  {% if columns.categories %}
    {% set texts = {} %}
    {% for name in evalsql.input_names(columns.categories) %}
      {% do texts.update({name ~ '_text': evalsql.class_text(engine, name)}) %}
    {% endfor %}
    {% set cells = evalsql.value_cells(report, evalsql.with_columns(report, 'texts', rows, texts), texts | list, is_text=true) %}
    {% do parts.append(evalsql.category_bins(report, cells, columns.numbers | length)) %}
  {% endif %}
  {{ return(evalsql.step(report, 'bins', parts | join('    union all'))) }}
{% endmacro %}


{# A row for each distinct cell_value of each of the `columns` in each group. #}
{% macro value_cells(report, rows, columns, is_text=false) %}
  {% set keep = report.group_keys + ['copies', 'mass', 'problem'] + ([] if report.arguments.weight is none else ['weight']) %}
  {{ return(evalsql.step(report, 'cells', evalsql.summed_values(report, evalsql.unpivoted(report, rows, columns, keep), columns | length, is_text))) }}
{% endmacro %}


{# Adding 0 turns a negative zero into zero. #}
{% macro summed_values(report, values, count, is_text) %}
    {%- set engine, value = report.engine, report.engine.text.format('slot_1') if is_text else 'slot_1 + 0' %}
    select{{ evalsql.leading(report.group_keys) }} slot, {{ value }} as cell_value, min(problem) as cell_problem,
        {{ evalsql.total(engine, 'case when mass is not null then copies end') }} as cell_rows,
        {{ evalsql.total(engine, 'case when mass is null then copies end') }} as cell_left_out,
        {{ evalsql.total(engine, 'mass') }} as cell_mass, {{ evalsql.total(engine, 'mass' if report.arguments.weight is none else 'mass * weight') }} as cell_squares
        {%- if not is_text %},
        sum(mass * {{ engine.flush.format('slot_1') }}) as cell_sum
        {%- endif %}
    from {{ values }}
    where slot <= {{ count }}{{ evalsql.group_by(report.group_keys + ['slot', value]) }}
{% endmacro %}


{# `cells` with bin_number, and the running totals of the reference's mass as `usual`. A value's bin follows from its middle
   rank in the reference, so a value that most rows share has a bin of its own, whichever side the others are on. #}
{% macro placed_numbers(report, cells, bins, has_depths) %}
  {% set keys, is_usual = evalsql.reference_keys(report) + ['slot'], 'is_reference = 1 and cell_value is not null' %}
  {% set known = 'case when cell_mass > 0 then cell_value end' %}
  {% set columns = {'usual': 'case when ' ~ is_usual ~ ' then cell_mass else 0 end',
      'lowest_usual': evalsql.of_reference(report, known, ['slot'], 'min'), 'highest_usual': evalsql.of_reference(report, known, ['slot'])} %}
  {% do columns.update(depth='max(cell_value) ' ~ evalsql.over(report.engine, keys) ~ ' - cell_value') if has_depths %}
  {% set steps = [evalsql.with_columns(report, 'usual', cells, columns)] %}
  {% do steps.append(evalsql.with_columns(report, 'depths', steps[-1], {'usual_depth': 'coalesce(' ~ evalsql.multiplied(report.engine, 'usual', 'depth') ~ ', 0)'})) if has_depths %}
  {% set ranked = evalsql.with_running_totals(report, evalsql.ready_to_rank(report, steps[-1], keys, ['cell_value'], sample=cells), keys, 'cell_value',
      ['usual'] + (['usual_depth'] if has_depths else []), ['so_far', 'tied', 'total']) %}
  {% set place = 'floor(' ~ bins ~ ' * (usual_total - usual_so_far + usual_tied / 2) / nullif(usual_total, 0) + 1e-9)' %}
  {{ return(evalsql.with_columns(report, 'placed', ranked,
      {'bin_number': 'case when cell_value is null then null when ' ~ place ~ ' < ' ~ bins ~ ' then ' ~ place ~ ' else ' ~ (bins - 1) ~ ' end'})) }}
{% endmacro %}


{% macro number_bins(report, placed, measures) %}
    {%- set engine, nothing = report.engine, report.engine.double.format('null') %}
    select{{ evalsql.leading(report.group_keys) }} slot, {{ engine.whole.format('bin_number') }} as bin_place,
        {{ engine.text.format(evalsql.no_text(engine)) }} as word,
        sum(cell_rows) as bin_rows, sum(cell_left_out) as left_out, sum(cell_mass) as bin_mass, sum(cell_squares) as bin_squares, min(cell_problem) as problem,
        sum(cell_sum) as bin_sum,
        sum(case when cell_value between lowest_usual and highest_usual or cell_value is null then 0 else cell_mass end) as outside_mass,
        {{ measures.get('gap', nothing) }} as bin_gap, {{ measures.get('cost', nothing) }} as bin_cost
    from {{ placed }}{{ evalsql.group_by(report.group_keys + ['slot', 'bin_number']) }}
{% endmacro %}


{% macro category_bins(report, cells, earlier_slots) %}
    select{{ evalsql.leading(report.group_keys) }} cells.slot + {{ earlier_slots }} as slot, {{ report.engine.whole.format('null') }} as bin_place, cell_value as word,
        cell_rows as bin_rows, cell_left_out as left_out, cell_mass as bin_mass, cell_squares as bin_squares, cell_problem as problem,
        {{ evalsql.in_lines(evalsql.for_each(report.engine.double.format('null') ~ ' as {0}', ['bin_sum', 'outside_mass', 'bin_gap', 'bin_cost'])) }}
    from {{ cells }} as cells
{% endmacro %}
