{# Labels and predictions that were never meant to be compared as they are stored would still give a plausible accuracy.
   Unless the user has listed the classes, these signs of it fail the query. #}

{# {step, facts, problems} for `checked`. `counts` has a row for each class_id in a group of `keys`, with class_name,
   label_rows and predicted_rows; `is_known` tells the rows of classes that a prediction may be. `titles` has those of the
   label and the prediction. #}
{% macro class_doubts(report, counts, keys, titles, is_known='label_rows > 0') %}
  {% set engine = report.engine %}
  {% set traits = evalsql.step(report, 'class_traits', evalsql.class_traits(engine, counts, is_known)) %}
  {% set compared = evalsql.step(report, 'spellings', evalsql.other_spellings(engine, traits, keys)) %}
  {% set facts = {
      'lowest_label_list': 'case when label_rows > 0 then listness end',
      'lowest_predicted_list': 'case when predicted_rows > 0 then listness end',
      'highest_list': 'listness',
      'highest_bytes': 'case when ' ~ evalsql.has_escaped_bytes(engine, 'class_name') ~ ' then class_name end',
      'highest_known_fraction': 'case when label_rows > 0 then fraction end',
      'highest_stray_fraction': 'case when label_rows = 0 then fraction end',
      'highest_strays': 'strays',
      'highest_in_common': "case when predicted_rows > 0 and class_id <> '' then is_ever_known end",
      'lowest_prediction': 'case when predicted_rows > 0 then class_name end',
      'highest_respelled': 'case when is_ever_known = 0 and number = floor(number) and as_a_label is not null then class_name end'} %}
  {{ return({'step': compared, 'facts': facts, 'problems': evalsql.doubt_problems(report, titles)}) }}
{% endmacro %}


{# A code such as 12e345 is no number, and would overflow. #}
{% macro class_traits(engine, counts, is_known) %}
    select *,
        {{ evalsql.listness('class_name') }} as listness,
        case when class_name like '%.%' or lower(class_name) not like '%e%'
            then {{ engine.text_number.format('class_name') }} end as number,
        max(case when {{ is_known }} then 1 else 0 end) {{ evalsql.over(engine, ['class_id']) }} as is_ever_known
    from {{ counts }}
{% endmacro %}


{# Only whole numbers count as respelled, since 1.1 and 1.10 may be two versions. #}
{% macro other_spellings(engine, traits, keys) %}
    select *, case when number <> floor(number) then class_name end as fraction,
        count(case when label_rows = 0 and number <> floor(number) then 1 end) {{ evalsql.over(engine, keys) }} as strays,
        max(case when label_rows > 0 and abs(number) < 1e15 then class_name end) {{ evalsql.over(engine, ['number']) }} as as_a_label
    from {{ traits }}
{% endmacro %}


{# Fractions may be classes, such as half stars. They are scores if no label is one, or if very many are never a label. #}
{% macro doubt_problems(report, titles) %}
  {% set engine, can_list = report.engine, 'classes' in report.arguments %}
  {% set as_scores = ['score'] if 'score' in report.arguments else [] %}
  {{ return([
    evalsql.list_problem(engine, 'overall_lowest_label_list > 0 and (overall_highest_list = 2 or overall_lowest_predicted_list = 0)', titles.label, can_list),
    evalsql.list_problem(engine, 'overall_lowest_predicted_list > 0 and overall_lowest_label_list = 0', titles.prediction, can_list),
    evalsql.problem_when(engine, 'overall_highest_bytes is not null', 'the class', ' "{}" is stored as bytes; decode it to text with an expr', ['overall_highest_bytes']),
    evalsql.problem_when(engine, 'overall_highest_strays > case when overall_highest_known_fraction is null then 0 else 1000 end', titles.prediction,
        ' looks like scores, not classes: it holds {}. ' ~ ('Pass scores as ' ~ (as_scores + ['scores']) | join(' or ') ~ ', or list the classes in classes'
        if can_list else 'Pass the predicted classes'), ['overall_highest_stray_fraction']),
    evalsql.problem_when(engine, 'overall_highest_respelled is not null', titles.prediction,
        ' holds "{}", a number that the labels spell otherwise; cast both to numbers with an expr'
        ~ (', or list the classes in classes' if can_list else ''), ['overall_highest_respelled']),
    evalsql.problem_when(engine, 'overall_highest_in_common = 0', titles.prediction,
        ' has no class in common with the labels: it holds "{}". Map it to theirs with an expr'
        ~ ('; or, if it truly is never right, list all classes in classes' if can_list else ''), ['overall_lowest_prediction']),
  ]) }}
{% endmacro %}
