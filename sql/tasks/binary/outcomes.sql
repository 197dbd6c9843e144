{# From the checked rows of a `binary_task` to its outcomes: {step, facts, sums}. The step has the rows' columns, and
     actual                1 or 0
     positives, negatives  the mass of each class; both are NULL in a row that is left out
     X_squares             the same with squared weights, if the task `has_squares`
     predicted             1 or 0, if a prediction or a threshold decides it
     rank_score            the score; where a missing one counts as wrong, the worst there could be
   and the columns that `sums` names, which add up. #}

{# An outcome for each row, for the steps that need its class beside its score. `losses` has {name: SQL over a row},
   NULL where `actual` is. #}
{% macro outcomes_of_rows(report, task, rows, losses={}) %}
  {% set sums = {} %}
  {% for name, loss in losses.items() %}
    {% do sums.update({name: 'mass * ' ~ loss}) %}
  {% endfor %}
  {% set decoded = evalsql.step(report, 'classes', evalsql.binary_classes(report, task, rows, task.threshold and evalsql.flagged('score', task.threshold))) %}
  {% set squares = 'mass' if report.arguments.weight is none else 'mass * weight' %}
  {{ return({
    'step': evalsql.step(report, 'outcomes', evalsql.outcomes(report, task, decoded, squares, sums, is_ranked=task.has_score)),
    'facts': dict(evalsql.binary_row_facts(task, 'score' if task.missing_is_wrong else 'rank_score'),
        **evalsql.binary_class_facts(task.classes, report.arguments.positive)),
    'sums': sums | list,
  }) }}
{% endmacro %}


{# `outcomes_of_cells` with the `outcome_losses` that `needs` names, and `more`, for which each row's class is decoded too. #}
{% macro outcomes_with_losses(report, task, rows, needs, within=[], more={}) %}
  {% set losses, totals, sums = dict(evalsql.outcome_losses(report.engine, task, needs), **more), {}, {} %}
  {% for name, loss in losses.items() %}
    {% do totals.update({'cell_' ~ name: evalsql.laid_out(loss)}) %}
    {% do sums.update({name: 'cell_' ~ name}) %}
  {% endfor %}
  {% set rows = evalsql.step(report, 'labelled', evalsql.binary_classes(report, dict(task, classes=['label']), rows)) if losses else rows %}
  {{ return(evalsql.outcomes_of_cells(report, task, rows, within, totals, sums)) }}
{% endmacro %}


{# An outcome for each cell of rows that are stored alike, so that classes are decoded only a few times.
     within  further columns of the rows that tell cells apart
     totals  {name: SQL over a row}, each weighted and added up in a cell
     sums    {name: SQL over a cell}, which may use those, and is NULL where `actual` is #}
{% macro outcomes_of_cells(report, task, rows, within=[], totals={}, sums={}) %}
  {% set facts = evalsql.binary_row_facts(task) %}
  {% set cells = evalsql.step(report, 'cells', evalsql.stored_cells(report, task, rows, within, totals, facts)) %}
  {% set decoded = evalsql.step(report, 'classes', evalsql.binary_classes(report, task, cells,
      task.threshold and ('nullif(is_flagged, 2)' if report.engine.groups_by_index else 'case when is_flagged then 1 when not is_flagged then 0 end'))) %}
  {% set squares = 'mass' if report.arguments.weight is none else 'mass_squares' %}
  {{ return({
    'step': evalsql.step(report, 'outcomes', evalsql.outcomes(report, task, decoded, squares, sums)),
    'facts': dict(evalsql.facts_again(facts), **evalsql.binary_class_facts(task.classes, report.arguments.positive)),
    'sums': sums | list,
  }) }}
{% endmacro %}


{% macro binary_row_facts(task, score='score') %}
  {% set facts = evalsql.row_facts(task.reading) %}
  {% do facts.update({'lowest_score': score, 'highest_score': score}) if task.has_score %}
  {% do facts.update({'lowest_threshold': 'row_threshold', 'highest_threshold': 'row_threshold'}) if task.threshold == 'row_threshold' %}
  {{ return(facts) }}
{% endmacro %}


{# Rows that lack a number have no mass, and make cells of their own. As a number, is_flagged is 2 for those; see `presence`. #}
{% macro stored_cells(report, task, rows, within, totals, facts) %}
    {%- set columns = (report.row_keys + evalsql.class_columns(report.engine, task.classes) + within) | unique | list %}
    {%- set flag = 'case when score >= {0} then 1 when score < {0} then 0 else 2 end' if report.engine.groups_by_index else 'score >= {0}' %}
    {%- set answer = [flag.format(task.threshold)] if task.threshold else [] %}
    {%- set carried, fact_keys = evalsql.carried_into_cells(report.engine, facts) %}
    select{{ evalsql.leading(columns + evalsql.for_each('{0} as is_flagged', answer)) }}
        sum(copies) as copies, sum(kept.mass) as mass
        {%- if task.has_squares and report.arguments.weight is not none %}, sum(kept.mass * weight) as mass_squares{% endif %}
        {%- for name, sql in totals.items() %},
        sum(kept.mass * {{ sql }}) as {{ name }}
        {%- endfor %}
        {{- (',\n        ' if totals else ', ') ~ evalsql.in_lines(carried) }}
    from {{ rows }} as kept
    {{- evalsql.group_by(columns + answer + fact_keys + ([evalsql.presence(report.engine, 'kept.mass')] if task.reading.numbers else [])) }}
{% endmacro %}


{% macro binary_classes(report, task, rows, answer=none) %}
    select *, {{ evalsql.binary_class(report.engine, 'label', report.arguments.positive) }} as actual
        {%- if 'prediction' in task.classes %},
        {{ evalsql.binary_class(report.engine, 'prediction', report.arguments.positive) }} as answer
        {%- elif answer %},
        {{ answer }} as answer
        {%- endif %}
    from {{ rows }}{{ report.engine.fence }}
{% endmacro %}


{% macro outcomes(report, task, decoded, squares, sums, is_ranked=false) %}
    {%- set engine, positive = report.engine, report.arguments.positive %}
    {#- A curve shows its scores, so there they stay probabilities. #}
    {%- set order = 'score_order' if report.arguments.get('logits') and report.name in ['binary_metrics', 'compare_groups'] else 'score' %}
    {%- set needs_answer = 'prediction' in task.classes and not task.missing_is_wrong %}
    {%- set counted = 'case when answer is not null then {0} end' if needs_answer else '{0}' %}
    select *, {{ counted.format('mass * actual') }} as positives, {{ counted.format('mass * (1 - actual)') }} as negatives
        {%- if 'prediction' in task.classes or task.threshold %}, {{ 'coalesce(answer, 1 - actual)' if task.missing_is_wrong else 'answer' }} as predicted{% endif %}
        {%- if is_ranked and task.missing_is_wrong %},
        coalesce({{ order }}, (1 - 2 * actual) * {{ evalsql.largest_double(engine) }}) as rank_score
        {%- elif is_ranked %}, {{ order }} as rank_score
        {%- endif %}
        {%- if task.has_squares %},
        {{ counted.format(squares ~ ' * actual') }} as positives_squares, {{ counted.format(squares ~ ' * (1 - actual)') }} as negatives_squares
        {%- endif %}
        {%- for name, sql in sums.items() %},
        {{ counted.format(evalsql.laid_out(sql)) }} as {{ name }}
        {%- endfor %}
        {%- for name in task.classes %},
        {{ evalsql.other_class(engine, name, 'actual' if name == 'label' else 'answer', positive) }} as other_{{ name }}
        {%- endfor %}
    from {{ decoded }}{{ engine.fence }}
{% endmacro %}


{# The `needed_losses` of an outcome. A missing score that counts as wrong is sure of the other class. #}
{% macro outcome_losses(engine, task, needs) %}
  {% set score = 'coalesce(score, 1 - actual)' if task.missing_is_wrong else 'score' %}
  {{ return(evalsql.needed_losses(engine, evalsql.score_losses(engine, 'actual', score), needs)) }}
{% endmacro %}
