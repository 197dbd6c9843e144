{# (the step of the task's own report, its chosen metrics with their intervals, the names of the compared ones) #}
{% macro measured_with_intervals(report) %}
  {% set name, arguments = report.task, dict(report.arguments, task=report.task) %}
  {% set task = evalsql.binary_task(report) if name == 'binary' else evalsql.multiclass_task(report) if name == 'multiclass'
      else evalsql.ranking_task(report) if name == 'ranking' else evalsql.graded_terms(report) if name == 'mean' else none %}
  {% do evalsql.refuse_untested(arguments.metrics, name, arguments, report.name) %}
  {% set names, wanted = [], [] %}
  {% for column in evalsql.choose_metrics(report, evalsql.compare_groups_catalogue(arguments), wanted=task.metrics if name == 'ranking' else none).columns %}
    {% do names.append(column.name) %}
    {% do wanted.append(evalsql.expr(column.given, column.name) if 'sql' in column else column.name) %}
  {% endfor %}
  {% do evalsql.refuse('compare_groups needs a metric that has an interval') if not names %}

  {% set catalogue = evalsql.catalogue(name ~ '_metrics', arguments) %}
  {% set summed = task | list + ['n'] if name == 'mean' else evalsql.compared_sums(name, catalogue) %}
  {% set chosen = evalsql.choose_metrics(report, catalogue, wanted=wanted + (['queries'] if name == 'ranking' else []), summed=summed,
      cells=evalsql.confusion_cells() if name == 'binary' else []) %}
  {% for own in names if own ~ '_low' not in chosen.columns | map(attribute='name') %}
    {% do evalsql.refuse('the formula "' ~ own ~ '" has no test; it may only do arithmetic on counts and on metrics that have one') %}
  {% endfor %}
  {% do evalsql.refuse_totals(chosen) %}

  {% if name == 'binary' %}
    {% set task = evalsql.ready_for_draws(task, chosen) %}
    {% set measured = evalsql.binary_measures(report, task, dict(chosen, named={}) if arguments.metrics is none else chosen) %}
    {{ return((evalsql.with_binary_draws(report, task, measured, chosen) if chosen.moments else measured, chosen, names)) }}
  {% endif %}
  {{ return((evalsql.multiclass_measures(report, task, chosen) if name == 'multiclass' else evalsql.graded_measures(report, task, chosen) if name == 'mean'
      else evalsql.query_means(report, task, evalsql.ranked_queries(report, task, chosen), chosen) if name == 'ranking'
      else evalsql.regression_measures(report, chosen), chosen, names)) }}
{% endmacro %}


{# A count, or a total such as 10 * fn + fp, would differ because the groups do in size. #}
{% macro refuse_totals(chosen) %}
  {% for column in chosen.columns if 'given' in column and '/' not in column.given and evalsql.confusion_cells() | select('in', evalsql.words(column.given)) | list %}
    {% do evalsql.refuse('the formula "' ~ column.name ~ '" grows with the size of a group; divide it by tp + fp + fn + tn') %}
  {% endfor %}
{% endmacro %}


{# (a row for each group and each of the metrics `names`, the result's columns over it). The interval of a difference joins those
   of its two sides, as Newcombe's does. A small group's own spread may be low by luck, so the test takes at least the
   reference's, scaled to the group's size. Its tail is that of t on the side that rests on less, such as a few positives. #}
{% macro unpaired_tests(report, measured, chosen, names) %}
  {% set engine, keys, wide, places = report.engine, report.group_keys + ['metric_number'], {}, {} %}
  {% for name, sql in evalsql.metric_columns(engine, chosen) %}
    {% do wide.update({'wide_' ~ loop.index: engine.double.format(sql)}) %}
    {% do places.update({name: 'wide_' ~ loop.index}) %}
  {% endfor %}
  {% set level = evalsql.confidence_level(report) %}
  {% for column in chosen.columns if column.name in names %}
    {% set metric = chosen.catalogue[(chosen.columns | selectattr('name', 'eq', column.name ~ '_low') | first).metric].end_of %}
    {% set entry, z_squared = chosen.catalogue[metric], evalsql.double_literal(engine, evalsql.normal_quantile(level) ** 2) %}
    {% set reach = metric ~ '_spread' if evalsql.interval_method(report, entry) == 'Wilson' else metric ~ '_reach' if entry.interval.get('trials') else none %}
    {% do places.update({column.name ~ ' trials': z_squared ~ ' / nullif(' ~ reach ~ ', 0)' if reach else 'n'}) %}
  {% endfor %}
  {% set sides = evalsql.step(report, 'each_metric', evalsql.ends_of_each_metric(report, evalsql.with_columns(report, 'wide', measured, wide),
      evalsql.constants(report, 'metric_number', range(1, names | length + 1)), names, places), stored=true) %}
  {% set both = evalsql.beside_reference(report, sides, ['n', 'size_drawn', 'trials', 'point', 'room_below', 'room_above'], ['metric_number']) %}
  {% set sized = evalsql.with_columns(report, 'freedom', both, {'fewest_drawn': engine.least.format('size_drawn, coalesce(reference_size_drawn, 0)'),
      'freedom': engine.greatest.format(engine.least.format(evalsql.for_each('coalesce({0}, 0)', ['size_drawn', 'reference_size_drawn', 'trials', 'reference_trials']) | join(', ')) ~ ' - 1e0, 1e0')}) %}
  {% set tests = evalsql.step(report, 'tests', evalsql.unpaired_statistics(engine, sized, evalsql.t_quantile(engine, level, 'freedom'))) %}
  {% set tails = evalsql.with_plain_tails(report, tests, keys, 't',
      ['n', 'n_missing', 'reference_n', 'fewest_drawn', 'point', 'reference_point', 'difference', 'difference_low', 'difference_high']) %}
  {% set draws = evalsql.draws_column(report.arguments) %}
  {% set tested = evalsql.with_columns(report, 'p_values', tails, {'own_p': 'case when statistic = 0 or tail > 1 then 1e0 else tail end'}) %}
  {{ return((evalsql.with_holm(report, tested, ['metric_number']), dict({draws[0]: engine.whole.format('fewest_drawn')} if draws else {}, **{
      'n_reference': engine.whole.format('coalesce(reference_n, 0)'), 'baseline': 'reference_point', 'candidate': 'point', 'difference': 'difference',
      'difference_low': 'difference_low', 'difference_high': 'difference_high', 'statistic': 'statistic', 'p_value': 'own_p', 'p_adjusted': 'holm_p'}))) }}
{% endmacro %}


{% macro ends_of_each_metric(report, wide, numbers, names, places) %}
    select{{ evalsql.leading(report.group_keys) }} n, n_missing, metric_number, {{ places.get('units') or places.get('queries') or 'n' }} as size_drawn
        {%- for column, pattern in [('point', '{0}'), ('room_below', '{0} - {1}'), ('room_above', '{2} - {0}'), ('trials', '{3}')] %},
        case metric_number
            {%- for name in names %}
            when {{ loop.index }} then {{ pattern.format(places[name], places[name ~ '_low'], places[name ~ '_high'], places[name ~ ' trials']) }}
            {%- endfor %}
        end as {{ column }}
        {%- endfor %}
    from {{ wide }}
    cross join {{ numbers }}
{% endmacro %}


{% macro unpaired_statistics(engine, both, quantile) %}
    select *, difference - sqrt(power(room_below, 2) + power(reference_room_above, 2)) as difference_low,
        difference + sqrt(power(room_above, 2) + power(reference_room_below, 2)) as difference_high,
        case when difference = 0 then 0e0
            else
        {{ quantile }}
            * difference / nullif(sqrt(power(usual_room, 2) + case when own_square > usual_square then own_square else usual_square end), 0)
        end as statistic
    from (
        select *, point - reference_point as difference,
            power(case when point < reference_point then room_above else room_below end, 2) as own_square,
            case when point < reference_point then reference_room_below else reference_room_above end as usual_room,
            reference_room_below * reference_room_above * reference_size_drawn / nullif(size_drawn, 0) as usual_square
        from {{ both }}{{ engine.fence }}
    ) as sides{{ engine.fence }}
{% endmacro %}
