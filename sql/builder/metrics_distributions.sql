{# Quantiles and tail probabilities, from the arithmetic that every engine has. #}

{# The z with P(|Z| < z) = level, found while rendering by Newton's method on the series of the normal integral. #}
{% macro built_normal_quantile(level) %}
  {% set search = namespace(z=0.0, change=1.0) %}
  {% for _ in range(50) if search.change | abs > 1e-13 %}
    {% set series = namespace(term=search.z, sum=0.0) %}
    {% for odd in range(3, 400, 2) if series.term > series.sum * 1e-18 %}
      {% set series.sum = series.sum + series.term %}
      {% set series.term = series.term * search.z * search.z / odd %}
    {% endfor %}
    {% set twice_density = 0.7978845608028654 * 2.718281828459045 ** (-search.z * search.z / 2) %}
    {% set search.change = level / twice_density - series.sum %}
    {% set search.z = search.z + search.change %}
  {% endfor %}
  {{ return(search.z) }}
{% endmacro %}


{# SQL for the t with P(|T| < t) = level. One and two degrees of freedom have closed forms. Up to 1,000 it inverts the
   normalising expansion of Hill (1970), and past that the shorter one of Cornish and Fisher is exact to rounding. #}
{% macro built_t_quantile(level, freedom, engine) %}
  {% set z = evalsql.built_normal_quantile(level) %}
  {% set numbers = {} %}
  {% for name, value in {
      'z': z, 'quarter_turn': level * 1.5707963267948966, 'two': level * (2 / (1 - level * level)) ** 0.5,
      'first': (z ** 3 + z) / 4, 'second': (5 * z ** 5 + 16 * z ** 3 + 3 * z) / 96,
      'third': (3 * z ** 7 + 19 * z ** 5 + 17 * z ** 3 - 15 * z) / 384,
      'shift': z * z + 3, 'curve': 0.4 * z ** 6 + 6.3 * z ** 4 + 36 * z * z + 94.5, 'damping': 96.36 + 2 * z - 7 * z * z + 5 * z ** 3,
  }.items() %}
    {% do numbers.update({name: evalsql.built_double_literal(value, engine)}) %}
  {% endfor %}
  {% set scale = '(48 * ({0} - 0.5e0) * ({0} - 0.5e0))' %}
  {% set normalised = '{z} * (1 - ({shift} - {curve} / (' ~ scale ~ ' + {damping})) / ' ~ scale ~ ')' %}
  {{ return(evalsql.built_cases([
      ('{0} >= 1000', '{z} + ({first} + ({second} + {third} / {0}) / {0}) / {0}'),
      ('{0} >= 2.999e0', 'sqrt({0} * (exp(power(' ~ normalised ~ ', 2) / ({0} - 0.5e0)) - 1))'),
      ('{0} >= 1.999e0', '{two}'),
      ('{0} >= 0.999e0', 'tan({quarter_turn})'),
  ]).format(freedom, **numbers)) }}
{% endmacro %}


{# SQL for ln(x!), x >= 0: Stirling's series at x + 9, where it is exact to 12 digits, less the eight factors added. #}
{% macro built_log_factorial(x) %}
  {{ return(('(({0} + 8.5e0) * ln({0} + 9) - ({0} + 9) + 0.9189385332046727e0'
      ~ ' + (1 - (1 - (1 - 0.75e0 / power({0} + 9, 2)) / (3.5e0 * power({0} + 9, 2))) / (30 * power({0} + 9, 2))) / (12 * ({0} + 9))'
      ~ ' - ln(({0} + 1) * ({0} + 2) * ({0} + 3) * ({0} + 4) * ({0} + 5) * ({0} + 6) * ({0} + 7) * ({0} + 8)))').format(x)) }}
{% endmacro %}


{# A step with `keys` and the two-sided `tail` probability, for each row of `tests` whose `distribution` is
     'normal'    from statistic
     't'         from statistic and freedom
     'binomial'  from the rarer of two equally likely outcomes, `fewer` times in `trials`
   Each is an integral of a positive function over u > 0 (Craig's form for the first two, the beta integral for the last).
   The trapezoid rule in ln(u) gets ten digits of it however small it is, which one minus a cumulative probability cannot. #}
{% macro built_tail_probabilities(report, tests, keys) %}
  {% set inputs = keys + ['distribution', 'statistic', 'freedom', 'fewer', 'trials'] %}
  {% set scaled = evalsql.built_step(report, 'tail_inputs', tests, keep=inputs, where='distribution is not null', columns={
      'log_scale': evalsql.built_cases([("distribution = 'binomial'", 'ln(trials - fewer) - trials * 0.6931471805599453e0\n                + '
          ~ evalsql.built_log_factorial('trials') ~ '\n                - ' ~ evalsql.built_log_factorial('fewer')
          ~ '\n                - ' ~ evalsql.built_log_factorial('(trials - fewer)'))], '-0.4515827052894549e0')}) %}
  {% set coarse = evalsql.built_constants(report, 'coarse_nodes', 'coarse', range(-160, 160, 20)) %}
  {% set fine = evalsql.built_constants(report, 'fine_nodes', 'fine', range(20)) %}
  {% set log_u = report.engine.double.format('coarse + fine') ~ ' / 5' %}
  {% set nodes = evalsql.built_step(report, 'nodes', coarse ~ '\n    cross join ' ~ fine, columns={'log_u': log_u, 'u': 'exp(' ~ log_u ~ ')'}) %}
  {% set terms = evalsql.built_step(report, 'tail_terms', scaled ~ '\n    cross join ' ~ nodes, keep=keys, columns={
      'log_term': 'log_scale + log_u + ' ~ evalsql.built_cases([
          ("distribution = 'normal'", '-statistic * statistic * (1 + u * u) / 2 - ln(1 + u * u)'),
          ("distribution = 't'", '-freedom / 2 * ln(1 + statistic * statistic * (1 + u * u) / freedom) - ln(1 + u * u)'),
      ], 'fewer * ln(1 + u) - (trials + 1) * ln(1 + u / 2)')}) %}
  {{ return(evalsql.built_step(report, 'tails', terms, group_by=keys,
      columns={'tail': 'sum(case when log_term > -700 then exp(log_term) else 0 end) / 5'})) }}
{% endmacro %}
