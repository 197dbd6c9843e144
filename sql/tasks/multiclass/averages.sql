{# A row for each group of a `multiclass_task`, with the inputs of the chosen metrics. #}
{% macro multiclass_measures(report, task, chosen) %}
  {% set needs, areas = dict(chosen.needs), evalsql.scores_catalogue() %}
  {% for name in ['roc_auc', 'average_precision'] if evalsql.needs_any(chosen, ['mean_' ~ name, 'weighted_mean_' ~ name]) %}
    {% do needs.update(evalsql.words(evalsql.formula(areas, name))) %}
  {% endfor %}
  {% set listed = evalsql.listed_step(report, task.listed) if task.listed and not task.scores else none %}
  {% set counts = evalsql.class_measures(report, task, chosen, needs, listed) %}
  {% if evalsql.needs_any(chosen, ['linear_chance', 'quadratic_chance']) %}
    {% set counts = evalsql.step(report, 'chance_distances', evalsql.chance_distances(report, counts)) %}
  {% endif %}
  {{ return(evalsql.step(report, 'averages', evalsql.class_averages(report, task, counts, chosen.needs))) }}
{% endmacro %}


{# Each class's distances to all of its group's predictions, added up. Running sums spare a join of every class with every other. #}
{% macro chance_distances(report, counts) %}
    {%- set in_group = evalsql.over(report.engine, report.group_keys) %}
    {%- set so_far = evalsql.over(report.engine, report.group_keys, 'class_place asc', 'rows unbounded preceding') %}
    select *,
        class_place * (2 * sum(tp + fp) {{ so_far }}
            - sum(tp + fp) {{ in_group }})
            - 2 * sum((tp + fp) * class_place) {{ so_far }}
            + sum((tp + fp) * class_place) {{ in_group }} as linear_reach,
        class_place * (class_place * sum(tp + fp) {{ in_group }}
            - 2 * sum((tp + fp) * class_place) {{ in_group }})
            + sum((tp + fp) * class_place * class_place) {{ in_group }} as quadratic_reach
    from {{ counts }}
{% endmacro %}


{# The row of abstentions is one more predicted class to MCC and kappa, and none to the averages. A class that no label has is
   left out of the areas, as its own are NULL. #}
{% macro class_averages(report, task, counts, needs) %}
    {%- set engine, rates, areas = report.engine, evalsql.rates_catalogue(report.arguments.beta), evalsql.scores_catalogue() %}
    select{{ evalsql.leading(report.group_keys) }}
        {{ evalsql.total(engine, 'label_rows') }} as n, {{ evalsql.total(engine, 'missing_rows') }} as n_missing,
        {{ evalsql.total(engine, 'tp + fn') }} as total_mass, max(effective_n) as effective_n,
        sum(tp) as hits, sum(fn) as misses, sum(case when is_class then fp else 0 end) as false_alarms,
        sum(case when is_class then 0 else fp end) as abstained,
        sum(tp * tn - fp * fn) as covariation, sum((tp + fn) * (fn + tn)) as chance_misses,
        sum((tp + fn) * (fp + tn)) as label_variation, sum((tp + fp) * (fn + tn)) as prediction_variation,
        avg({{ evalsql.formula(rates, 'recall') }}) as mean_recall,
        count(case when is_class and tp + fp + fn > 0 then 1 end) as class_count
        {%- for name in evalsql.averaged_rates() if 'sum_of_' ~ name in needs or 'weighted_sum_of_' ~ name in needs %},
        coalesce(sum({{ evalsql.formula(rates, name) }}), 0) as sum_of_{{ name }},
        coalesce(sum((tp + fn) * ({{ evalsql.formula(rates, name) }})), 0) as weighted_sum_of_{{ name }}
        {%- endfor %}
        {%- for kind in ['linear', 'quadratic'] if kind ~ '_chance' in needs %},
        sum({{ kind }}_distance) as {{ kind }}_distance, sum((tp + fn) * {{ kind }}_reach) as {{ kind }}_chance
        {%- endfor %}
        {%- for name in ['roc_auc', 'average_precision'] if 'mean_' ~ name in needs or 'weighted_mean_' ~ name in needs %},
        avg({{ evalsql.formula(areas, name) }}) as mean_{{ name }},
        sum(total_positives * ({{ evalsql.formula(areas, name) }})) / nullif(sum(total_positives), 0) as weighted_mean_{{ name }}
        {%- endfor %}
        {%- if 'hand_till_area' in needs %},
        1 - avg(balanced_misordered / nullif(total_positives * balanced_negatives, 0)) as hand_till_area
        {%- endif %}
        {%- if task.scores %},
        count(case when not are_probabilities then 1 end) = 0 as are_probabilities
        {{- evalsql.trailing(evalsql.summed(['log_loss_sum', 'log_loss_moment', 'brier_sum', 'brier_moment', 'top_k_sum'] | select('in', needs) | list)) }}
        {%- endif %}
        {{- ', sum(tp_squares + fn_squares) as total_mass_squares' if task.has_squares else '' }}
    from {{ counts }}{{ evalsql.group_by(report.group_keys) }}
{% endmacro %}
