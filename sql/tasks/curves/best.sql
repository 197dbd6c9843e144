{# A checked row for each group, with the threshold and the counts that meet the `goal` best; they are NULL where none meets its
   bounds. #}
{% macro best_counts(report, task, chosen, goal) %}
  {% set keys, given = report.group_keys, evalsql.chosen_points(report, task) %}
  {% if given %}
    {{ return(evalsql.best_of(report, task, chosen, goal, given, keys)) }}
  {% endif %}
  {% set measures = [goal.objective] + goal.bounds %}
  {% set is_bounded = not measures | rejectattr('best_case') | list %}
  {% if is_bounded %}
    {% set points = evalsql.points_where_needed(report, task, evalsql.is_hopeful(report, goal, '2e-7'), 32 if not keys else 8, checks=evalsql.is_hopeful(report, goal, '1e-7')) %}
  {% else %}
    {% set points = evalsql.points_at_scores(report, task, evalsql.outcomes_of_rows(report, task, evalsql.read_rows(report, task.reading))) %}
  {% endif %}

  {% set best = evalsql.step(report, 'thresholds', evalsql.thresholds_of(points.step, 'point', '1 = 1')) %}
  {% set in_ranges = report.engine.ranking == 'ranges' and not is_bounded %}
  {% set best = evalsql.best_of(report, task, chosen, goal, best, keys + ['point_range'], points.facts) if in_ranges else best %}
  {% set best = evalsql.best_of(report, task, chosen, goal, best, keys, evalsql.facts_again(points.facts) if in_ranges else points.facts) %}
  {% set checked = evalsql.checked_binary(report, task, best, points.facts) %}
  {% if measures | selectattr('uses_threshold') | list %}
    {{ return(checked) }}
  {% endif %}
  {% set both = evalsql.step(report, 'or_nothing', evalsql.or_nothing(report, task, checked, evalsql.constants(report, 'flags_any', [0, 1]))) %}
  {{ return(evalsql.best_of(report, task, chosen, goal, both, keys, prefers='min')) }}
{% endmacro %}


{# A band can hold the best threshold only if its best case, all of its positives before any negative, meets the bounds and
   is as good as the best of the points that surely meet them. #}
{% macro is_hopeful(report, goal, slack) -%}
  {%- set sure = ['point is not null'] -%}
  {%- for bound in goal.bounds -%}
        coalesce({{ bound.best_case }}
                >= {{ bound.least }} - {{ slack }} * (abs({{ bound.least }}) + 1), true)
            and {% do sure.append(bound.sql ~ '\n                >= ' ~ bound.least) -%}
  {%- endfor -%}
        coalesce({{ goal.objective.best_case }}
                + {{ slack }} * (abs({{ goal.objective.best_case }}) + 1)
                >= max(case when {{ sure | join('\n                and ') }}
                then {{ goal.objective.sql }} end) {{ evalsql.over(report.engine, report.group_keys) }}, true)
{%- endmacro %}


{# The best of `points` for each value of `keys`. Of equally good ones it `prefers` the max or the min threshold. #}
{% macro best_of(report, task, chosen, goal, points, keys, facts={}, prefers='max') %}
  {% set merits = evalsql.step(report, 'merits', evalsql.merits(report.engine, goal, evalsql.with_formula_inputs(report, points, chosen))) %}
  {% set marked = evalsql.step(report, 'equally_good', evalsql.equally_good(report.engine, goal, merits, keys)) %}
  {{ return(evalsql.step(report, 'best', evalsql.best_point(report.engine, task, marked, keys, facts, prefers))) }}
{% endmacro %}


{% macro merits(engine, goal, points) %}
    select *,
        case
            when threshold is not null
            {%- for bound in goal.bounds %}
            and {{ evalsql.reaches(engine, bound.sql, bound.least, bound) }}
            {%- endfor %}
            and {{ goal.objective.sql }}
                between {{ evalsql.largest_double(engine, -1) }} and {{ evalsql.largest_double(engine) }}
            then {{ goal.objective.sql }}
        end as merit
    from {{ points }}{{ engine.fence }}
{% endmacro %}


{% macro equally_good(engine, goal, merits, keys) %}
    select *,
        case when {{ evalsql.reaches(engine, 'merit', 'best_merit', goal.objective) }} then 1 end as is_best
    from (select *, max(merit) {{ evalsql.over(engine, keys) }} as best_merit from {{ merits }}) as merits
{% endmacro %}


{# The highest threshold flags the fewest rows, so these counts are all one point's. #}
{% macro best_point(engine, task, marked, keys, facts, prefers) %}
    {%- set reached, missed = evalsql.split_counts(task) %}
    {%- set opposite = 'min' if prefers == 'max' else 'max' %}
    select{{ evalsql.leading(keys) }} {{ prefers }}(is_best * threshold) as threshold, max(n) as n, max(n_missing) as n_missing,
        {{ evalsql.in_lines(evalsql.for_each(opposite ~ '(is_best * {0}) as {0}', reached)
            + evalsql.for_each(prefers ~ '(is_best * {0}) as {0}', missed)
            + evalsql.for_each('max({0}_total) as {0}_total', evalsql.class_masses(task)) + evalsql.carried(facts, from_rows=true)) }}
    from {{ marked }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# Each group's best point, and beside it a threshold that no score reaches. #}
{% macro or_nothing(report, task, best, choices) %}
    select{{ evalsql.leading(report.group_keys) }} n, n_missing, {{ evalsql.in_lines(evalsql.for_each('{0}_total', evalsql.class_masses(task))) }},
        case when flags_any = 1 then threshold when positives_total + negatives_total > 0 then {{ evalsql.largest_double(report.engine) }} end as threshold
        {%- for suffix in (['', '_squares'] if task.has_squares else ['']) %}
        {%- for reached, missed, mass in [('tp', 'fn', 'positives'), ('fp', 'tn', 'negatives')] %},
        case when flags_any = 1 then {{ reached ~ suffix }} else 0e0 end as {{ reached ~ suffix }},
        case when flags_any = 1 then {{ missed ~ suffix }} else {{ mass ~ suffix }}_total end as {{ missed ~ suffix }}
        {%- endfor %}
        {%- endfor %}
    from {{ best }}
    cross join {{ choices }}
{% endmacro %}
