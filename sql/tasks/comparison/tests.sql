{# (a row for each group of `paired_rows` and each of the `compared_metrics`, the result's columns over it). #}
{% macro paired_tests(report, task, pairs, metrics) %}
  {% set engine, keys, tests = report.engine, report.group_keys + ['metric_number'], [] %}
  {% if metrics.classical %}
    {% set sums, numbers = evalsql.paired_sums(report, pairs, metrics), evalsql.constants(report, 'metric_number', metrics.classical | list) %}
    {% set long = evalsql.step(report, 'each_metric', evalsql.sums_of_each_metric(report, sums, numbers, metrics.classical)) %}
    {% do tests.append(evalsql.step(report, 'tests', evalsql.difference_tests(engine, evalsql.step(report, 'differences', evalsql.mean_differences(engine, long))))) %}
  {% endif %}
  {% do tests.append(evalsql.jackknife_tests(report, task, pairs, metrics)) if metrics.formulas %}
  {% set all = evalsql.of_one_reading(report, evalsql.step(report, 'all_tests', evalsql.both_kinds_of_test(engine, tests, keys)), 'n', report.group_keys) if tests[1:] else tests[0] %}
  {% set tested = evalsql.with_p_values(report, all, keys, ['n', 'n_missing']) %}
  {% set draws = evalsql.draws_column(report.arguments) %}
  {% set columns = dict({draws[0]: engine.whole.format('fewest_rows')} if draws else {}, **evalsql.test_columns()) %}
  {% if not task.models[2:] %}
    {{ return((tested, columns)) }}
  {% endif %}
  {{ return((evalsql.with_holm(report, tested, keys | reject('eq', 'candidate_number') | list), dict(columns, p_adjusted='holm_p'))) }}
{% endmacro %}


{# `tests`, which `keys` tell apart, with the inputs of `test_columns` and the columns `keep`. #}
{% macro with_p_values(report, tests, keys, keep) %}
  {% set margins = evalsql.step(report, 'margins', evalsql.test_margins(report.engine, tests, evalsql.confidence_level(report, default=0.95))) %}
  {% set tails = evalsql.with_tails(report, margins, keys, keep + ['baseline', 'candidate', 'difference', 'test_variance', 'fewest_rows', 'centre', 'margin', 'widest']) %}
  {# Where every row differs alike, the test is the sign test. #}
  {{ return(evalsql.with_columns(report, 'p_values', tails, {'own_p': 'case when difference = 0 or tail > 1 then 1e0 when test_variance = 0'
      ~ '\n            then power(0.5e0, case when fewest_rows < 1000 then fewest_rows - 1 else 999 end) else tail end'})) }}
{% endmacro %}


{% macro both_kinds_of_test(engine, tests, keys) %}
    {%- set numbers = evalsql.for_each(engine.double ~ ' as {0}', ['n', 'n_missing', 'baseline', 'candidate', 'difference', 'test_variance', 'share_variance', 'centre',
        'freedom', 'fewest_rows', 'widest', 'trials', 'fewer']) %}
    {%- for step in tests %}
    select {{ evalsql.in_lines(keys + ['test'] + numbers) }}
    from {{ step }}{{ '' if loop.last else '\n    union all' }}
    {%- endfor %}
{% endmacro %}


{# The column that counts the independent draws of a comparison, where those are not its rows. #}
{% macro draws_column(arguments) %}
  {{ return(['units'] if arguments.get('unit') is not none else ['queries'] if arguments.get('task') == 'ranking' else []) }}
{% endmacro %}


{# The sums of each metric's first mean, and the variance and the size of its second if it has one. A mean of passes is a share. #}
{% macro sums_of_each_metric(report, sums, numbers, entries) %}
    {%- set engine, of_passes = report.engine, 'case when highest_fraction = 0 then {0} else {1} end' %}
    select{{ evalsql.leading(report.group_keys) }} n, n_missing, metric_number,
        {%- for sum in ['mass', 'squares', 'baseline', 'candidate', 'change', 'moment', 'moment_squares'] %}
        case
            {%- for number, entry in entries.items() %}
            when metric_number = {{ number }}
            {{- ' and ' ~ evalsql.are_probabilities() if entry.needs_probabilities else '' }} then {{ entry.means[0] }}_{{ sum }}
            {%- endfor %}
        end as {{ sum }}_of_metric,
        {%- endfor %}
        case
            {%- for number, entry in entries.items() %}
            when metric_number = {{ number }} then {{ evalsql.laid_out(evalsql.variance_of_mean(entry.means[1] ~ '_change', entry.means[1] ~ '_moment', entry.means[1] ~ '_mass',
                evalsql.effective_size(entry.means[1] ~ '_mass', entry.means[1] ~ '_squares'))) if entry.means[1:] else '0e0' }}
            {%- endfor %}
        end as other_variance,
        case
            {%- for number, entry in entries.items() %}
            when metric_number = {{ number }} then {{ evalsql.effective_size(entry.means[-1] ~ '_mass', entry.means[-1] ~ '_squares') }}
            {%- endfor %}
        end as other_size,
        case metric_number{% for number, entry in entries.items() %}
            when {{ number }} then {{ engine.text_literal.format(of_passes.format("'McNemar'", "'paired t'") if entry.means == ['mean']
                else evalsql.literal(engine, entry.test)) }}{% endfor %} end as test,
        case metric_number{% for number, entry in entries.items() %} when {{ number }} then {{ 1 if entry.is_root else 0 }}{% endfor %} end as is_root,
        case metric_number{% for number, entry in entries.items() %}
            when {{ number }} then {{ '1e0' if entry.range == [0, 1] else of_passes.format('1e0', evalsql.largest_double(engine)) if entry.means == ['mean']
                else evalsql.largest_double(engine) }}{% endfor %} end as widest
    from {{ sums }}
    cross join {{ numbers }}
{% endmacro %}


{# sqrt(b) - sqrt(a) is (b - a) / (sqrt(b) + sqrt(a)), so the test of a root is the squared error's own. #}
{% macro mean_differences(engine, sums) %}
    select *, case when is_root = 1 then coalesce(nullif(sqrt(abs(baseline_mean)) + sqrt(abs(candidate_mean)), 0), 1) else 1 end as root_scale
    from (
        select *,
            baseline_of_metric / nullif(mass_of_metric, 0) as baseline_mean, candidate_of_metric / nullif(mass_of_metric, 0) as candidate_mean,
            change_of_metric / nullif(mass_of_metric, 0) as mean_change, {{ evalsql.effective_size('mass_of_metric', 'squares_of_metric') }} as size
        from {{ sums }}{{ engine.fence }}
    ) as means{{ engine.fence }}
{% endmacro %}


{# In McNemar's test, each disagreement is a toss of a fair coin. Its interval is that of Bonett and Price (2012), who add one
   disagreement each way so that a few of them do not look certain. #}
{% macro difference_tests(engine, means) %}
    {%- set trials, shrunk = evalsql.effective_size('moment_of_metric', 'moment_squares_of_metric'), 'mean_change * size / (size + 2)' %}
    select *, mean_change / root_scale as difference, size - 1 as freedom,
        case when other_size < size then other_size else size end as fewest_rows,
        case when is_root = 1 then sqrt(abs(baseline_mean)) else baseline_mean end as baseline,
        case when is_root = 1 then sqrt(abs(candidate_mean)) else candidate_mean end as candidate,
        case when test = 'McNemar' then moment_squares_of_metric / nullif(power(mass_of_metric, 2), 0)
            else ({{ evalsql.laid_out(evalsql.variance_of_mean('change_of_metric', 'moment_of_metric', 'mass_of_metric', 'size')) }}
                + other_variance) / power(root_scale, 2)
        end as test_variance,
        case when test = 'McNemar' then {{ shrunk }} else mean_change / root_scale end as centre,
        abs((moment_of_metric / nullif(mass_of_metric, 0) * size + 2) / (size + 2) - power({{ shrunk }}, 2)) / (size + 2) as share_variance,
        case when test = 'McNemar' then {{ trials }} end as trials,
        case when test = 'McNemar' then {{ trials }}
            * abs(1 - abs(change_of_metric) / nullif(moment_of_metric, 0)) / 2 end as fewer
    from {{ means }}{{ engine.fence }}
{% endmacro %}


{# With no spread at all, the interval is Wilson's for the share of rows that could differ unseen; a metric with no bound has none. #}
{% macro test_margins(engine, tests, level) %}
    {%- set z = evalsql.normal_quantile(level) %}
    select *,
        case when difference = 0 then 0e0 else difference / nullif(sqrt(test_variance), 0) end as statistic,
        case when difference <> 0 and test_variance > 0 then
            case test when 'McNemar' then 'binomial' when 'paired t' then 't' else 'normal' end
        end as distribution,
        coalesce(sqrt(case when test = 'McNemar' then share_variance else nullif(test_variance, 0) end) * case
            when test <> 'paired t' then {{ evalsql.double_literal(engine, z) }} else
        {{ evalsql.t_quantile(engine, level, 'freedom') }}
        end, case when test_variance = 0 and widest = 1
            then (1 + abs(difference)) / (1 + fewest_rows / {{ evalsql.double_literal(engine, z * z) }}) end) as margin
    from {{ tests }}{{ engine.fence }}
{% endmacro %}


{% macro test_columns() %}
  {{ return({
    'baseline': 'baseline',
    'candidate': 'candidate',
    'difference': 'difference',
    'difference_low': evalsql.clipped('centre - margin', '-widest', none),
    'difference_high': evalsql.clipped('centre + margin', none, 'widest'),
    'statistic': 'statistic',
    'p_value': 'own_p',
  }) }}
{% endmacro %}


{# `tests` with holm_p: Holm's adjustment of own_p among the tests that share `keys`. #}
{% macro with_holm(report, tests, keys) %}
  {% set engine, order = report.engine, 'coalesce(own_p, 2) asc' %}
  {% set scaled = evalsql.with_columns(report, 'scaled_p', tests, {
      'p_place': 'row_number() ' ~ evalsql.over(engine, keys, order), 'p_count': 'count(own_p) ' ~ evalsql.over(engine, keys)}) %}
  {{ return(evalsql.with_columns(report, 'holm', scaled, {'holm_p': '0 * own_p + max(' ~ evalsql.clipped('own_p * (' ~ engine.double.format('p_count') ~ ' - p_place + 1)', none, '1e0') ~ ') '
      ~ evalsql.over(engine, keys, 'p_place asc', 'rows unbounded preceding')})) }}
{% endmacro %}
