{# The positive class is never guessed. Without `positive`, the classes are booleans or 0 and 1; with it, all the columns of
   classes together hold at most one other value. #}

{# 1 for the positive class and 0 for the other. It is NULL for a missing class and, without `positive`, for a third. #}
{% macro binary_class(engine, column, positive) -%}
  {%- if positive is none -%}
        case {{ evalsql.class_number(engine, column) }} when 1 then 1 when 0 then 0 end
  {%- else -%}
        case
            when {{ evalsql.class_is(engine, column, positive, 'positive') }} then 1
            when {{ evalsql.has_class(engine, column) }} then 0
        end
  {%- endif -%}
{%- endmacro %}


{# What the checks must see of the stored class `column`, which `binary_class` made `decoded`. #}
{% macro other_class(engine, column, decoded, positive) -%}
        case when {{ decoded }} {{ 'is null' if positive is none else '= 0' }} then {{ evalsql.class_text(engine, column) if positive is none else evalsql.class_name(engine, column) }} end
{%- endmacro %}


{# The facts about the columns other_X, for each X of `classes`. #}
{% macro binary_class_facts(classes, positive) %}
  {% set facts = {} %}
  {% for name in classes %}
    {% do facts.update({'lowest_other_' ~ name: 'other_' ~ name}) if positive is not none %}
    {% do facts.update({'highest_other_' ~ name: 'other_' ~ name}) %}
  {% endfor %}
  {{ return(facts) }}
{% endmacro %}


{# The `problems` of `checked` that those facts show. `titles` has {name: title}, and `overall` goes before a fact's name. #}
{% macro binary_class_problems(engine, classes, titles, positive, overall='overall_') %}
  {% set problems = [] %}
  {% for name in classes %}
    {% set first, last = overall ~ 'lowest_other_' ~ name, overall ~ 'highest_other_' ~ name %}
    {% if positive is none %}
      {% do problems.append(evalsql.problem_when(engine, last ~ ' is not null', titles[name], evalsql.unknown_class_wording(name), [last])) %}
    {% else %}
      {% do problems.append(evalsql.third_class_problem(engine, titles[name] ~ ' holds', first, last, positive)) %}
      {% for earlier in classes[:loop.index0] %}
        {% do problems.append(evalsql.third_class_problem(engine, titles[earlier] ~ ' and ' ~ titles[name] ~ ' hold',
            overall ~ 'lowest_other_' ~ earlier, first, positive)) %}
      {% endfor %}
    {% endif %}
  {% endfor %}
  {{ return(problems) }}
{% endmacro %}


{% macro third_class_problem(engine, subject, one, another, positive) %}
  {{ return(evalsql.problem_when(engine, evalsql.class_identity(one) ~ '\n                <> ' ~ evalsql.class_identity(another), subject,
      evalsql.third_class_wording(), [one, another, evalsql.literal(engine, evalsql.given_class('positive takes', positive).name)])) }}
{% endmacro %}


{% macro unknown_class_wording(column) %}
  {{ return(' holds "{}", not 0, 1 or a boolean; name the positive class with positive' ~ ('' if column == 'label' else ', or pass scores as score')) }}
{% endmacro %}


{% macro third_class_wording() %}
  {{ return(' "{}" and "{}" besides the positive "{}"; a binary task has two classes') }}
{% endmacro %}
