{# The classes that the user listed in `classes` or as the keys of `scores`, or none:
     names       their texts, in order
     by_number   whether the data is matched with them as numbers, so that 1, 1.0 and true all find the class 1
     identities  what it is matched with: those numbers, or else texts
     scores      with `scores`, the column of each #}
{% macro built_listed_classes(report) %}
  {% set classes, scores = report.arguments.get('classes'), report.arguments.get('scores') %}
  {% if scores is not none and (scores is not mapping or scores | length < 2 or scores | length > 1000 or none in scores.values()) %}
    {% do evalsql.built_refuse('scores takes a column for each of 2 to 1,000 classes, as {class: column}, not '
        ~ (scores | length ~ ' classes' if scores is mapping and scores | length > 1000 else evalsql.built_shown(scores))) %}
  {% elif classes is none %}
    {{ return(scores and dict(evalsql.built_class_list('scores', scores | list), scores=scores.values() | list)) }}
  {% endif %}

  {% set listed = evalsql.built_class_list('classes', evalsql.built_as_list(classes)) %}
  {% if scores is not none %}
    {% set scored, columns = evalsql.built_class_list('scores', scores | list).identities, scores.values() | list %}
    {% if scored | length != listed.names | length or listed.identities | reject('in', scored) | list %}
      {% do evalsql.built_refuse('classes and the keys of scores must name the same classes') %}
    {% endif %}
    {% do listed.update(scores=[]) %}
    {% for identity in listed.identities %}
      {% do listed.scores.append(columns[scored.index(identity)]) %}
    {% endfor %}
  {% endif %}
  {{ return(listed) }}
{% endmacro %}


{% macro built_class_list(argument, values) %}
  {% if not 1 <= values | length <= 50000 %}
    {% do evalsql.built_refuse(argument ~ ' takes 1 to 50,000 classes, not ' ~ values | length ~ '; leave it out to use those in the data') %}
  {% endif %}
  {% set names, texts, numbers = [], {}, {} %}
  {% for value in values %}
    {% if not ((value is string and value) or (value is number and value - value == 0)) %}
      {% do evalsql.built_refuse('a class in ' ~ argument ~ ' is a text, a number or a boolean, not ' ~ evalsql.built_shown(value)) %}
    {% endif %}
    {% set name = value | string | lower if value is boolean else (value | int if value is number and value % 1 == 0 else value) | string %}
    {% set text = {'true': '1', 'false': '0'}.get(name.lower(), name) %}
    {% do evalsql.built_refuse(argument ~ ' lists the class "' ~ name ~ '" twice') if text in texts %}
    {% do names.append(name) %}
    {% do texts.update({text: true}) %}
    {% do numbers.update({text | float: true}) if modules.re.match('-?(0|[1-9][0-9]{0,14})(\\.[0-9]+)?\\Z', text) %}
  {% endfor %}
  {% set by_number = numbers | length == names | length %}
  {{ return({'names': names, 'by_number': by_number, 'identities': (numbers if by_number else texts) | list}) }}
{% endmacro %}


{# A row for each listed class: listed_place (from 1), listed_name, listed_id, and the listed_key that `listed_key` matches. #}
{% macro built_listed_step(report) %}
  {% if 'step' not in report.listed %}
    {% set engine, entries = report.engine, [] %}
    {% for name in report.listed.names %}
      {% do entries.append(evalsql.built_literal('%05d %s' % (loop.index, name), engine)) %}
    {% endfor %}
    {% set name = engine.text.format('substr(entry, 7)') %}
    {% set id = evalsql.built_class_identity(name) %}
    {% do report.listed.update(step=evalsql.built_step(report, 'listed', evalsql.built_constants(report, 'entries', 'entry', entries),
        reuse='materialize', columns={
            'listed_place': engine.whole.format('substr(entry, 1, 5)'),
            'listed_name': name,
            'listed_id': id,
            'listed_key': engine.double.format(id) if report.listed.by_number else id})) %}
  {% endif %}
  {{ return(report.listed.step) }}
{% endmacro %}


{% macro built_listed_key(report, column) %}
  {{ return(report.engine.double.format(evalsql.built_class_number(report, column)) if report.listed.by_number
      else evalsql.built_class_identity(evalsql.built_class_text(report, column))) }}
{% endmacro %}


{# `step` with `columns`, which may use those of the listed class that `condition` finds; they are NULL if it finds none. #}
{% macro built_with_listed(report, name, step, condition, columns) %}
  {{ return(evalsql.built_step(report, name, step ~ '\n    left join ' ~ evalsql.built_listed_step(report) ~ '\n        on ' ~ condition,
      keep=evalsql.built_columns_of(report, step), columns=columns)) }}
{% endmacro %}


{# The problem of a class, given as text, that the list lacks. #}
{% macro built_unlisted_problem(report, argument, text) %}
  {{ return(evalsql.built_message(report, evalsql.built_column_title(argument, report.arguments[argument]),
      ' holds "{}", which ' ~ ('has no column in scores' if report.arguments.classes is none else 'is not in classes')
      ~ '; add it there, or leave its rows out with where', [text])) }}
{% endmacro %}
