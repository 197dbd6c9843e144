{# The metrics that two models are compared on; for all tasks, unless `arguments` names one. Each is the mean of a value
   for each row. `means` is {name: (that value with ROLE for the model, the rows that take part)}; the first is the
   metric, and the variances of all add up. #}
{% macro built_compare_models_catalogue(arguments={}) %}
  {% set task, report = arguments.get('task'), {'engine': evalsql.built_engine(), 'arguments': {}} %}
  {% set right, wrong = 'case when ROLE_answer = truth then 1 else 0 end', 'case when ROLE_answer = truth then 0 else 1 end' %}
  {% set losses = evalsql.built_score_losses(report, 'case when truth = 1 then ROLE_score else 1 - ROLE_score end') %}
  {% set errors = evalsql.built_regression_losses(report, 'truth', 'ROLE_answer') %}
  {% set classifier = dict(evalsql.built_rates_catalogue(), **evalsql.built_scores_catalogue()) %}
  {% set regressor = evalsql.built_catalogue('regression_metrics') %}

  {% set catalogue = {} %}
  {% for name, tasks, test, is_default, means in [
      ('accuracy', ['binary', 'multiclass'], 'McNemar', true, {'accuracy': (right, none)}),
      ('error_rate', ['binary', 'multiclass'], 'McNemar', false, {'error_rate': (wrong, none)}),
      ('recall', ['binary'], 'McNemar', false, {'recall': (right, 'truth = 1')}),
      ('false_negative_rate', ['binary'], 'McNemar', false, {'fnr': (wrong, 'truth = 1')}),
      ('specificity', ['binary'], 'McNemar', false, {'specificity': (right, 'truth = 0')}),
      ('false_positive_rate', ['binary'], 'McNemar', false, {'fpr': (wrong, 'truth = 0')}),
      ('roc_auc', ['binary'], 'DeLong', true,
          {'positive_side': ('ROLE_placement', 'truth = 1'), 'negative_side': ('ROLE_placement', 'truth = 0')}),
      ('log_loss', ['binary'], 'paired t', true, {'log_loss': (losses.log_loss_sum, none)}),
      ('brier', ['binary'], 'paired t', true, {'brier': (losses.brier_sum, none)}),
      ('mae', ['regression'], 'paired t', true, {'mae': (errors.mae_sum, none)}),
      ('mse', ['regression'], 'paired t', true, {'mse': (errors.mse_sum, none)}),
      ('rmse', ['regression'], 'paired t', true, {'mse': (errors.mse_sum, none)}),
  ] if task is none or task in tasks %}
    {% set entry = dict((regressor if 'regression' in tasks else classifier)[name],
        formula=name, default=is_default, test=test, means=means, tasks=tasks, is_root=name == 'rmse') %}
    {% do entry.pop('interval', none) %}
    {% do catalogue.update({name: entry}) %}
  {% endfor %}
  {{ return(catalogue) }}
{% endmacro %}


{# What a compared metric needs that scores outside 0 to 1 cannot give, or none. #}
{% macro built_demand_of_paired(report, name) %}
  {% set test = report.catalogue[name].test %}
  {% if report.arguments.score is not none and test == 'paired t' %}
    {{ return(name ~ ' needs probabilities') }}
  {% endif %}
  {{ return(name ~ ' then needs a threshold' if test == 'McNemar' and evalsql.built_uses_default_threshold(report) else none) }}
{% endmacro %}
