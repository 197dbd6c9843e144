{# A checked row for each group of a stored binary_summary, with the inputs of the chosen metrics. #}
{% macro summary_measures(report, chosen) %}
  {% set engine, arguments, keys = report.engine, report.arguments, report.group_keys %}
  {% do evalsql.refuse_arguments(arguments, 'summary',
      ['label', 'score', 'prediction', 'positive', 'missing_prediction', 'weight', 'count', 'timezone'],
      'that was settled when binary_summary made the rows') %}
  {% set numbers = ['summary_version', 'n', 'n_missing'] + evalsql.summary_sums() + ['summary_label', 'score_bin', 'lowest_score', 'highest_score', 'threshold'] %}
  {% set columns, titles = {}, {} %}
  {% for name in numbers %}
    {% do columns.update({'stored_' ~ name: name}) %}
    {% do titles.update({'stored_' ~ name: "the summary's column"}) %}
  {% endfor %}
  {% set rows = evalsql.read_rows(report, evalsql.plan_reading(report, numbers=columns, arguments=titles, optional=columns | list,
      ids=evalsql.facts_again(['positive_class', 'missing_prediction', 'period_unit']))) %}

  {% set task = {'has_score': true, 'has_squares': true, 'lacks_threshold': false, 'threshold': 'row_threshold'} %}
  {% set facts = ['problem', 'lowest_score', 'highest_score'] %}
  {% for name in evalsql.unmixed_settings() %}
    {% do facts.extend(['lowest_' ~ name, 'highest_' ~ name]) %}
  {% endfor %}
  {% set outcomes = {'facts': evalsql.facts_again(facts), 'sums': evalsql.summary_losses()} %}
  {% set counts = evalsql.sliced(report, evalsql.step(report, 'stored_counts', evalsql.stored_counts(report, rows))) %}
  {% set bins = evalsql.step(report, 'bins', evalsql.rolled_up_counts(task, outcomes, counts, keys + ['score_bin', 'actual'])) %}

  {% set problems = [] %}
  {% for name, title in evalsql.unmixed_settings().items() %}
    {% set first, last = 'overall_lowest_' ~ name, 'overall_highest_' ~ name %}
    {% do problems.append(evalsql.problem_when(engine, first ~ ' <> ' ~ last, 'the summary mixes ' ~ title,
        ' "{}" and "{}"; keep one with where, or make it again', [engine.text.format(first), engine.text.format(last)])) %}
  {% endfor %}
  {% set checked = evalsql.checked(report, evalsql.counts_of_bins(report, task, outcomes, bins, chosen.needs), outcomes.facts,
      problems + evalsql.probability_problems(engine, "the summary's score", evalsql.demands_on_scores(chosen))) %}
  {{ return(evalsql.step(report, 'totals', evalsql.binary_totals(report, task, checked))) }}
{% endmacro %}


{# {what must hold one value in a roll-up: what a message calls it} #}
{% macro unmixed_settings() %}
  {{ return({
    'counts_from': 'counts from', 'positive_class': 'the positive classes', 'missing_prediction': 'missing_prediction', 'threshold': 'the thresholds',
  }) }}
{% endmacro %}


{# The stored rows under the names of `confusion_counts`, each with why it cannot serve this roll-up. #}
{% macro stored_counts(report, rows) %}
    {%- set engine, arguments = report.engine, report.arguments %}
    {%- set text, required = engine.text, evalsql.for_each('stored_{0}', ['summary_version', 'n', 'n_missing'] + evalsql.summary_sums()) %}
    select{{ evalsql.leading(report.row_keys) }} stored_score_bin as score_bin, stored_summary_label as actual,
        stored_n + stored_n_missing as all_rows, stored_n as counted_rows,
        {{ evalsql.in_lines(evalsql.for_each('stored_{0} as {0}_mass, stored_{0}_squares as {0}_mass_squares', ['tp', 'fp', 'fn', 'tn'])) }},
        {{ evalsql.in_lines(evalsql.for_each('stored_{0} as {0}', evalsql.summary_losses() + ['lowest_score', 'highest_score'])) }},
        {%- for end in ['lowest', 'highest'] %}
        case when stored_threshold is null then 'a prediction' else 'a threshold' end as {{ end }}_counts_from,
        {{ text.format('positive_class') }} as {{ end }}_positive_class,
        {{ text.format('missing_prediction') }} as {{ end }}_missing_prediction,
        stored_threshold as {{ end }}_threshold,
        {%- endfor %}
        case
            when kept.problem is not null then kept.problem
            {{ evalsql.problem_when(engine, 'stored_summary_version <> ' ~ evalsql.summary_version(), '',
                'the summary has rows of version {}, but this evalsql reads version ' ~ evalsql.summary_version(), [text.format('stored_summary_version')]) }}
            when not coalesce({{ evalsql.in_lines(evalsql.for_each('{0} >= 0', required), ' and ', indent=16) }}
                and (stored_n = 0 or (stored_summary_label in (0, 1) and stored_score_bin is not null)), false)
                then 'a row of the summary has a missing or negative value; make it again with binary_summary'
            {%- if arguments.threshold is not none %}
            {{ evalsql.problem_when(engine, 'not coalesce(stored_threshold = ' ~ evalsql.threshold_sql(engine, arguments.threshold) ~ ', false)', '',
                'the summary was counted at {}, not at ' ~ arguments.threshold ~ '; leave out threshold, or make it again',
                ['coalesce(' ~ text.format('stored_threshold') ~ ", 'a prediction')"]) }}
            {%- endif %}
            {%- if arguments.time is string and arguments.time.lower() == 'period' %}
            {{ evalsql.problem_when(engine, text.format('period_unit') ~ " in ('" ~ evalsql.units_not_within(arguments.every) | join("', '") ~ "')", '',
                'the summary has a period for each {}, which does not fit into each ' ~ arguments.every, [text.format('period_unit')]) }}
            {%- endif %}
        end as problem
    from {{ rows }} as kept
{% endmacro %}


{% macro units_not_within(unit) %}
  {{ return({
    'hour': ['day', 'week', 'month', 'quarter', 'year'], 'day': ['week', 'month', 'quarter', 'year'],
    'week': ['month', 'quarter', 'year'], 'month': ['week', 'quarter', 'year'], 'quarter': ['week', 'year'], 'year': ['week'],
  }[unit]) }}
{% endmacro %}
