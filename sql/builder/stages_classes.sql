{# Reading a class from a column whose type is unknown: boolean, whole, fractional or text. These are cheap for each row
   on DuckDB alone, so group by the stored value first and decode the few groups where possible. #}

{# True for NULL, NaN and empty text. #}
{% macro built_class_is_missing(report, column) %}
  {% set engine = report.engine %}
  {% set text = engine.text.format(column) %}
  {% set is_nan = engine.is_nan.format(column) if engine.is_nan else 'lower(' ~ text ~ ") in ('nan', '-nan')" %}
  {% set if_whole = 'when ' ~ engine.is_whole.format(column) ~ ' then false ' if engine.is_whole else '' %}
  {{ return('(' ~ column ~ ' is null or case ' ~ if_whole ~ 'when ' ~ engine.is_text.format(column) ~ ' then ' ~ text ~ " = '' when "
      ~ is_nan ~ ' then true else false end)') }}
{% endmacro %}


{# The class as a double, with true as 1 and false as 0; NULL for other words. #}
{% macro built_class_number(report, column) %}
  {% set engine = report.engine %}
  {% set text = engine.text.format(column) %}
  {% set from_text = 'case lower(' ~ text ~ ") when '0' then 0 when '1' then 1 when 'false' then 0 when 'true' then 1 else "
      ~ engine.number.format(text) ~ ' end' %}
  {% if not engine.class_number %}
    {{ return(from_text) }}
  {% endif %}
  {{ return('case when ' ~ engine.is_text.format(column) ~ ' then ' ~ from_text
      ~ ' else ' ~ engine.class_number.format(column) ~ ' end') }}
{% endmacro %}


{# The class in the user's own words, or NULL if it is missing. Engines spell the number one as 1, 1.0, 1.00 and 1.0E0,
   so a whole number is respelled; text never is, since codes such as 250.0 and 250.00 differ. #}
{% macro built_class_text(report, column) %}
  {% set engine = report.engine %}
  {% set text = engine.text.format(column) %}
  {% set number = engine.number.format(text) %}
  {{ return(evalsql.built_cases([
      (evalsql.built_class_is_missing(report, column), 'null'),
      (engine.is_text.format(column) ~ ' or (' ~ text ~ " not like '%.%' and " ~ text ~ " not like '%E%')", text),
      ('abs(' ~ number ~ ') < 1e15 and ' ~ number ~ ' = ' ~ engine.floor.format(number),
       engine.text.format(engine.whole.format(number))),
  ], text)) }}
{% endmacro %}


{# What makes two class texts the same class: true in any case is 1, and false is 0. #}
{% macro built_class_identity(text) %}
  {{ return('case lower(' ~ text ~ ") when 'true' then '1' when 'false' then '0' else " ~ text ~ ' end') }}
{% endmacro %}


{# True where the stored class is `value`, which a user gave in `argument`. A text such as '1' from the command line
   also finds the number, but in a text column only that very text. #}
{% macro built_class_is(report, column, value, argument) %}
  {% set engine = report.engine %}
  {% if not ((value is string and value) or (value is number and value - value == 0)) %}
    {% do evalsql.built_refuse(argument ~ ' takes a text, a number or a boolean, not ' ~ evalsql.built_shown(value)) %}
  {% endif %}
  {% set truth = {'true': 1, 'false': 0}.get(value | string | lower) %}
  {% set is_numeral = value is string and modules.re.match('[-+]?[0-9]{1,15}(\\.[0-9]+)?\\Z', value) %}
  {% set same_text = engine.text.format(column) ~ ' = ' ~ evalsql.built_literal(value, engine) %}
  {# A double cannot tell apart whole numbers of more than 15 digits. #}
  {% if truth is none and not is_numeral and (value is string or value | abs >= 1e15) %}
    {{ return(same_text) }}
  {% endif %}
  {% set same_number = evalsql.built_class_number(report, column) ~ ' = '
      ~ evalsql.built_double_literal(value if truth is none else truth, engine) %}
  {{ return('case when ' ~ engine.is_text.format(column) ~ ' then ' ~ same_text ~ ' else ' ~ same_number ~ ' end'
      if is_numeral else same_number) }}
{% endmacro %}
