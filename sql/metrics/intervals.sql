{# Confidence intervals. A catalogue entry's `interval` is one of the three below: its method, and the formula of its
   `spread`. An input named X_squares is the sum of squared weights over the rows that make up X.
   An estimated variance collapses in a small sample that is nearly perfect. A metric with a bounded range therefore states
   `trials`, the size of a sample of shares that is as informative, and Wilson's bound for those takes over. #}

{# A share of the mass in `cells`. Its spread is one over the effective sample size. #}
{% macro wilson_interval(cells) %}
  {{ return({'method': 'Wilson', 'spread':
      '(' ~ cells | join('_squares + ') ~ '_squares) / nullif(power(' ~ cells | join(' + ') ~ ', 2), 0)'}) }}
{% endmacro %}


{% macro normal_interval(method, variance, trials) %}
  {{ return({'method': method, 'spread': variance, 'trials': trials}) }}
{% endmacro %}


{# The delta method for a function of counts, from its derivative by each: {count: formula}. #}
{% macro delta_interval(derivatives, trials) %}
  {% set terms = [] %}
  {% for count, derivative in derivatives.items() %}
    {% do terms.append('power(' ~ derivative ~ ', 2) * ' ~ count ~ '_squares') %}
  {% endfor %}
  {{ return(evalsql.normal_interval('delta', terms | join(' + '), trials)) }}
{% endmacro %}


{# A weighted mean, from the weighted sums of its values and of their squares. `factor` scales the variance, for a
   function of the mean. The report's step has `effective_n`. #}
{% macro mean_interval(sum, square_sum, mass, factor=none, trials=none) %}
  {% set variance = evalsql.variance_of_mean(sum, square_sum, mass, 'effective_n') %}
  {{ return({'method': 't', 'spread': '(' ~ variance ~ ') * ' ~ factor if factor else variance, 'trials': trials}) }}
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


{# (entries for METRIC_low and METRIC_high, [{input of theirs: its formula}]) for each metric that has an interval. The
   second inputs are made from the first. #}
{% macro interval_entries(report, catalogue, is_weighted) %}
  {% set level, engine = evalsql.confidence_level(report), report.engine %}
  {% set quantile = evalsql.normal_quantile(level) %}
  {% set z, z_squared = evalsql.double_literal(engine, quantile), evalsql.double_literal(engine, quantile * quantile) %}
  {% set entries, first, second = {}, {'t_quantile': evalsql.t_quantile(engine, level, 'effective_n - 1')}, {} %}
  {% set squares = '_squares' if is_weighted else '' %}
  {% for name, entry in catalogue.items() if 'interval' in entry %}
    {% set value, spread, margin = name ~ '_value', name ~ '_spread', name ~ '_margin' %}
    {% set method, trials = entry.interval.method, entry.interval.get('trials') %}
    {% do first.update({value: name, spread: (z_squared ~ ' * ' if method == 'Wilson' else '') ~ entry.interval.spread.replace('_squares', squares)}) %}

    {% if method == 'Wilson' %}
      {% set ends = [evalsql.wilson_low(value, spread), '1 - ' ~ evalsql.wilson_low('(1 - ' ~ value ~ ')', spread)] %}
    {% else %}
      {# With no trials to fall back on, rows that are all alike tell nothing of how far others may lie. #}
      {% set width = ('t_quantile' if method == 't' else z) ~ ' * sqrt(' ~ (spread if trials else 'nullif(' ~ spread ~ ', 0)') ~ ')' %}
      {% do first.update({name ~ '_reach': z_squared ~ ' / nullif(' ~ trials.replace('_squares', squares) ~ ', 0)'}) if trials %}
      {% do second.update({margin: width}) %}
      {% do second.update(evalsql.score_bounds(name, entry, width)) if trials %}
      {% set low, high = entry.range %}
      {% set ends = [
          evalsql.clipped(value ~ ' - ' ~ margin, none if low is none else low ~ 'e0', trials and name ~ '_score_low'),
          evalsql.clipped(value ~ ' + ' ~ margin, trials and name ~ '_score_high', none if high is none else high ~ 'e0')] %}
    {% endif %}
    {% for suffix, formula in [('_low', ends[0]), ('_high', ends[1])] %}
      {% set aliases = evalsql.for_each('{0}' ~ suffix, entry.get('aliases', [])) %}
      {% do entries.update({name ~ suffix: dict(entry, formula=formula, aliases=aliases, end_of=name)}) %}
    {% endfor %}
  {% endfor %}
  {{ return((entries, [first, second])) }}
{% endmacro %}


{# `reach` is z squared over the trials. This form is exactly 0 for a share of 0. #}
{% macro wilson_low(share, reach) %}
  {{ return('{0} * {0} / ({0} + {1} / 2 + sqrt({1} * ({0} * abs(1 - {0}) + {1} / 4)))'.format(share, reach)) }}
{% endmacro %}


{# {input: formula} for what each end must reach at least. No sample is surer than a perfect one of its size. Where the
   interval has no width or runs into the other end of the range, it reaches Wilson's bound for the sample's own value;
   DeLong's, which rests on pairs and not on a few mistakes, only in the first case. #}
{% macro score_bounds(name, entry, margin) %}
  {% set low, high = entry.range %}
  {% set value, reach, bounds = name ~ '_value', name ~ '_reach', {} %}
  {% for suffix, start, sign, from_start, to_other_end in [
      ('_score_low', low, ' + ', value ~ ' - (' ~ low ~ ')' if low else value, high ~ ' - ' ~ value),
      ('_score_high', high, ' - ', high ~ ' - ' ~ value, value ~ ' - (' ~ low ~ ')' if low else value)] %}
    {% set share = '(' ~ from_start ~ ')' if high - low == 1 else '((' ~ from_start ~ ') / ' ~ (high - low) ~ ')' %}
    {% set collapses = 'not between 1e-12 and ' ~ ('2' if entry.interval.method == 'DeLong' else to_other_end) %}
    {% do bounds.update({name ~ suffix: start ~ sign ~ (high - low) ~ ' * case when ' ~ margin ~ ' ' ~ collapses
        ~ ' then ' ~ evalsql.wilson_low(share, reach) ~ ' else 1 / (1 + ' ~ reach ~ ') end'}) %}
  {% endfor %}
  {{ return(bounds) }}
{% endmacro %}


{% macro without_interval(entry) %}
  {% set copy = dict(entry) %}
  {% do copy.pop('interval', none) %}
  {{ return(copy) }}
{% endmacro %}
