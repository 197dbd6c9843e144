{# Confidence intervals. A catalogue entry's `interval` is one of the three below: its method, and the formula of its
   `spread`. An input named X_squares is the sum of squared weights over the rows that make up X. #}

{# A share of the mass in `cells`. Its spread is one over the effective sample size. #}
{% macro wilson_interval(cells) %}
  {{ return({'method': 'Wilson', 'spread':
      '(' ~ cells | join('_squares + ') ~ '_squares) / nullif(power(' ~ cells | join(' + ') ~ ', 2), 0)'}) }}
{% endmacro %}


{% macro normal_interval(method, variance) %}
  {{ return({'method': method, 'spread': variance}) }}
{% endmacro %}


{# The delta method for a function of counts, from its derivative by each: {count: formula}. #}
{% macro delta_interval(derivatives) %}
  {% set terms = [] %}
  {% for count, derivative in derivatives.items() %}
    {% do terms.append('power(' ~ derivative ~ ', 2) * ' ~ count ~ '_squares') %}
  {% endfor %}
  {{ return(evalsql.normal_interval('delta', terms | join(' + '))) }}
{% endmacro %}


{# A weighted mean, from the weighted sums of its values and of their squares. `factor` scales the variance, for a
   function of the mean. The report's step has `effective_n`. #}
{% macro mean_interval(sum, square_sum, mass, factor=none) %}
  {% set variance = evalsql.variance_of_mean(sum, square_sum, mass, 'effective_n') %}
  {{ return({'method': 't', 'spread': '(' ~ variance ~ ') * ' ~ factor if factor else variance}) }}
{% endmacro %}


{# What is left of a difference of equal moments is rounding, and its square root would show. #}
{% macro variance_of_mean(sum, square_sum, mass, size) %}
  {{ return(('case when {1} * {2} * (1 - 1e-13) > {0} * {0} then ({1} * {2} - {0} * {0}) / nullif({2} * {2}, 0) else 0 end'
      ~ ' / case when {3} > 1 + 1e-9 then {3} - 1 end').format(sum, square_sum, '(' ~ mass ~ ')', size)) }}
{% endmacro %}


{# Kish's effective sample size; with no weights, the number of rows. #}
{% macro effective_size(mass, mass_squares) %}
  {{ return('power(' ~ mass ~ ', 2) / nullif(' ~ mass_squares ~ ', 0)') }}
{% endmacro %}


{% macro confidence_level(report, default=none) %}
  {{ return(evalsql.number_argument('ci', report.arguments.get('ci'), default=default, above=0, below=1)) }}
{% endmacro %}


{# (entries for METRIC_low and METRIC_high, {input of theirs: its formula}) for each metric that has an interval. #}
{% macro interval_entries(report, catalogue, is_weighted) %}
  {% set level, engine = evalsql.confidence_level(report), report.engine %}
  {% set quantile = evalsql.normal_quantile(level) %}
  {% set z, z_squared = evalsql.double_literal(engine, quantile), evalsql.double_literal(engine, quantile * quantile) %}
  {% set entries, inputs = {}, {'t_quantile': evalsql.t_quantile(engine, level, 'effective_n - 1')} %}
  {% for name, entry in catalogue.items() if 'interval' in entry %}
    {% set value, spread, method = name ~ '_value', name ~ '_spread', entry.interval.method %}
    {% set spread_sql = entry.interval.spread %}
    {% if not is_weighted %}
      {% set spread_sql = spread_sql.replace('_squares', '') %}
    {% endif %}
    {% do inputs.update({value: name, spread: z_squared ~ ' * ' ~ spread_sql if method == 'Wilson' else spread_sql}) %}

    {% if method == 'Wilson' %}
      {# This form of the lower end is exactly 0 for a share of 0, and its mirror image exactly 1. #}
      {% set lower_end = '{0} * {0} / ({0} + {1} / 2 + sqrt({1} * ({0} * abs(1 - {0}) + {1} / 4)))' %}
      {% set ends = [lower_end.format(value, spread), '1 - ' ~ lower_end.format('(1 - ' ~ value ~ ')', spread)] %}
    {% else %}
      {% set margin = ('t_quantile' if method == 't' else z) ~ ' * sqrt(' ~ spread ~ ')' %}
      {% set low, high = entry.range %}
      {% set ends = [
          evalsql.clipped(value ~ ' - ' ~ margin, none if low is none else low ~ 'e0', none),
          evalsql.clipped(value ~ ' + ' ~ margin, none, none if high is none else high ~ 'e0')] %}
    {% endif %}
    {% for suffix, formula in [('_low', ends[0]), ('_high', ends[1])] %}
      {% set aliases = evalsql.for_each('{0}' ~ suffix, entry.get('aliases', [])) %}
      {% do entries.update({name ~ suffix: dict(entry, formula=formula, aliases=aliases, end_of=name)}) %}
    {% endfor %}
  {% endfor %}
  {{ return((entries, inputs)) }}
{% endmacro %}


{% macro without_interval(entry) %}
  {% set copy = dict(entry) %}
  {% do copy.pop('interval', none) %}
  {{ return(copy) }}
{% endmacro %}
