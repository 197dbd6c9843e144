{# Checks of arguments, made while the SQL is rendered. #}

{% macro refuse(message) %}
  {% do exceptions.raise_compiler_error('evalsql: ' ~ message) %}
{% endmacro %}


{% macro shown(value) %}
  {{ return('"' ~ value ~ '"' if value is string else (value | string | truncate(80))) }}
{% endmacro %}


{# Each `required` and `optional` name with its value in `given`, or none. #}
{% macro accepted_arguments(subject, given, required, optional) %}
  {% set arguments = {} %}
  {% for name in required + optional %}
    {% do arguments.update({name: none}) %}
  {% endfor %}
  {% for name, value in given.items() %}
    {% do evalsql.refuse_unknown('option', name, arguments | list) if name not in arguments %}
    {% do evalsql.refuse(name ~ ' is an undefined variable; put quotes around a name') if value is undefined %}
    {% do arguments.update({name: value}) %}
  {% endfor %}
  {% for name in required if arguments[name] is none %}
    {% do evalsql.refuse(subject ~ ' needs ' ~ name) %}
  {% endfor %}
  {{ return(arguments) }}
{% endmacro %}


{# Refuse a name that is not among `known`, offering those that share the most pairs of letters with it. #}
{% macro refuse_unknown(kind, name, known, hint=none) %}
  {% set pairs = modules.re.findall('(?=(..))', ' ' ~ name | string | lower ~ ' ') %}
  {% set near = [] %}
  {% for candidate in known %}
    {% set shared = pairs | select('in', ' ' ~ candidate ~ ' ') | list | length %}
    {% set likeness = 2 * shared / (pairs | length + candidate | length + 1) %}
    {% do near.append((-likeness, candidate)) if likeness >= 0.45 %}
  {% endfor %}
  {% set guess = ' Did you mean ' ~ (near | sort)[:3] | map('last') | join(' or ') ~ '?' if near else '' %}
  {% do evalsql.refuse('unknown ' ~ kind ~ ' ' ~ evalsql.shown(name) ~ '.' ~ guess ~ ' ' ~ (hint or 'The choices are: ' ~ known | join(', '))) %}
{% endmacro %}


{# Refuse the first of `names` that was given. #}
{% macro refuse_arguments(arguments, subject, names, reason) %}
  {% for name in evalsql.given_among(arguments, names) %}
    {% do evalsql.refuse(subject ~ ' takes no ' ~ name ~ ': ' ~ reason) %}
  {% endfor %}
{% endmacro %}


{% macro given_among(arguments, names) %}
  {% set given = [] %}
  {% for name in names if arguments.get(name) is not none %}
    {% do given.append(name) %}
  {% endfor %}
  {{ return(given) }}
{% endmacro %}


{# One of `choices`; the first is the default. #}
{% macro one_of(argument, value, choices) %}
  {% if value is not none and value not in choices %}
    {% do evalsql.refuse_unknown(argument, value, choices) %}
  {% endif %}
  {{ return(choices[0] if value is none else value) }}
{% endmacro %}


{% macro switch_argument(argument, value) %}
  {% if value is not none and value is not boolean %}
    {% do evalsql.refuse(argument ~ ' is true or false, not ' ~ evalsql.shown(value)) %}
  {% endif %}
  {{ return(value or false) }}
{% endmacro %}


{% macro is_finite_number(value) %}
  {{ return(value is number and value is not boolean and value | abs <= 1.7976931348623157e308) }}
{% endmacro %}


{# A finite number within bounds, or `default` if none was given. `low` and `high` are allowed; `above` and `below` are not. #}
{% macro number_argument(argument, value, default=none, whole=false, low=none, high=none, above=none, below=none) %}
  {% if value is none %}
    {{ return(default) }}
  {% endif %}
  {% if not evalsql.is_finite_number(value) or (whole and value % 1 != 0)
      or (low is not none and value < low) or (high is not none and value > high)
      or (above is not none and value <= above) or (below is not none and value >= below) %}
    {% set bounds = [] %}
    {% for words, bound in [('at least', low), ('above', above), ('at most', high), ('below', below)] if bound is not none %}
      {% do bounds.append(' ' ~ words ~ ' ' ~ modules.re.sub('(?<=[0-9])(?=([0-9]{3})+$)', ',', bound | string)) %}
    {% endfor %}
    {% do evalsql.refuse(argument ~ ' must be a ' ~ ('whole' if whole else 'finite') ~ ' number'
        ~ (',' if bounds else '') ~ bounds | join(' and') ~ ', not ' ~ evalsql.shown(value)) %}
  {% endif %}
  {{ return(value | int if whole else value) }}
{% endmacro %}


{# {name: number}, as at_least and at_most take. #}
{% macro bounds_argument(argument, bounds) %}
  {% if bounds is none %}
    {{ return({}) }}
  {% elif bounds is not mapping or bounds | reject('string') | list or bounds.values() | select('none') | list %}
    {% do evalsql.refuse(argument ~ ' takes a number for each metric, such as {"recall": 0.8}, not ' ~ evalsql.shown(bounds)) %}
  {% endif %}
  {% for name, bound in bounds.items() %}
    {% do evalsql.number_argument(argument ~ ' of ' ~ name, bound) %}
  {% endfor %}
  {{ return(bounds) }}
{% endmacro %}


{# One value stands for a list of one. #}
{% macro as_list(value) %}
  {% if value is none %}
    {{ return([]) }}
  {% endif %}
  {{ return([value] if value is string or value is mapping or value is not iterable else value | list) }}
{% endmacro %}
