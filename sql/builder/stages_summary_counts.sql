{# Whether binary_metrics works from score bins, as `summary` and `approximate` ask. It settles both arguments. #}
{% macro built_uses_score_bins(report) %}
  {% set arguments = report.arguments %}
  {% for name in ['summary', 'approximate'] if arguments[name] is not none and arguments[name] is not boolean %}
    {% do evalsql.built_refuse(name ~ ' takes true or false, not ' ~ evalsql.built_shown(arguments[name])) %}
  {% endfor %}
  {% do arguments.update(summary=arguments.summary or none, approximate=arguments.summary or arguments.approximate or none) %}
  {% if arguments.approximate %}
    {% do evalsql.built_refuse('approximate needs score') if arguments.score is none and not arguments.summary %}
    {% do evalsql.built_refuse_arguments(report, 'summary' if arguments.summary else 'approximate', {'top': 'it needs the order of the rows'}) %}
  {% endif %}
  {{ return(arguments.approximate is not none) }}
{% endmacro %}


{# A checked row for each group, shaped like that of `confusion_counts`, with the `score_areas` and unordered_pairs too.
   `rows` come from `stored_summary` if the argument `summary` is set, and otherwise from `binary_rows`. #}
{% macro built_summary_counts(report, rows) %}
  {% set arguments, keys = report.arguments, report.group_keys %}
  {% set cells = rows if arguments.summary else evalsql.built_cells_with_losses(report, rows) %}
  {% set sums = ['n', 'n_missing', 'total_positives', 'total_negatives'] + evalsql.built_summary_sums() %}
  {% set extremes = evalsql.built_summary_extremes(report, cells) %}
  {% set steps = evalsql.built_binned_steps(report, cells, sums, extremes) %}

  {% set totals = dict(evalsql.built_score_areas(arguments.get('max_fpr')), unordered_pairs='sum(unordered_pairs)') %}
  {% for name in sums %}
    {# A count that is NULL for want of a threshold stays NULL. #}
    {% do totals.update({name: report.engine.double.format('case when count(*) = 0 then 0 else sum(binned_' ~ name ~ ') end')}) %}
  {% endfor %}
  {% for name, (function, column) in extremes.items() %}
    {% do totals.update({name: function ~ '(' ~ name ~ ')'}) %}
  {% endfor %}
  {% do totals.setdefault('problem', report.engine.text.format('null')) %}
  {% set groups = evalsql.built_step(report, 'rolled_up', steps, group_by=keys, columns=totals) %}

  {% set facts, problems = evalsql.built_mixed_settings(report) if arguments.summary else ({}, []) %}
  {% set checked = evalsql.built_fail_on(report, groups, dict(facts, lowest_of_all='min(lowest_score)', highest_of_all='max(highest_score)'),
      problems + evalsql.built_probability_problems(report, evalsql.built_demands_on_scores(report), "the summary's score" if arguments.summary else none)) %}
  {% do evalsql.built_choose_error_bound(report) %}
  {{ return(evalsql.built_step(report, 'summary_counts', checked, keep=evalsql.built_columns_of(report, checked), columns={
      'total_positives_squares': 'tp_squares + fn_squares', 'total_negatives_squares': 'fp_squares + tn_squares',
      'effective_n': evalsql.built_effective_size('total_positives + total_negatives', 'tp_squares + fp_squares + fn_squares + tn_squares'),
      'are_probabilities': 'coalesce(lowest_of_all >= 0 and highest_of_all <= 1, true)',
      'threshold': 'case when lowest_threshold = highest_threshold then lowest_threshold end' if 'lowest_threshold' in extremes
          else 'case when tp is not null then ' ~ evalsql.built_threshold_sql(report) ~ ' end'})) }}
{% endmacro %}


{# {name: (min or max, column of `cells`)} for what a roll-up keeps the extreme of. #}
{% macro built_summary_extremes(report, cells) %}
  {% set extremes = {} %}
  {% for name in ['problem', 'lowest_score', 'highest_score', 'lowest_threshold', 'highest_threshold'] if name in report.steps[cells].columns %}
    {% do extremes.update({name: ('max' if name.startswith('highest') else 'min', name)}) %}
  {% endfor %}
  {% for name in (evalsql.built_unmixed_settings() if report.arguments.summary else []) %}
    {% do extremes.update({'lowest_' ~ name: ('min', name), 'highest_' ~ name: ('max', name)}) %}
  {% endfor %}
  {{ return(extremes) }}
{% endmacro %}


{# (facts, problems) for `fail_on`: rows that were made in different ways do not add up. #}
{% macro built_mixed_settings(report) %}
  {% set facts, problems = {}, [] %}
  {% for name, title in dict(evalsql.built_unmixed_settings(), threshold='the thresholds').items() %}
    {% set first, last = 'first_' ~ name, 'last_' ~ name %}
    {% do facts.update({first: 'min(lowest_' ~ name ~ ')', last: 'max(highest_' ~ name ~ ')'}) %}
    {% do problems.append(evalsql.built_cases([(first ~ ' <> ' ~ last, evalsql.built_message(report, 'the summary mixes ' ~ title,
        ' "{}" and "{}"; keep one with where, or make it again', [report.engine.text.format(first), report.engine.text.format(last)]))])) %}
  {% endfor %}
  {{ return((facts, problems)) }}
{% endmacro %}
