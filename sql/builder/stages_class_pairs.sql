{# The rows of `multiclass_rows`, added up for each group's stored label and prediction, which are then decoded:
     actual, predicted               what identifies the class; predicted is '' where an abstention counts as wrong
     label_text, prediction_text     its spelling
     label_place, prediction_place   its place among the listed classes
     is_counted, copies, mass, mass_squares, problem, and the columns of `score_extremes`
   `totals` is {name: aggregate over the rows}. Two spellings of one class are still two rows here. #}
{% macro built_class_pairs(report, rows, totals={}) %}
  {% set arguments = report.arguments %}
  {% set stored = ['label'] if arguments.prediction is none else ['label', 'prediction'] %}
  {% set columns = dict(totals, copies=evalsql.built_sum_copies(report), mass=evalsql.built_sum_mass(report),
      mass_squares=evalsql.built_sum_mass_squares(report), problem='min(problem)') %}
  {% for name, (function, column) in evalsql.built_score_extremes(report).items() %}
    {% do columns.update({name: function ~ '(' ~ column ~ ')'}) %}
  {% endfor %}
  {% set pairs = evalsql.built_step(report, 'pairs', rows, columns=columns,
      group_by=report.row_keys + evalsql.built_exactly(report, stored) + ['has_numbers'] + ([] if 'prediction' in stored else ['top_place'])) %}

  {% set texts = {} %}
  {% for name in stored %}
    {% do texts.update({name ~ '_text': evalsql.built_class_text(report, name)}) %}
  {% endfor %}
  {% set spelled = evalsql.built_step(report, 'spelled', pairs, keep=evalsql.built_columns_of(report, pairs), columns=texts) %}
  {% set identified = evalsql.built_identified_by_list(report, spelled) if report.listed else evalsql.built_identified_by_value(report, spelled) %}

  {% set needed = ['has_numbers', 'actual is not null'] + ([] if evalsql.built_missing_is_wrong(report) else ['predicted is not null']) %}
  {{ return(evalsql.built_sliced(report, evalsql.built_step(report, 'class_pairs', identified, keep=evalsql.built_columns_of(report, identified),
      reuse='materialize', columns={'is_counted': '(' ~ needed | join(' and ') ~ ')', 'predicted': "coalesce(predicted, '')"}))) }}
{% endmacro %}


{# {name: (min or max, column of the rows)}: what the checks on scores need to know of the whole input. #}
{% macro built_score_extremes(report) %}
  {{ return({
      'lowest_score': ('min', 'case when has_scores then row_lowest end'),
      'highest_score': ('max', 'case when has_scores then row_highest end'),
      'lowest_total': ('min', 'row_total'),
      'highest_total': ('max', 'row_total'),
  } if report.arguments.scores else {}) }}
{% endmacro %}


{# Two texts are one class only if they are spelled alike, since codes such as 250.0 and 250.00 differ. Where either column
   holds numbers, they are compared as numbers. #}
{% macro built_identified_by_value(report, pairs) %}
  {% set engine, numbers, ids = report.engine, {}, {} %}
  {% for name, other, id in [('label', 'prediction', 'actual'), ('prediction', 'label', 'predicted')] %}
    {% set text, number = name ~ '_text', name ~ '_number' %}
    {# A NULL tells its column's type on every engine but SQLite, where not even a cast gives it one. #}
    {% set other_is_number = 'not (' ~ engine.is_text.format(other) ~ ') and (' ~ other ~ ' is not null or '
        ~ engine.is_text.format(engine.text.format(other)) ~ ')' %}
    {% do numbers.update({number: evalsql.built_cases([(
        '(not (' ~ engine.is_text.format(name) ~ ') or ' ~ other_is_number ~ ') and ' ~ text ~ " like '%.%'", engine.number.format(text))])}) %}
    {% do ids.update({id: evalsql.built_cases([
        (number ~ ' is null or abs(' ~ number ~ ') >= 1e15', evalsql.built_class_identity(text)),
        (number ~ ' = ' ~ engine.floor.format(number), engine.text.format(engine.whole.format(number))),
    ], engine.text.format(number))}) %}
  {% endfor %}
  {% set read = evalsql.built_step(report, 'read_as_numbers', pairs, keep=evalsql.built_columns_of(report, pairs), columns=numbers) %}
  {{ return(evalsql.built_step(report, 'identified', read, keep=evalsql.built_columns_of(report, pairs), columns=ids)) }}
{% endmacro %}


{# A listed class takes the list's spelling. Without `classes`, a prediction may be a class that has no score. #}
{% macro built_identified_by_list(report, pairs) %}
  {% set result = namespace(step=pairs) %}
  {% for name, id in [('label', 'actual'), ('prediction', 'predicted')] %}
    {% set text, is_stored = name ~ '_text', report.arguments[name] is not none %}
    {% set columns = {name ~ '_place': 'listed_place', id: 'listed_id', text: 'listed_name'} %}
    {% if is_stored %}
      {% do columns.update({id: 'coalesce(listed_id, ' ~ evalsql.built_class_identity(text) ~ ')', text: 'coalesce(listed_name, ' ~ text ~ ')'}) %}
    {% endif %}
    {% if is_stored and (name == 'label' or report.arguments.classes is not none) %}
      {% do columns.update(problem='coalesce(problem, case when listed_place is null and ' ~ text ~ ' is not null then '
          ~ evalsql.built_unlisted_problem(report, name, text) ~ ' end)') %}
    {% endif %}
    {% set result.step = evalsql.built_with_listed(report, 'listed_' ~ name ~ 's', result.step,
        evalsql.built_listed_key(report, name) ~ ' = listed_key' if is_stored else 'top_place = listed_place', columns) %}
  {% endfor %}
  {{ return(result.step) }}
{% endmacro %}
