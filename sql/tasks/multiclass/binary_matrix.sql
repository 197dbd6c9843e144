{# `multiclass_cells` for a binary task, which always has four. #}
{% macro binary_cells(report) %}
  {% if report.arguments.scores is not none %}
    {% do evalsql.refuse('scores is for a column a class, and score, positive and threshold for two classes; leave out one side') %}
  {% endif %}
  {% set engine, task, listed = report.engine, evalsql.binary_task(report), evalsql.listed_classes(report.arguments) %}
  {% set positive = evalsql.given_class('positive takes', 1 if report.arguments.positive is none else report.arguments.positive) %}
  {% set outcomes = evalsql.outcomes_of_cells(report, task, evalsql.read_rows(report, task.reading)) %}
  {% set named = evalsql.step(report, 'class_names', evalsql.class_names(engine, outcomes.step, task.classes)) %}
  {% set groups = evalsql.step(report, 'groups', evalsql.binary_matrix_groups(report, task, outcomes, evalsql.sliced(report, named), listed)) %}

  {% set facts = dict(evalsql.facts_again(outcomes.facts), positive_label='positive_label', negative_label='negative_label') %}
  {% set problems = evalsql.binary_problems(report, task, ['a confusion matrix then needs a threshold'] if task.lacks_threshold else []) %}
  {% if listed %}
    {% do facts.update(unlisted='unlisted') %}
    {% do problems.append('when overall_unlisted is not null then overall_unlisted') %}
  {% endif %}
  {% set checked = evalsql.checked(report, groups, facts, problems) %}
  {% set names = evalsql.listed_binary_names(engine, listed, positive) if listed else evalsql.found_binary_names(report, task, positive) %}
  {% set titled = evalsql.step(report, 'titled', evalsql.binary_names(checked, names)) %}
  {{ return(evalsql.step(report, 'matrix', evalsql.four_cells(report, titled, evalsql.constants(report, 'cell', range(4))))) }}
{% endmacro %}


{% macro binary_matrix_groups(report, task, outcomes, cells, listed) %}
    {%- set engine = report.engine %}
    select{{ evalsql.leading(report.group_keys) }}
        {{ evalsql.total(engine, 'case when positives is not null then copies end') }} as group_n,
        {{ evalsql.total(engine, 'case when positives is null then copies end') }} as n_missing,
        {{ evalsql.total(engine, 'positives + negatives') }} as total_mass,
        {%- for cell in range(4) %}
        {{ evalsql.total(engine, 'case when positives is not null and 2 * actual + predicted = ' ~ cell ~ ' then copies end') }} as rows_{{ cell }},
        {{ evalsql.total(engine, 'case when 2 * actual + predicted = ' ~ cell ~ ' then positives + negatives end') }} as mass_{{ cell }},
        {%- endfor %}
        min(case when actual = 1 then label_name end) as positive_label, min(case when actual = 0 then label_name end) as negative_label
        {%- if listed %},
        min(case
            {%- for column in task.classes %}
            {%- set matches = [] %}
            {%- for value in evalsql.as_list(report.arguments.classes) %}
              {%- do matches.append('coalesce(' ~ evalsql.class_is(engine, column, value, 'classes') ~ ', false)') %}
            {%- endfor %}
            {{ evalsql.unlisted_problem(report, column ~ '_name is not null and not (' ~ matches | join('\n                or ') ~ ')', column, column ~ '_name') }}
            {%- endfor %}
        end) as unlisted
        {%- endif %}
        {{- evalsql.trailing(evalsql.carried(outcomes.facts, from_rows=true)) }}
    from {{ cells }}{{ evalsql.group_by(report.group_keys) }}
{% endmacro %}


{# In the words of the labels; a class that no label has takes the prediction's word, or the other class's opposite. #}
{% macro found_binary_names(report, task, positive) %}
  {% set given, is_truth = evalsql.literal(report.engine, positive.name), positive.number in [0, 1] %}
  {% set own, opposite = ("'1'", "'0'") if positive.number == 1 else ("'0'", "'1'") %}
  {% set positives, negatives = ['overall_positive_label'], ['overall_negative_label'] %}
  {% do positives.append(evalsql.truth_spelled_like('overall_negative_label', own)) if is_truth %}
  {% do negatives.append('overall_lowest_other_prediction') if 'prediction' in task.classes and report.arguments.positive is not none %}
  {% do negatives.append(evalsql.truth_spelled_like('coalesce(overall_positive_label, ' ~ given ~ ')', opposite)) if is_truth %}
  {{ return({
    'positive_name': evalsql.first_of(positives + [given]),
    'negative_name': evalsql.first_of(negatives + [evalsql.literal(report.engine, 'not ' ~ positive.name)]),
  }) }}
{% endmacro %}


{% macro listed_binary_names(engine, listed, positive) %}
  {% set identity = positive.number if listed.by_number else positive.identity %}
  {% if listed.names | length != 2 or identity not in listed.identities %}
    {% do evalsql.refuse('with score or positive, classes lists the positive class "' ~ positive.name ~ '" and one other') %}
  {% endif %}
  {% set place = listed.identities.index(identity) %}
  {{ return({
    'positive_name': engine.text_literal.format(evalsql.literal(engine, listed.names[place])),
    'negative_name': engine.text_literal.format(evalsql.literal(engine, listed.names[1 - place])),
  }) }}
{% endmacro %}


{% macro binary_names(groups, names) %}
    select *,
        {{ names.positive_name }} as positive_name,
        {{ names.negative_name }} as negative_name
    from {{ groups }}
{% endmacro %}


{% macro four_cells(report, groups, cells) %}
    select{{ evalsql.leading(report.group_keys) }} group_n, n_missing, total_mass,
        case when cell in (2, 3) then 1 else 0 end as actual, case when cell in (2, 3) then positive_name else negative_name end as actual_name,
        case when cell in (1, 3) then 1 else 0 end as predicted, case when cell in (1, 3) then positive_name else negative_name end as predicted_name,
        case cell {{ evalsql.for_each('when {0} then rows_{0}', range(4)) | join(' ') }} end as cell_rows,
        case cell {{ evalsql.for_each('when {0} then mass_{0}', range(4)) | join(' ') }} end as cell_mass
    from {{ groups }}
    cross join {{ cells }}
{% endmacro %}
