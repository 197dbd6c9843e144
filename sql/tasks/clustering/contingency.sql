{# A checked row for each group, with the inputs of the clustering catalogue. Labels are never compared with clusters, so both
   stay as they are stored. #}
{% macro clustering_measures(report) %}
  {% set engine, arguments = report.engine, report.arguments %}
  {% set reading = evalsql.plan_reading(report, classes={'label': arguments.label, 'cluster_id': arguments.cluster}, arguments={'cluster_id': 'cluster'}) %}
  {% set classes, facts = evalsql.class_columns(engine, ['label', 'cluster_id']), evalsql.row_facts(reading) %}
  {% set squares = 'mass' if arguments.weight is none else 'mass * weight' %}
  {% set cells = evalsql.step(report, 'cells', evalsql.contingency_cells(evalsql.read_rows(report, reading), report.row_keys + classes,
      squares, reading.numbers, evalsql.carried(facts, from_rows=true))) %}
  {% if report.slices %}
    {% set cells = evalsql.step(report, 'cells', evalsql.contingency_cells(evalsql.sliced(report, cells), report.group_keys + classes,
        'mass_squares', reading.numbers, evalsql.carried(facts))) %}
  {% endif %}
  {% set counted = evalsql.step(report, 'counted', evalsql.counted_cells(engine, cells)) %}
  {% set margins = evalsql.step(report, 'margins', evalsql.contingency_margins(report, counted)) %}
  {% set titles = evalsql.input_titles(reading) %}
  {{ return(evalsql.checked(report, evalsql.step(report, 'groups', evalsql.clustering_sums(report, margins, facts)),
      evalsql.facts_again(facts | list + ['lowest_list', 'highest_list']),
      [evalsql.list_problem(engine, 'overall_lowest_list > 0 and overall_highest_list = 2', titles.label)])) }}
{% endmacro %}


{# Rows that lack a number have no mass, and make cells of their own. #}
{% macro contingency_cells(rows, keys, squares, has_numbers, facts) %}
    select{{ evalsql.leading(keys) }}
        sum(copies) as copies, sum(kept.mass) as mass, sum(kept.{{ squares }}) as mass_squares, {{ facts | join(', ') }}
    from {{ rows }} as kept{{ evalsql.group_by(keys + ([evalsql.presence(evalsql.engine(), 'kept.mass')] if has_numbers else [])) }}
{% endmacro %}


{% macro counted_cells(engine, cells) %}
    select *,
        case when {{ evalsql.has_class(engine, 'label') }}
            and {{ evalsql.has_class(engine, 'cluster_id') }}
            then {{ engine.double.format('mass') }} end as counted_mass,
        {{ evalsql.listness('label_text') }} as listness
    from (select *, nullif({{ engine.plain_text.format('label') }}, '') as label_text from {{ cells }}) as cells{{ engine.fence }}
{% endmacro %}


{# Fractions added in another order may differ, and a group's only label must have exactly its mass. #}
{% macro contingency_margins(report, cells) %}
    {%- set engine, keys = report.engine, report.group_keys %}
    {%- set in_group, in_cluster = evalsql.over(engine, keys), evalsql.over(engine, keys + evalsql.class_columns(engine, ['cluster_id'])) %}
    select *, nullif(counted_mass, 0) as cell_mass,
        nullif(sum(counted_mass) {{ in_group }}, 0) as group_mass,
        count(nullif(counted_mass, 0)) {{ in_cluster }} as cluster_cells,
        max(counted_mass) {{ in_cluster }} as largest_in_cluster
        {%- for name, window in [('label', evalsql.over(engine, keys + evalsql.class_columns(engine, ['label']))), ('cluster', in_cluster)] %},
        {%- if report.arguments.weight is none %}
        nullif(sum(counted_mass) {{ window }}, 0) as {{ name }}_mass
        {%- else %}
        nullif(case
            when count(nullif(counted_mass, 0)) {{ window }}
                = count(nullif(counted_mass, 0)) {{ in_group }}
            then sum(counted_mass) {{ in_group }}
            else sum(counted_mass) {{ window }}
        end, 0) as {{ name }}_mass
        {%- endif %}
        {%- endfor %}
    from {{ cells }}
{% endmacro %}


{# tp, fp, fn and tn count each pair of two different rows twice, at the product of their weights. #}
{% macro clustering_sums(report, cells, facts) %}
    select{{ evalsql.leading(report.group_keys) }} {{ evalsql.carried(facts) | join(', ') }},
        min(listness) as lowest_list, max(listness) as highest_list,
        {{ evalsql.total(report.engine, 'case when counted_mass is not null then copies end') }} as n,
        {{ evalsql.total(report.engine, 'case when counted_mass is null then copies end') }} as n_missing,
        sum(cell_mass * cell_mass - mass_squares) as tp,
        sum(cell_mass * (cluster_mass - cell_mass)) as fp,
        sum(cell_mass * (label_mass - cell_mass)) as fn,
        sum(cell_mass * ((group_mass - label_mass) - (cluster_mass - cell_mass))) as tn,
        sum(cell_mass) as total_mass,
        sum(case when cell_mass > 0 then largest_in_cluster / nullif(cluster_cells, 0) end) as majority_mass,
        sum(cell_mass / group_mass * ln(group_mass / label_mass)) as label_entropy,
        sum(cell_mass / group_mass * ln(group_mass / cluster_mass)) as cluster_entropy,
        sum(cell_mass / group_mass * ln(group_mass / label_mass * (cell_mass / cluster_mass))) as shared_entropy
    from {{ cells }}{{ evalsql.group_by(report.group_keys) }}
{% endmacro %}
