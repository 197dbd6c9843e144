{# Checks of a multiclass task. Each gives `class_groups` its columns over a group's classes, its facts and its problems. #}

{# Fractions may be classes, such as half stars. They are scores if no label is one, or if very many are never a label. #}
{% macro built_fraction_checks(report) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% if arguments.prediction is none or arguments.classes is not none %}
    {{ return(none) }}
  {% endif %}
  {% set number = engine.number.format('class_id') %}
  {% set is_fraction = "class_id like '%.%' and " ~ number ~ ' <> ' ~ engine.floor.format(number) %}
  {% set is_known = 'label_rows > 0' ~ (' or class_place is not null' if report.listed else '') %}
  {% set stray = 'case when ' ~ is_known ~ ' then null when ' ~ is_fraction ~ ' then class_name end' %}
  {{ return({
      'columns': {
          'known_fractions': 'count(case when (' ~ is_known ~ ') and ' ~ is_fraction ~ ' then 1 end)',
          'stray_fractions': 'count(' ~ stray ~ ')',
          'stray_fraction': 'max(' ~ stray ~ ')'},
      'facts': {'most_known': 'max(known_fractions)', 'most_strays': 'max(stray_fractions)', 'any_stray': 'max(stray_fraction)'},
      'problems': [evalsql.built_cases([('most_strays > case when most_known = 0 then 0 else 1000 end', evalsql.built_message(report,
          evalsql.built_column_title('prediction', arguments.prediction),
          ' looks like scores, not classes: it holds {}. Pass scores as ' ~ ('score or ' if 'score' in arguments else '')
          ~ 'scores, or list the classes in classes', ['any_stray']))])],
  }) }}
{% endmacro %}


{# Scores that all lie within 0 to 1 are probabilities, and must sum to 1 as nearly as rounding to two places allows. #}
{% macro built_class_score_checks(report) %}
  {% if not report.arguments.scores %}
    {{ return(none) }}
  {% endif %}
  {% set engine, columns = report.engine, {} %}
  {% for name, (function, _) in evalsql.built_score_extremes(report).items() %}
    {% do columns.update({name: function ~ '(' ~ name ~ ')'}) %}
  {% endfor %}
  {% set slack = [0.005 * report.listed.names | length, 0.05] | min + 1e-6 %}
  {% set too_low = 'least_total < ' ~ evalsql.built_double_literal((1 - slack) | round(6), engine) %}
  {% set too_high = 'most_total > ' ~ evalsql.built_double_literal((1 + slack) | round(6), engine) %}

  {% set demanded = [] %}
  {% for name in report.get('named', []) %}
    {% set formula = evalsql.built_formula(report.catalogue, report.catalogue[name].get('end_of', name)) %}
    {% do demanded.append(name ~ ' needs probabilities') if 'are_probabilities' in formula %}
  {% endfor %}
  {% set total_problem = evalsql.built_message(report, 'scores', ' sum to {} in a row, not to 1; give a column for every class, '
      ~ 'or divide each by their sum', [engine.text.format('case when ' ~ too_low ~ ' then least_total else most_total end')]) %}
  {{ return({
      'columns': columns,
      'facts': {'lowest_of_all': 'min(lowest_score)', 'highest_of_all': 'max(highest_score)',
                'least_total': 'min(lowest_total)', 'most_total': 'max(highest_total)'},
      'problems': evalsql.built_probability_problems(report, demanded, 'a column in scores')
          + [evalsql.built_cases([('lowest_of_all < 0 or highest_of_all > 1', 'null'), (too_low ~ ' or ' ~ too_high, total_problem)])],
  }) }}
{% endmacro %}
