{# The classes that the user listed in `classes` or as the keys of `scores`, or none:
     names       their texts, in order
     by_number   whether the data is matched with them as numbers, so that 1, 1.0 and true all find the class 1
     identities  what it is matched with: those numbers, or else texts
     scores      with `scores`, the column of each #}
{% macro listed_classes(arguments) %}
  {% set classes, scores = arguments.get('classes'), arguments.get('scores') %}
  {% if scores is not none and (scores is not mapping or scores | length < 2 or scores | length > 1000 or none in scores.values() | list) %}
    {% do evalsql.refuse('scores takes a column for each of 2 to 1,000 classes, as {class: column}, not '
        ~ (scores | length ~ ' classes' if scores is mapping and scores | length > 1000 else evalsql.shown(scores))) %}
  {% elif classes is none %}
    {{ return(scores and dict(evalsql.class_list('scores', scores | list), scores=scores.values() | list)) }}
  {% endif %}

  {% set listed, columns = evalsql.class_list('classes', evalsql.as_list(classes)), [] %}
  {% if scores is not none %}
    {% set scored = evalsql.class_list('scores', scores | list).identities %}
    {% if scored | length != listed.names | length or listed.identities | reject('in', scored) | list %}
      {% do evalsql.refuse('classes and the keys of scores must name the same classes') %}
    {% endif %}
    {% for identity in listed.identities %}
      {% do columns.append((scores.values() | list)[scored.index(identity)]) %}
    {% endfor %}
  {% endif %}
  {{ return(dict(listed, scores=columns)) }}
{% endmacro %}


{% macro class_list(argument, values) %}
  {% if values | length < 1 or values | length > 50000 %}
    {% do evalsql.refuse(argument ~ ' takes 1 to 50,000 classes, not ' ~ values | length ~ '; leave it out to use those in the data') %}
  {% endif %}
  {% set names, texts, numbers = [], {}, {} %}
  {% for value in values %}
    {% set class = evalsql.given_class('a class in ' ~ argument ~ ' is', value) %}
    {% do evalsql.refuse(argument ~ ' lists the class "' ~ class.name ~ '" twice') if class.identity in texts %}
    {% do names.append(class.name) %}
    {% do texts.update({class.identity: true}) %}
    {% do numbers.update({class.number | string: class.number}) if class.number is not none %}
  {% endfor %}
  {% set by_number = numbers | length == names | length %}
  {{ return({'names': names, 'by_number': by_number, 'identities': (numbers.values() if by_number else texts) | list}) }}
{% endmacro %}


{# A step with a row for each listed class: listed_place (from 1), listed_name, and the listed_key that `listed_key` matches. #}
{% macro listed_step(report, listed) %}
  {% set entries = [] %}
  {% for name in listed.names %}
    {% do entries.append(report.engine.text_literal.format(evalsql.literal(report.engine, (100000 + loop.index) ~ ' ' ~ name))) %}
  {% endfor %}
  {{ return(evalsql.step(report, 'listed', evalsql.listed_entries(report.engine, listed, evalsql.constants(report, 'entry', entries)), stored=true)) }}
{% endmacro %}


{% macro listed_entries(engine, listed, entries) %}
    {%- set identity = evalsql.class_identity('listed_name') %}
    select *, {{ engine.double.format(identity) if listed.by_number else identity }} as listed_key
    from (
        select {{ engine.whole.format(engine.substring ~ '(entry, 1, 6)') }} - 100000 as listed_place,
            {{ engine.text.format(engine.substring ~ '(entry, 8)') }} as listed_name
        from {{ entries }}
    ) as entries
{% endmacro %}


{# What a stored class is matched with the list by. #}
{% macro listed_key(engine, listed, column) -%}
  {%- if listed.by_number -%}
        {{ engine.double.format(evalsql.class_number(engine, column)) }}
  {%- else -%}
        {{ evalsql.class_identity(column ~ '_name') }}
  {%- endif -%}
{%- endmacro %}


{# A branch of a `case`: the problem of a class, given as text, that the list lacks. #}
{% macro unlisted_problem(report, condition, argument, text) %}
  {{ return(evalsql.problem_when(report.engine, condition, evalsql.column_title(argument, report.arguments[argument]),
      ' holds "{}", which ' ~ ('has no column in scores' if report.arguments.classes is none else 'is not in classes')
      ~ '; add it there. To average over some classes only, use average_over in multiclass_metrics', [text])) }}
{% endmacro %}
