{# A checked row for each group of `paired_rows`, with what the classical tests of the `compared_metrics` need. Each metric is a mean of a
   value for each row, so its test needs only these sums, named MEAN_ and:
     mass, squares          of the rows that take part
     baseline, candidate    each model's weighted sum of values
     change, moment         the weighted sums of the difference and of its square
     moment_squares         the last with squared weights, for McNemar's test #}
{% macro paired_sums(report, pairs, metrics) %}
  {% set means = metrics.classical.values() | map(attribute='means') | sum(start=[]) | unique | list %}
  {% set is_streamed = 'positive_side' in means and evalsql.streams_placements(report) %}
  {% set means = means | reject('in', ['positive_side', 'negative_side']) | list if is_streamed else means %}
  {% set rows = evalsql.with_placements(report, pairs.step) if 'positive_side' in means else pairs.step %}
  {% set valued = evalsql.step(report, 'row_values', evalsql.paired_values(report.engine, rows, means)) %}
  {% set groups = evalsql.step(report, 'groups', evalsql.sums_of_values(report, valued, means, pairs.facts)) %}
  {% if is_streamed %}
    {% set groups = groups ~ '\n    left join ' ~ evalsql.streamed_placement_sums(report, pairs.step, report.arguments.count is not none) ~ ' on true' %}
  {% endif %}
  {{ return(evalsql.checked_pairs(report, groups, pairs, metrics.demands)) }}
{% endmacro %}


{% macro checked_pairs(report, groups, pairs, demands=[]) %}
  {{ return(evalsql.checked(report, groups, evalsql.facts_again(pairs.facts), pairs.problems + evalsql.probability_problems(report.engine, 'a score', demands))) }}
{% endmacro %}


{% macro streams_placements(report) %}
  {{ return(report.engine.ranking == 'cells' and not report.group_keys and report.arguments.weight is none) }}
{% endmacro %}


{% macro with_placements(report, pairs) %}
  {% set keys = report.group_keys %}
  {% set ranked = namespace(step=evalsql.ready_to_rank(report, pairs, keys, ['baseline_order', 'candidate_order'])) %}
  {% for role in ['baseline', 'candidate'] %}
    {% set ranked.step = evalsql.with_running_totals(report, ranked.step, keys, role ~ '_order', ['positives', 'negatives'], ['so_far', 'tied', 'total'], role ~ '_') %}
  {% endfor %}
  {{ return(ranked.step) }}
{% endmacro %}


{# Each model's value of a row in each of `means`, or NULL if the row takes no part. A placement is the share of the other
   class that the model puts on the right side of this row; its mean over either class is ROC AUC, and DeLong's test works
   on its differences. #}
{% macro paired_values(engine, rows, means) %}
    select *
        {%- for role in ['baseline', 'candidate'] %}
        {%- set right = 'case when ' ~ role ~ '_answer = truth then 1 else 0 end' %}
        {%- set scored = evalsql.score_losses(engine, 'truth', role ~ '_value') %}
        {%- set errors = evalsql.regression_losses(engine, 'truth', role ~ '_answer', '(' ~ role ~ '_answer - truth)') %}
        {%- for mean, (value, among) in {
            'accuracy': (right, none), 'error_rate': ('1 - ' ~ right, none),
            'recall': (right, 1), 'fnr': ('1 - ' ~ right, 1), 'specificity': (right, 0), 'fpr': ('1 - ' ~ right, 0),
            'positive_side': ('1 - ({0}_negatives_so_far - {0}_negatives_tied / 2) / nullif({0}_negatives_total, 0)'.format(role), 1),
            'negative_side': ('({0}_positives_so_far - {0}_positives_tied / 2) / nullif({0}_positives_total, 0)'.format(role), 0),
            'log_loss': (scored.log_loss_sum, none), 'brier': (scored.brier_sum, none),
            'mae': (errors.mae_sum, none), 'mse': (errors.mse_sum, none), 'mean': (role ~ '_answer', none),
        }.items() if mean in means %},
        case when paired_mass is not null{{ '' if among is none else ' and truth = ' ~ among }}
            then {{ evalsql.laid_out(engine.double.format(value)) }} end as {{ mean }}_of_{{ role }}
        {%- endfor %}
        {%- endfor %}
    from {{ rows }}{{ engine.fence }}
{% endmacro %}


{% macro sums_of_values(report, valued, means, facts) %}
    {%- set engine, weight = report.engine, '' if report.arguments.weight is none else ' * weight' %}
    select{{ evalsql.leading(report.group_keys) }}
        {{ evalsql.total(engine, 'case when paired_mass is not null then copies end') }} as n,
        {{ evalsql.total(engine, 'case when paired_mass is null then copies end') }} as n_missing
        {%- for mean in means %}
        {%- set change = '({0}_of_candidate - {0}_of_baseline)'.format(mean) %},
        {{ engine.double.format('sum(case when ' ~ mean ~ '_of_baseline is not null then mass end)') }} as {{ mean }}_mass,
        {{ engine.double.format('sum(case when ' ~ mean ~ '_of_baseline is not null then mass' ~ weight ~ ' end)') }} as {{ mean }}_squares,
        sum(mass * {{ mean }}_of_baseline) as {{ mean }}_baseline, sum(mass * {{ mean }}_of_candidate) as {{ mean }}_candidate,
        sum(mass * {{ change }}) as {{ mean }}_change,
        sum(mass * {{ evalsql.laid_out(engine.square.format(change)) }}) as {{ mean }}_moment,
        sum(mass{{ weight }} * {{ evalsql.laid_out(engine.square.format(change)) }}) as {{ mean }}_moment_squares
        {%- endfor %}
        {{- evalsql.trailing(evalsql.carried(facts, from_rows=true)) }}
    from {{ valued }}{{ evalsql.group_by(report.group_keys) }}
{% endmacro %}
