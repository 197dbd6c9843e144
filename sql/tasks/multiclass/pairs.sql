{# The pairs of a label and a prediction in a `multiclass_task`: {step, facts, sums}. The step has the row keys, copies, and
     actual, predicted               what identifies each class; predicted is '' where an abstention counts as wrong
     label_name, prediction_name     its spelling
     label_place, prediction_place   its place among the listed classes, if there are any
     counted_mass, counted_squares   NULL in a pair that is left out
   and the columns that `sums` names. One pair may have several rows. #}

{# Without scores: rows that are stored alike are added up, and only then decoded. `listed` is the `listed_step`. #}
{% macro pairs_of_predictions(report, task, rows, listed, stored=false) %}
  {% set engine, columns, facts = report.engine, ['label', 'prediction'], evalsql.row_facts(task.reading) %}
  {% set cells = evalsql.step(report, 'cells', evalsql.merged_pairs(report, task, rows, evalsql.class_columns(engine, columns), [], facts)) %}
  {% set identified = evalsql.identified_pairs(report, task, cells, listed) %}
  {{ return({
    'step': evalsql.step(report, 'pairs', evalsql.counted_pairs(report, task, identified, 'mass_squares'), stored),
    'facts': dict(evalsql.facts_again(facts), problem='pair_problem'),
    'sums': [],
  }) }}
{% endmacro %}


{% macro identified_pairs(report, task, rows, listed) %}
  {% if not task.listed %}
    {{ return(evalsql.with_class_ids(report, rows, ['label', 'prediction'])) }}
  {% endif %}
  {% set named = evalsql.step(report, 'class_names', evalsql.class_names(report.engine, rows, ['label', 'prediction'])) %}
  {{ return(evalsql.step(report, 'placed', evalsql.places_in_list(report.engine, task.listed, named, listed, ['label', 'prediction']))) }}
{% endmacro %}


{# Rows that lack a number have no mass, and make cells of their own. #}
{% macro merged_pairs(report, task, rows, columns, sums, facts) %}
    {%- set carried, fact_keys = evalsql.carried_into_cells(report.engine, facts) %}
    select{{ evalsql.leading(report.row_keys + columns) }}
        sum(copies) as copies, sum(kept.mass) as mass{{ ', sum(kept.mass * weight) as mass_squares' if task.has_squares else '' }}
        {{- evalsql.trailing(evalsql.summed(sums) + carried) }}
    from {{ rows }} as kept
    {{- evalsql.group_by(report.row_keys + columns + fact_keys + ([evalsql.presence(report.engine, 'kept.mass')] if task.reading.numbers or task.reading.lists else [])) }}
{% endmacro %}


{% macro places_in_list(engine, classes, named, listed, columns) %}
    select named.*, {{ evalsql.for_each('as_{0}.listed_place as {0}_place', columns) | join(', ') }}
    from {{ named }} as named
    {%- for column in columns %}
    left join {{ listed }} as as_{{ column }}
        on {{ evalsql.listed_key(engine, classes, column) }} = as_{{ column }}.listed_key
    {%- endfor %}
{% endmacro %}


{# A listed class is identified by its place. Without `classes`, a prediction may be a class that has no score. A row that
   stands for none brings no class. #}
{% macro counted_pairs(report, task, identified, squares) %}
    {%- set engine = report.engine %}
    {%- set actual = engine.text.format('label_place') if task.listed else 'label_id' %}
    {%- set stray = evalsql.message(engine, 'unlisted ', '{}', [evalsql.class_identity('prediction_name')]) %}
    {%- set has_answer = 'prediction_place is not null or prediction_name is not null' if task.listed else 'prediction_id is not null' %}
    {%- set counted = 'case when copies > 0 and ' ~ ('label_place' if task.listed else 'label_id') ~ ' is not null'
        ~ ('' if task.missing_is_wrong else ' and (' ~ has_answer ~ ')') ~ ' then {0} end' %}
    select *, {{ actual }} as actual,
        coalesce({{ engine.text.format('prediction_place') ~ ', ' ~ stray if task.listed else 'prediction_id' }}, '') as predicted,
        {{ counted.format('mass') }} as counted_mass,
        {%- if task.has_squares %}
        {{ counted.format(squares) }} as counted_squares,
        {%- endif %}
        {%- if task.listed %}
        case
            when problem is not null then problem
            {%- for name in ['label', 'prediction'] if name == 'label' or (report.arguments.classes is not none and report.arguments[name] is not none) %}
            {{ evalsql.unlisted_problem(report, name ~ '_place is null and ' ~ name ~ '_name is not null', name, name ~ '_name') }}
            {%- endfor %}
        end as pair_problem
        {%- else %}
        problem as pair_problem
        {%- endif %}
    from {{ identified }}
{% endmacro %}
