{# Metrics of a binary score. Their inputs come from `score_areas` and `score_losses`, beside total_positives,
   total_negatives and are_probabilities. #}
{% macro built_scores_catalogue(requires='score') %}
  {% set one_class = 'the labels lack a class' %}
  {% set not_probabilities = 'a score lies outside 0 to 1, or no row is counted' %}
  {% set mass = 'total_positives + total_negatives' %}
  {% set delong = evalsql.built_variance_of_mean('misordered_pairs', 'positive_placement_moment', 'total_positives',
          evalsql.built_effective_size('total_positives', 'total_positives_squares')) ~ ' / nullif(power(total_negatives, 2), 0) + '
      ~ evalsql.built_variance_of_mean('misordered_pairs', 'negative_placement_moment', 'total_negatives',
          evalsql.built_effective_size('total_negatives', 'total_negatives_squares')) ~ ' / nullif(power(total_positives, 2), 0)' %}
  {{ return({
    'roc_auc': {
      'title': 'ROC AUC', 'about': 'The chance that a positive outscores a negative, with ties counting half.',
      'aliases': ['auc', 'auroc'],
      'formula': '1 - misordered_pairs / nullif(total_positives * total_negatives, 0)',
      'interval': evalsql.built_normal_interval('DeLong', delong),
      'better': 'higher', 'range': [0, 1], 'undefined': one_class, 'default': true, 'requires': requires},
    'average_precision': {
      'title': 'Average precision', 'about': "Precision at each positive's score, averaged: the area under the precision-recall steps.",
      'aliases': ['pr_auc'],
      'formula': 'precision_sum / nullif(ranked_positives, 0)',
      'better': 'higher', 'range': [0, 1], 'undefined': 'no label is positive', 'default': true, 'requires': requires},
    'log_loss': {
      'title': 'Log loss', 'about': 'The mean surprise at the true class, in nats; it punishes confident mistakes hardest.',
      'aliases': ['cross_entropy'],
      'formula': 'case when are_probabilities then log_loss_sum / nullif(' ~ mass ~ ', 0) end',
      'interval': evalsql.built_mean_interval('log_loss_sum', 'log_loss_moment', mass),
      'better': 'lower', 'range': [0, none], 'undefined': not_probabilities, 'default': true, 'requires': requires},
    'brier': {
      'title': 'Brier score', 'about': 'The mean squared gap between the probability and the label.', 'aliases': ['brier_score'],
      'formula': 'case when are_probabilities then brier_sum / nullif(' ~ mass ~ ', 0) end',
      'interval': evalsql.built_mean_interval('brier_sum', 'brier_moment', mass),
      'better': 'lower', 'range': [0, 1], 'undefined': not_probabilities, 'default': true, 'requires': requires},
    'ks': {
      'title': 'Kolmogorov-Smirnov statistic', 'about': "The widest gap between the two classes' score distributions.",
      'aliases': ['ks_statistic'],
      'formula': 'widest_gap',
      'better': 'higher', 'range': [0, 1], 'undefined': one_class, 'requires': requires},
    'gini': {
      'title': 'Gini coefficient', 'about': 'ROC AUC rescaled so that chance is 0.',
      'formula': '2 * roc_auc - 1',
      'interval': evalsql.built_normal_interval('DeLong', '4 * (' ~ delong ~ ')'),
      'better': 'higher', 'range': [-1, 1], 'undefined': one_class, 'requires': requires},
  }) }}
{% endmacro %}


{# Each loss for one row, from the probability that it gives to the true class. Log loss clips at 2^-52. #}
{% macro built_score_losses(report, likelihood='likelihood') %}
  {% set engine = report.engine %}
  {% set least, most = evalsql.built_double_literal(2.0 ** -52, engine), evalsql.built_double_literal(1 - 2.0 ** -52, engine) %}
  {{ return({
    'log_loss_sum': '-ln(' ~ engine.clip.format(likelihood, least, most) ~ ')',
    'brier_sum': 'case when ' ~ likelihood ~ ' between 0 and 1 then (1 - ' ~ likelihood ~ ') * (1 - ' ~ likelihood ~ ') end',
  }) }}
{% endmacro %}


{# `losses`, named X_sum, and the square of each as X_moment. #}
{% macro built_with_moments(losses) %}
  {% set sums = dict(losses) %}
  {% for name, loss in losses.items() %}
    {% do sums.update({name.replace('_sum', '_moment'): '(' ~ loss ~ ') * (' ~ loss ~ ')'}) %}
  {% endfor %}
  {{ return(sums) }}
{% endmacro %}


{# ROC AUC up to a false positive rate, rescaled as McClish (1989) and scikit-learn do. #}
{% macro built_partial_auc_catalogue(max_fpr=none) %}
  {% set limit = evalsql.built_max_fpr_sql(max_fpr) %}
  {{ return({
    'partial_roc_auc': {
      'title': 'Partial ROC AUC', 'about': 'ROC AUC up to the false positive rate `max_fpr`, rescaled so that chance is 0.5.',
      'aliases': ['partial_auc'],
      'formula': '(1 + (2 * partial_area / nullif(total_positives * total_negatives, 0) - {0} * {0}) / ({0} * (2 - {0}))) / 2'.format(limit),
      'better': 'higher', 'range': [0, 1], 'undefined': 'the labels lack a class', 'default': true, 'requires': 'max_fpr'},
  }) }}
{% endmacro %}


{% macro built_max_fpr_sql(max_fpr) %}
  {% set engine = evalsql.built_engine() %}
  {{ return(engine.double.format(evalsql.built_double_literal(evalsql.built_number_argument('max_fpr', max_fpr, default=1, above=0, high=1), engine))) }}
{% endmacro %}


{# Aggregates over `score_steps`. A score that no positive has adds nothing to any of them, so it may be left out.
   DeLong's variance needs the sum over negatives of (the positives below each) squared. That square grows by steps, one at
   each positive score, so negative_placement_moment adds each step once for every negative at or above it. #}
{% macro built_score_areas(max_fpr=none) %}
  {% set allowed = evalsql.built_max_fpr_sql(max_fpr) ~ ' * total_negatives' %}
  {% set gap = 'tp / nullif(total_positives, 0) - fp / nullif(total_negatives, 0)' %}
  {% set gap_before = '(fp - negatives) / nullif(total_negatives, 0) - (tp - positives) / nullif(total_positives, 0)' %}
  {{ return({
    'misordered_pairs': 'sum(positives * (fp - negatives / 2))',
    'precision_sum': 'sum(positives * (tp / nullif(tp + fp, 0)))',
    'ranked_positives': 'sum(positives)',
    'positive_placement_moment': 'sum(positives * (fp - negatives / 2) * (fp - negatives / 2))',
    'negative_placement_moment': 'sum(positives * ((fp - negatives) * (2 * (total_positives - tp) + positives)'
        ~ ' + negatives * (total_positives - tp + positives / 4)))',
    'partial_area': 'sum(positives * ' ~ evalsql.built_cases([
        ('fp <= ' ~ allowed, allowed ~ ' - (fp - negatives / 2)'),
        ('fp - negatives < ' ~ allowed, 'power(' ~ allowed ~ ' - (fp - negatives), 2) / (2 * negatives)')], '0') ~ ')',
    'widest_gap': 'max(' ~ evalsql.built_cases([(gap ~ ' > ' ~ gap_before, gap)], gap_before) ~ ')',
  }) }}
{% endmacro %}
