{# The inputs of `multiclass_metrics_catalogue`. #}

{# Aggregates over a group's `class_counts`. Its row of abstentions is one more predicted class to MCC and kappa, and none
   to the averages. #}
{% macro built_class_sums(report) %}
  {% set rates, is_listed = evalsql.built_rates_catalogue(report.arguments.beta), report.arguments.classes is not none %}
  {% set sums = {
      'hits': 'tp',
      'misses': 'fn',
      'abstained': 'case when not is_class then fp end',
      'all_tp': 'tp',
      'all_fp': 'case when is_class then fp end',
      'all_fn': 'fn',
      'covariation': 'tp * tn - fp * fn',
      'label_variation': '(tp + fn) * (fp + tn)',
      'prediction_variation': '(tp + fp) * (fn + tn)',
      'chance_misses': '(tp + fn) * (fn + tn)',
  } %}
  {% for name in evalsql.built_averaged_rates() %}
    {% set rate = evalsql.built_formula(rates, name) %}
    {% do sums.update({'sum_of_' ~ name: rate, 'weighted_sum_of_' ~ name: '(tp + fn) * (' ~ rate ~ ')'}) %}
  {% endfor %}
  {% do sums.update(linear_chance='(tp + fn) * linear_reach', quadratic_chance='(tp + fn) * quadratic_reach') if is_listed %}

  {% set columns = {
      'mean_recall': 'avg(' ~ evalsql.built_formula(rates, 'recall') ~ ')',
      'class_count': 'count(case when is_class and tp + fp + fn > 0 then 1 end)',
  } %}
  {% for name, sql in sums.items() %}
    {% do columns.update({name: evalsql.built_sum_where(report, sql)}) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{# Each loss for one of `multiclass_rows` with scores. A row that lacks a score, if it is counted, has the worst of each. #}
{% macro built_multiclass_losses(report) %}
  {% set count = report.listed.names | length %}
  {% set k = evalsql.built_number_argument('k', report.arguments.k, default=2, whole=true, low=1) %}
  {# Taking a score from 1 and back turns a tiny one into 0; its square would be an error on PostgreSQL. #}
  {% set square = '(1 - (1 - {0})) * (1 - (1 - {0}))' %}
  {% set squares, ahead = [], [] %}
  {% for place in range(1, count + 1) %}
    {% do squares.append(square.format('score_' ~ place)) %}
    {% do ahead.append('case when score_{0} > own_score or (score_{0} = own_score and label_place > {0}) then 1 else 0 end'.format(place)) %}
  {% endfor %}
  {% set of_label = evalsql.built_score_losses(report, 'case when has_scores then own_score else 0 end') %}
  {% set of_others = evalsql.built_in_batches(squares) ~ ' - ' ~ square.format('own_score') %}
  {% set brier = evalsql.built_cases([('not has_scores', '2'), ('row_lowest >= 0 and row_highest <= 1', of_others ~ ' + ' ~ of_label.brier_sum)]) %}
  {{ return({
      'log_loss_sum': of_label.log_loss_sum,
      'brier_sum': brier ~ (' / 2' if count == 2 else ''),
      'top_k_sum': 'case when has_scores and ' ~ evalsql.built_in_batches(ahead) ~ ' < ' ~ k ~ ' then 1 else 0 end',
  }) }}
{% endmacro %}


{# Aggregates over a group's `class_areas`. A class that no label has is left out, as its areas are NULL. #}
{% macro built_area_averages() %}
  {% set scores, averages = evalsql.built_scores_catalogue(), {} %}
  {% for name in ['roc_auc', 'average_precision'] %}
    {% set area = evalsql.built_formula(scores, name) %}
    {% do averages.update({
        'mean_' ~ name: 'avg(' ~ area ~ ')',
        'weighted_mean_' ~ name: 'sum(total_positives * (' ~ area ~ ')) / nullif(sum(total_positives), 0)'}) %}
  {% endfor %}
  {{ return(averages) }}
{% endmacro %}
