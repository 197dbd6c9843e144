{# Settle the metrics together with maximize, minimize, at_least and at_most. Returns {objective, sign, bounds}, where a
   bound is (measure, sign, number), a sign is 1 where higher is wanted and -1 where lower is, and the objective is a
   `goal_measure` too. Unless the user chose the metrics, those that the goal names join the default ones. #}
{% macro built_choose_goal(report, catalogue) %}
  {% set arguments = report.arguments %}
  {% if (arguments.maximize is none) == (arguments.minimize is none) %}
    {% do evalsql.built_refuse('best_threshold needs either maximize or minimize: a metric such as f1, or an expr') %}
  {% endif %}
  {% set wanted = [(arguments.minimize, -1, none) if arguments.maximize is none else (arguments.maximize, 1, none)] %}
  {% for argument, sign in [('at_least', 1), ('at_most', -1)] if arguments[argument] is not none %}
    {% if arguments[argument] is not mapping %}
      {% do evalsql.built_refuse(argument ~ ' takes metrics with their bounds, such as {"recall": 0.8}, not ' ~ evalsql.built_shown(arguments[argument])) %}
    {% endif %}
    {% for metric, bound in arguments[argument].items() %}
      {% do wanted.append((metric, sign, evalsql.built_number_argument(argument ~ ' ' ~ evalsql.built_shown(metric), 'None' if bound is none else bound))) %}
    {% endfor %}
  {% endfor %}

  {% set formulas = {'threshold': evalsql.built_expr('threshold')} %}
  {% for metric in evalsql.built_as_list(arguments.metrics) + wanted | map('first') | list if metric.sql is string and metric.name %}
    {% do formulas.update({metric.name: metric}) %}
  {% endfor %}
  {% set metrics = [] %}
  {% for metric in wanted | map('first') %}
    {% do metrics.append(formulas.get(metric, metric) if metric is string else metric) %}
  {% endfor %}
  {% if arguments.metrics is none %}
    {% do arguments.update(metrics=['default'] + metrics | select('string') | list + formulas.values() | selectattr('name') | list) %}
  {% endif %}
  {% do evalsql.built_choose_metrics_beside(report, ['threshold'], catalogue, also=metrics) %}

  {% set terms = [] %}
  {% for metric, sign, bound in wanted %}
    {% do terms.append((evalsql.built_goal_measure(report, metrics[loop.index0]), sign, bound)) %}
  {% endfor %}
  {{ return({'objective': terms[0][0], 'sign': terms[0][1], 'bounds': terms[1:]}) }}
{% endmacro %}


{# A metric or a formula, with how far rounding may have moved it: by `noise` times the larger of its size and `scale`.
   A difference is as noisy as its terms however near 0 it is, and sums of weights grow noisier with their rows. #}
{% macro built_goal_measure(report, metric) %}
  {% set engine, chosen = report.engine, evalsql.built_named_metric(report, metric) %}
  {% set noise = '1e-13' if report.arguments.weight is none else engine.clip.format('n * 5e-17', '1e-13', '1e-9') %}
  {% if 'sql' in chosen %}
    {{ return({'sql': engine.double.format(evalsql.built_bracketed(chosen.sql)), 'noise': '0' if chosen.sql == 'threshold' else noise,
        'scale': engine.clip.format('tp + fp + fn + tn', '0', '1')}) }}
  {% endif %}
  {% set entry = report.catalogue[chosen.metric] %}
  {{ return({'sql': '(' ~ evalsql.built_formula(report.catalogue, chosen.metric) ~ ')', 'noise': noise,
      'scale': '1' if entry.range[0] < 0 else '0',
      'falls_with_fp': none if entry.get('divides_by_fp') else {'higher': 1, 'lower': -1}.get(entry.get('better'))}) }}
{% endmacro %}


{# Lowering the threshold past negatives alone only adds false positives. If that can help neither the objective nor a bound,
   such a score is never the best. A measure's `falls_with_fp` is the sign in which that is known of it. #}
{% macro built_scores_worth_trying(goal) %}
  {% for measure, sign, _ in [(goal.objective, goal.sign, none)] + goal.bounds if measure.get('falls_with_fp') != sign %}
    {{ return('all') }}
  {% endfor %}
  {{ return('leading') }}
{% endmacro %}


{# A condition: the SQL `value` of `measure` is finite, and short of `target` by no more than rounding noise. #}
{% macro built_reaches(report, value, target, measure) %}
  {% set size = 'abs(' ~ target ~ ')' %}
  {% set scale = size if measure.scale == '0' else '(' ~ size ~ ' + ' ~ measure.scale ~ ')' %}
  {{ return(value ~ ' between ' ~ target ~ ' - ' ~ measure.noise ~ ' * ' ~ scale
      ~ ' and ' ~ evalsql.built_double_literal(1.7976931348623157e308, report.engine)) }}
{% endmacro %}


{# The row of `threshold_counts` that is best in each group where any meets the bounds; the highest of equally good ones. #}
{% macro built_best_counts(report, counts, goal) %}
  {% set engine, keys = report.engine, report.group_keys %}
  {% set largest = evalsql.built_double_literal(1.7976931348623157e308, engine) %}
  {% set objective = ('-' if goal.sign < 0 else '') ~ goal.objective.sql %}
  {% set conditions = [objective ~ ' between -' ~ largest ~ ' and ' ~ largest] %}
  {% for measure, sign, bound in goal.bounds %}
    {% do conditions.append(evalsql.built_reaches(report, ('-' if sign < 0 else '') ~ measure.sql, evalsql.built_double_literal(sign * bound, engine), measure)) %}
  {% endfor %}
  {% set candidates = evalsql.built_step(report, 'candidates', evalsql.built_with_mentioned_metrics(report, counts), reuse='materialize',
      keep=keys + ['threshold', 'n'] + evalsql.built_split_counts(report), columns={'merit': objective},
      where=conditions | join('\n        and ')) %}
  {% set summits = evalsql.built_step(report, 'summits', candidates, group_by=keys, columns={'best_merit': 'max(merit)'}) %}
  {% set tied = evalsql.built_step(report, 'equally_good', candidates ~ evalsql.built_join_on(report, candidates, summits, keys),
      keep=evalsql.built_qualified(candidates, evalsql.built_columns_of(report, candidates)),
      where=evalsql.built_reaches(report, 'merit', 'best_merit', goal.objective)) %}
  {% set columns = {'threshold': 'max(threshold)'} %}
  {% for mass, reached, missed in evalsql.built_split_masses(report) %}
    {% do columns.update({reached: engine.double.format('min(' ~ reached ~ ')'), missed: engine.double.format('max(' ~ missed ~ ')')}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'best', tied, group_by=keys, columns=columns,
      note='The highest threshold flags the fewest rows, so these counts are all its own.')) }}
{% endmacro %}


{% macro built_beside_every_group(report, groups, best) %}
  {% set sizes = evalsql.built_step(report, 'sizes', groups, keep=report.group_keys + ['n', 'n_missing']) %}
  {{ return(evalsql.built_side_by_side(report, 'measured', sizes, [best], report.group_keys)) }}
{% endmacro %}
