{# Checks of arguments, made while the SQL is rendered. #}

{% macro built_refuse(message) %}
  {% do exceptions.raise_compiler_error('evalsql: ' ~ message) %}
{% endmacro %}


{% macro built_shown(value) %}
  {{ return('"' ~ value ~ '"' if value is string else (value | string | truncate(80))) }}
{% endmacro %}


{# Refuse a name that is not among `known`, offering those that share the most pairs of letters with it. #}
{% macro built_refuse_unknown(kind, name, known, hint=none) %}
  {% set pairs = modules.re.findall('(?=(..))', ' ' ~ name | string | lower ~ ' ') %}
  {% set near = [] %}
  {% for candidate in known %}
    {% set shared = pairs | select('in', ' ' ~ candidate ~ ' ') | list | length %}
    {% set likeness = 2 * shared / (pairs | length + candidate | length + 1) %}
    {% do near.append((-likeness, candidate)) if likeness >= 0.45 %}
  {% endfor %}
  {% set guess = ' Did you mean ' ~ (near | sort)[:3] | map('last') | join(' or ') ~ '?' if near else '' %}
  {% do evalsql.built_refuse('unknown ' ~ kind ~ ' ' ~ evalsql.built_shown(name) ~ '.' ~ guess ~ ' ' ~ (hint or 'The choices are: ' ~ known | join(', '))) %}
{% endmacro %}


{# One of `choices`; the first is the default. #}
{% macro built_one_of(argument, value, choices) %}
  {% if value is not none and value not in choices %}
    {% do evalsql.built_refuse_unknown(argument, value, choices) %}
  {% endif %}
  {{ return(choices[0] if value is none else value) }}
{% endmacro %}


{# A finite number within bounds, or `default` if none was given. `low` and `high` are allowed; `above` and `below` are not. #}
{% macro built_number_argument(argument, value, default=none, whole=false, low=none, high=none, above=none, below=none) %}
  {% if value is none %}
    {{ return(default) }}
  {% endif %}
  {% set is_finite = value is number and value is not boolean and value - value == 0 %}
  {% if not is_finite or (whole and value % 1 != 0)
      or (low is not none and value < low) or (high is not none and value > high)
      or (above is not none and value <= above) or (below is not none and value >= below) %}
    {% set bounds = [] %}
    {% for words, bound in [('at least', low), ('above', above), ('at most', high), ('below', below)] if bound is not none %}
      {% do bounds.append(' {} {:,}'.format(words, bound)) %}
    {% endfor %}
    {% do evalsql.built_refuse(argument ~ ' must be a ' ~ ('whole' if whole else 'finite') ~ ' number'
        ~ (',' if bounds else '') ~ bounds | join(' and') ~ ', not ' ~ evalsql.built_shown(value)) %}
  {% endif %}
  {{ return(value | int if whole else value) }}
{% endmacro %}


{# One value stands for a list of one. #}
{% macro built_as_list(value) %}
  {% if value is none %}
    {{ return([]) }}
  {% endif %}
  {{ return([value] if value is string or value is mapping or value is not iterable else value | list) }}
{% endmacro %}
