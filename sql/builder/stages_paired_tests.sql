{# A row for each group of `paired_sums` and each chosen metric, with the difference, its interval and its p-value. #}
{% macro built_paired_tests(report, sums) %}
  {% set engine, keys = report.engine, report.group_keys + ['metric_number'] %}
  {% set by_column = {} %}
  {% for chosen in report.metrics %}
    {% set condition = 'metric_number = ' ~ loop.index %}
    {% set entry = report.catalogue[chosen.metric] %}
    {% set needs_probabilities = evalsql.built_demand_of_paired(report, chosen.metric) %}
    {% do by_column.setdefault('metric', []).append((condition, evalsql.built_literal(chosen.name, engine))) %}
    {% for column, sql in evalsql.built_test_inputs(report, entry).items() %}
      {% do by_column.setdefault(column, []).append(
          (condition ~ (' and lowest_of_all >= 0 and highest_of_all <= 1' if needs_probabilities else ''), sql)) %}
    {% endfor %}
  {% endfor %}
  {% set columns = {}.fromkeys(['freedom', 'fewer', 'trials'], engine.double.format('null')) %}
  {% for column, branches in by_column.items() %}
    {% do columns.update({column: evalsql.built_cases(branches)}) %}
  {% endfor %}
  {% set numbers = evalsql.built_constants(report, 'chosen', 'metric_number', range(1, report.metrics | length + 1)) %}
  {% set long = evalsql.built_step(report, 'differences', sums ~ '\n    cross join ' ~ numbers, keep=keys + ['n', 'n_missing'], columns=columns) %}

  {% set level = evalsql.built_confidence_level(report, default=0.95) %}
  {% set tests = evalsql.built_step(report, 'tests', long, keep=evalsql.built_columns_of(report, long), reuse='materialize', columns={
      'statistic': 'case when difference = 0 then 0e0 else difference / nullif(sqrt(test_variance), 0) end',
      'distribution': 'case when difference <> 0 and test_variance > 0 then distribution end',
      'margin': "case when distribution = 't' then " ~ evalsql.built_t_quantile(level, 'freedom', engine)
          ~ ' else ' ~ evalsql.built_double_literal(evalsql.built_normal_quantile(level), engine) ~ ' end * sqrt(spread)'}) %}
  {% set tails = evalsql.built_tail_probabilities(report, tests, keys) %}
  {{ return(evalsql.built_side_by_side(report, 'tested', tests, [tails], keys)) }}
{% endmacro %}


{# For one metric: both values and their difference, the variance for the test, and the interval's centre, variance and limit. #}
{% macro built_test_inputs(report, entry) %}
  {% set mean = entry.means | first %}
  {% set mass = 'nullif(' ~ mean ~ '_mass, 0)' %}
  {% set size = evalsql.built_effective_size(mean ~ '_mass', mean ~ '_squares') %}
  {% set variances = [] %}
  {% for each in entry.means %}
    {% do variances.append(evalsql.built_variance_of_mean(each ~ '_change', each ~ '_moment', each ~ '_mass',
        evalsql.built_effective_size(each ~ '_mass', each ~ '_squares'))) %}
  {% endfor %}
  {% set inputs = {
      'baseline': mean ~ '_baseline / ' ~ mass, 'candidate': mean ~ '_candidate / ' ~ mass, 'difference': mean ~ '_change / ' ~ mass,
      'test_variance': variances | join(' + '), 'distribution': "'normal'"} %}

  {% if entry.get('is_root') %}
    {# sqrt(b) - sqrt(a) is (b - a) / (sqrt(b) + sqrt(a)), so the test is the squared error's own. #}
    {% set roots = ['sqrt(' ~ inputs.baseline ~ ')', 'sqrt(' ~ inputs.candidate ~ ')'] %}
    {% set scale = 'coalesce(nullif(' ~ roots | join(' + ') ~ ', 0), 1)' %}
    {% do inputs.update(baseline=roots[0], candidate=roots[1], difference=inputs.difference ~ ' / ' ~ scale,
        test_variance=inputs.test_variance ~ ' / power(' ~ scale ~ ', 2)') %}
  {% endif %}
  {% do inputs.update(centre=inputs.difference, spread=inputs.test_variance) %}

  {% if entry.test == 'paired t' %}
    {% do inputs.update(distribution="'t'", freedom=size ~ ' - 1') %}
  {% elif entry.test == 'McNemar' %}
    {# Each disagreement is a toss of a fair coin. The interval is that of Bonett and Price (2012), who add one
       disagreement each way so that a few of them do not look certain. #}
    {% set trials = evalsql.built_effective_size(mean ~ '_moment', mean ~ '_moment_squares') %}
    {% set centre = '{0} * {1} / ({1} + 2)'.format(inputs.difference, size) %}
    {% do inputs.update(distribution="'binomial'", trials=trials, centre=centre,
        fewer='{1} * abs(1 - abs({0}_change) / nullif({0}_moment, 0)) / 2'.format(mean, trials),
        test_variance='{0}_moment_squares / power({1}, 2)'.format(mean, mass),
        spread='abs(({0}_moment / {1} * {2} + 2) / ({2} + 2) - power({3}, 2)) / ({2} + 2)'.format(mean, mass, size, centre)) %}
  {% endif %}
  {% do inputs.update(widest='1e0' if entry.range == [0, 1] else report.engine.double.format('null')) %}
  {{ return(inputs) }}
{% endmacro %}


{# The result's columns. With no spread at all, a difference is either none or certain. #}
{% macro built_paired_test_columns(report) %}
  {{ return({
    'baseline': 'baseline',
    'candidate': 'candidate',
    'difference': 'difference',
    'difference_low': evalsql.built_bounded('centre - margin', '<', '-widest'),
    'difference_high': evalsql.built_bounded('centre + margin', '>', 'widest'),
    'statistic': 'statistic',
    'p_value': evalsql.built_cases([('difference = 0 or tail > 1', '1e0'), ('test_variance = 0', '0e0')], 'tail'),
  }) }}
{% endmacro %}
