{# Quantiles of the normal and t distributions, from the arithmetic that every engine has. #}

{# The z with P(|Z| < z) = level, found while rendering by Newton's method on the series of the normal integral. #}
{% macro normal_quantile(level) %}
  {% set search = namespace(z=0.0, change=1.0) %}
  {% for _ in range(50) %}
    {% if search.change | abs > 1e-13 %}
      {% set series = namespace(term=search.z, sum=0.0) %}
      {% for odd in range(3, 40 + (4 * search.z * search.z) | int, 2) %}
        {% set series.sum = series.sum + series.term %}
        {% set series.term = series.term * search.z * search.z / odd %}
      {% endfor %}
      {% set twice_density = 0.7978845608028654 * 2.718281828459045 ** (-search.z * search.z / 2) %}
      {% set search.change = level / twice_density - series.sum %}
      {% set search.z = search.z + search.change %}
    {% endif %}
  {% endfor %}
  {{ return(search.z) }}
{% endmacro %}


{# SQL for the t with P(|T| < t) = level. One and two degrees of freedom have closed forms. Up to 1,000 it inverts the
   normalising expansion of Hill (1970), and past that the shorter one of Cornish and Fisher is exact to rounding. #}
{% macro t_quantile(engine, level, freedom) -%}
  {%- set z, constant = evalsql.normal_quantile(level), {} -%}
  {%- for name, value in {
      'z': z, 'quarter_turn': level * 1.5707963267948966, 'two': level * (2 / (1 - level * level)) ** 0.5,
      'first': (z ** 3 + z) / 4, 'second': (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
      'third': (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
      'shift': z * z + 3, 'curve': 0.4 * z ** 6 + 6.3 * z ** 4 + 36 * z * z + 94.5, 'damping': 96.36 + 2 * z - 7 * z * z + 5 * z ** 3,
  }.items() -%}
    {%- do constant.update({name: evalsql.double_literal(engine, value)}) -%}
  {%- endfor -%}
  {%- set many = engine.greatest.format(freedom ~ ', 2') -%}
  {%- set scale = '(48 * power(' ~ many ~ ' - 0.5e0, 2))' -%}
        case
            when {{ freedom }} >= 1000 then {{ constant.z }} + ({{ constant.first }}
                + ({{ constant.second }} + {{ constant.third }} / {{ many }}) / {{ many }}) / {{ many }}
            when {{ freedom }} >= 2.999e0 then sqrt({{ many }} * (exp(power({{ constant.z }}
                * (1 - ({{ constant.shift }} - {{ constant.curve }}
                / ({{ scale }} + {{ constant.damping }}))
                / {{ scale }}), 2) / ({{ many }} - 0.5e0)) - 1))
            when {{ freedom }} >= 1.999e0 then {{ constant.two }}
            when {{ freedom }} >= 0.999e0 then tan({{ constant.quarter_turn }})
        end
{%- endmacro %}
