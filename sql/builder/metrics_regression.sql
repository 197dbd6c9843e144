{# The inputs come from `regression_sums`, `median_residuals` and `rank_products`. #}
{% macro built_regression_metrics_catalogue(arguments={}) %}
  {% set no_rows, flat_label = 'no row is counted', 'the label is constant' %}
  {% set either_flat, no_logarithm = 'the label or the prediction is constant', 'a label or a prediction is -1 or less' %}
  {% set catalogue = {
    'mae': {
      'title': 'Mean absolute error', 'about': "The average size of an error, in the label's units.", 'aliases': ['mean_absolute_error'],
      'formula': 'mae_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows, 'default': true},
    'mse': {
      'title': 'Mean squared error', 'about': 'The average squared error.', 'aliases': ['mean_squared_error'],
      'formula': 'mse_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows, 'default': true},
    'rmse': {
      'title': 'Root mean squared error', 'about': "The size of an error in the label's units, with large ones counting more.",
      'aliases': ['root_mean_squared_error'],
      'formula': 'sqrt(mse)',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows, 'default': true},
    'r2': {
      'title': 'R squared', 'about': 'The share of squared error saved over always predicting the mean label.', 'aliases': ['r2_score'],
      'formula': '1 - mse_sum / nullif(label_variation, 0)',
      'better': 'higher', 'range': [none, 1], 'undefined': flat_label, 'default': true},
    'mape': {
      'title': 'Mean absolute percentage error', 'about': 'The average error as a fraction of its label; 0.1 is 10%.',
      'aliases': ['mean_absolute_percentage_error'],
      'formula': 'mape_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': 'a label is zero; ask for wape, which allows that', 'default': true},
    'mean_error': {
      'title': 'Mean error', 'about': 'Prediction minus label, averaged: above 0, the model predicts too much.', 'aliases': ['bias'],
      'formula': 'mean_error_sum / nullif(total_mass, 0)',
      'range': [none, none], 'undefined': no_rows, 'default': true},
    'median_absolute_error': {
      'title': 'Median absolute error', 'about': 'The size of error that half of the rows stay within.', 'aliases': ['medae'],
      'formula': 'middle_residual',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows},
    'max_error': {
      'title': 'Maximum error', 'about': 'The size of the worst error.',
      'formula': 'highest_miss',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows},
    'explained_variance': {
      'title': 'Explained variance', 'about': 'R squared with a constant bias forgiven.', 'aliases': ['explained_variance_score'],
      'formula': '1 - residual_variation / nullif(label_variation, 0)',
      'better': 'higher', 'range': [none, 1], 'undefined': flat_label},
    'smape': {
      'title': 'Symmetric MAPE', 'about': 'The average error as a fraction of the mean size of its label and its prediction.',
      'formula': 'smape_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, 2], 'undefined': no_rows},
    'wape': {
      'title': 'Weighted absolute percentage error', 'about': 'The total error as a fraction of the total size of the labels.',
      'aliases': ['wmape'],
      'formula': 'mae_sum / nullif(label_size_sum, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': 'every label is zero'},
    'msle': {
      'title': 'Mean squared logarithmic error', 'about': 'The mean squared error of ln(1 + value), which judges ratios.',
      'aliases': ['mean_squared_log_error'],
      'formula': 'msle_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': no_logarithm},
    'rmsle': {
      'title': 'Root mean squared logarithmic error', 'about': 'The square root of MSLE.', 'aliases': ['root_mean_squared_log_error'],
      'formula': 'sqrt(msle)',
      'better': 'lower', 'range': [0, none], 'undefined': no_logarithm},
    'pinball_loss': {
      'title': 'Pinball loss', 'about': 'The loss of a prediction of the `quantile`; for the median, half of MAE.',
      'aliases': ['mean_pinball_loss', 'quantile_loss'],
      'formula': 'pinball_loss_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': no_rows},
    'poisson_deviance': {
      'title': 'Poisson deviance', 'about': 'The mean loss for counts, whose variance grows with their mean.',
      'aliases': ['mean_poisson_deviance'],
      'formula': 'poisson_deviance_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': 'a label is negative, or a prediction is 0 or less'},
    'gamma_deviance': {
      'title': 'Gamma deviance', 'about': 'The mean loss for positive amounts, where only relative errors matter.',
      'aliases': ['mean_gamma_deviance'],
      'formula': 'gamma_deviance_sum / nullif(total_mass, 0)',
      'better': 'lower', 'range': [0, none], 'undefined': 'a label or a prediction is 0 or less'},
    'pearson': {
      'title': 'Pearson correlation', 'about': 'How closely labels and predictions follow a straight line.', 'aliases': ['pearson_r'],
      'formula': evalsql.built_correlation_formula('covariation', 'label_variation', 'prediction_variation'),
      'better': 'higher', 'range': [-1, 1], 'undefined': either_flat},
    'spearman': {
      'title': 'Spearman correlation', 'about': 'How closely the predictions put the rows in the order of the labels.',
      'aliases': ['spearman_r'],
      'formula': evalsql.built_correlation_formula('rank_covariation', 'label_rank_variation', 'prediction_rank_variation'),
      'better': 'higher', 'range': [-1, 1], 'undefined': either_flat},
  } %}
  {% for name in ['mae', 'mse', 'mape', 'smape', 'msle', 'pinball_loss', 'poisson_deviance', 'gamma_deviance'] %}
    {% do catalogue[name].update(interval=evalsql.built_mean_interval(name ~ '_sum', name ~ '_moment', 'total_mass')) %}
  {% endfor %}
  {# A perfect model's interval has no width, whatever the slope of the root. #}
  {% for root, name in [('rmse', 'mse'), ('rmsle', 'msle')] %}
    {% do catalogue[root].update(interval=evalsql.built_mean_interval(name ~ '_sum', name ~ '_moment', 'total_mass',
        factor='coalesce(1 / nullif(4 * ' ~ name ~ ', 0), 0)')) %}
  {% endfor %}
  {% do catalogue.mean_error.update(interval=evalsql.built_mean_interval('0', 'residual_variation', 'total_mass')) %}
  {% do catalogue.update(evalsql.built_coverage_catalogue()) %}
  {{ return(catalogue) }}
{% endmacro %}


{# Rounding could carry a perfect correlation past 1. #}
{% macro built_correlation_formula(both, one, other) %}
  {% set scale = 'sqrt(' ~ one ~ ') * sqrt(' ~ other ~ ')' %}
  {{ return('case when ' ~ scale ~ ' > abs(' ~ both ~ ') then ' ~ both ~ ' / (' ~ scale ~ ') when ' ~ scale ~ ' > 0 then '
      ~ both ~ ' / nullif(abs(' ~ both ~ '), 0) end') }}
{% endmacro %}


{# Each loss for one row, as {METRIC_sum: SQL}, from two doubles. It is NULL where the row lies outside the metric's domain.
   Where label and prediction nearly agree, a logarithm of their ratio has no digits left, so its series stands in. #}
{% macro built_regression_losses(report, label, prediction) %}
  {% set quantile = evalsql.built_number_argument('quantile', report.arguments.get('quantile'), default=0.5, low=0, high=1) %}
  {% set values = {
      'y': label, 'p': prediction, 'e': '(' ~ prediction ~ ' - ' ~ label ~ ')',
      'quantile': evalsql.built_double_literal(quantile, report.engine)} %}
  {% do values.update(r='({e} / {p})'.format(**values), s='({e} / (1 + {y}))'.format(**values)) %}
  {% set log_ratio = 'case when abs({s}) < 1e-6 then {s} * (1 - {s} / 2) else ln((1 + {p}) / (1 + {y})) end' %}
  {% set patterns = {
    'mae_sum': 'abs({e})',
    'mse_sum': evalsql.built_squared(report, '{e}'),
    'mape_sum': 'abs({e} / nullif({y}, 0))',
    'mean_error_sum': '{e}',
    'smape_sum': 'case when {e} = 0 then 0 else 2 * abs({e}) / (abs({y}) + abs({p})) end',
    'msle_sum': 'case when {y} > -1 and {p} > -1 then ' ~ evalsql.built_squared(report, '(' ~ log_ratio ~ ')') ~ ' end',
    'pinball_loss_sum': 'case when {e} < 0 then -{e} * {quantile} else {e} * (1 - {quantile}) end',
    'poisson_deviance_sum': evalsql.built_cases([
        ('{y} < 0 or {p} <= 0', 'null'),
        ('{y} = 0', '2 * {p}'),
        ('abs({e}) < {p} / 1000', '{e} * {r} * (1 + {r} / 3 + {r} * {r} / 6 + {r} * {r} * {r} / 10)'),
    ], '2 * ({y} * ln({y} / {p}) + {e})'),
    'gamma_deviance_sum': evalsql.built_cases([
        ('{y} <= 0 or {p} <= 0', 'null'),
        ('abs({e}) < {p} / 1000', '{r} * {r} * (1 + 2 * {r} / 3 + {r} * {r} / 2 + 2 * {r} * {r} * {r} / 5)'),
    ], '2 * (ln({p} / {y}) - {r})'),
  } %}
  {% set losses = {} %}
  {% for name, pattern in patterns.items() %}
    {% do losses.update({name: pattern.format(**values)}) %}
  {% endfor %}
  {{ return(losses) }}
{% endmacro %}


{# The losses that some rows have no value for. #}
{% macro built_regression_losses_with_domain() %}
  {{ return(['mape_sum', 'msle_sum', 'poisson_deviance_sum', 'gamma_deviance_sum']) }}
{% endmacro %}
