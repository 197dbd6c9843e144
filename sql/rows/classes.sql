{# Reading a class from a column whose type is unknown: boolean, whole, fractional or text. Where a report can, it groups by
   the stored value first and decodes the few groups. #}

{# The class as the engine writes it, or NULL if it is missing: NULL, NaN or empty text. #}
{% macro class_text(engine, column) -%}
        case when {{ evalsql.in_lines([engine.is_text.format(column), 'not ' ~ evalsql.is_nan(engine, column)], ' or ', indent=16) }}
                then nullif({{ engine.text.format(column) }}, '') end
{%- endmacro %}


{# True unless the class is missing; quicker than `class_text`. #}
{% macro has_class(engine, column) -%}
  {%- set text = engine.text.format(column) -%}
        ({{ column }} is not null and case when {{ engine.is_text.format(column) }}
                then {{ text }} <> ''
                else not {{ evalsql.is_nan(engine, column) }} end)
{%- endmacro %}


{% macro is_nan(engine, column) %}
  {{ return(engine.is_nan.format(column) if engine.is_nan else '(lower(' ~ engine.plain_text.format(column) ~ ") in ('nan', '-nan'))") }}
{% endmacro %}


{# The class in the user's own words. Engines spell the number one as 1, 1.0, 1.00 and 1.0E0, so a whole number is
   respelled; text never is, since codes such as 250.0 and 250.00 differ. #}
{% macro class_name(engine, column) -%}
  {%- set text = engine.text.format(column) -%}
  {%- set number = engine.text_number.format(engine.plain_text.format(column)) -%}
        case
            when {{ engine.is_text.format(column) }} or {{ text }} not like '%.%'
                then {{ evalsql.class_text(engine, column) }}
            when abs({{ number }}) < 1e15
                and {{ number }}
                = floor({{ number }})
                then {{ engine.number_text.format(engine.whole.format(number)) }}
            else {{ text }}
        end
{%- endmacro %}


{# The class as a double, with true as 1 and false as 0; NULL for other words. #}
{% macro class_number(engine, column) -%}
  {%- set text = engine.plain_text.format(column) -%}
  {%- if engine.class_number -%}
        case when not {{ engine.is_text.format(column) }}
            then {{ engine.class_number.format(column) }}
            else {% else -%}
        case {{ text }} when '0' then 0 when '1' then 1 else{{ '\n            ' if text | length > 50 else ' ' }}{% endif -%}
        case lower({{ text }}) when 'false' then 0 when 'true' then 1
        {{- ' ' if engine.class_number and engine.text_number | length < 50 else '\n            ' }}else {{ engine.text_number.format(text) }} end end
{%- endmacro %}


{# What makes two class names the same class: true in any case is 1, and false is 0. #}
{% macro class_identity(name) -%}
        case lower({{ name }}) when 'true' then '1' when 'false' then '0' else {{ name }} end
{%- endmacro %}


{# A class that a user gave in `argument`: its `name`, its `identity` as above, and its `number` if it reads as one.
   A double cannot tell apart whole numbers of more than 15 digits. #}
{% macro given_class(argument, value) %}
  {% if not ((value is string and value) or value is boolean or evalsql.is_finite_number(value)) %}
    {% do evalsql.refuse(argument ~ ' a text, a number or a boolean, not ' ~ evalsql.shown(value)) %}
  {% endif %}
  {% set name = value | string | lower if value is boolean else (value | int if value is number and value % 1 == 0 else value) | string %}
  {% set identity = {'true': '1', 'false': '0'}.get(name.lower(), name) %}
  {% set is_number = value | abs < 1e15 if value is number else modules.re.fullmatch('[-+]?[0-9]{1,15}(\\.[0-9]+)?', identity) %}
  {{ return({'name': name, 'identity': identity, 'number': identity | float if is_number else none}) }}
{% endmacro %}


{# True where the stored class is `value`. A text such as '1' from the command line also finds the number, but in a text
   column only that very text. #}
{% macro class_is(engine, column, value, argument) -%}
  {%- set given = evalsql.given_class(argument ~ ' takes', value) -%}
  {%- set same_text = engine.text.format(column) ~ ' = ' ~ evalsql.literal(engine, given.name) -%}
  {%- if given.number is none -%}
        {{ same_text }}
  {%- elif value is string and given.name == given.identity -%}
        case when {{ engine.is_text.format(column) }} then {{ same_text }}
            else {{ evalsql.class_number(engine, column) }} = {{ evalsql.double_literal(engine, given.number) }} end
  {%- else -%}
        {{ evalsql.class_number(engine, column) }} = {{ evalsql.double_literal(engine, given.number) }}
  {%- endif -%}
{%- endmacro %}


{% macro missing_is_wrong(arguments) %}
  {{ return(evalsql.one_of('missing_prediction', arguments.get('missing_prediction'), ['exclude', 'wrong']) == 'wrong') }}
{% endmacro %}
