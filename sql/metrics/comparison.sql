{# The metrics that two models are compared on; for all tasks, unless `arguments` names one. Each is the mean of a value for
   each row. `means` names those of `paired_values`: the first is the metric, and the variances of all add up. #}
{% macro compare_models_catalogue(arguments={}) %}
  {% set task = arguments.get('task') %}
  {% set classifier, regressor = dict(evalsql.rates_catalogue(), **evalsql.scores_catalogue()), evalsql.regression_metrics_catalogue() %}
  {% set catalogue = {} %}
  {% for name, tasks, test, is_default, means in [
      ('accuracy', ['binary', 'multiclass'], 'McNemar', true, ['accuracy']),
      ('error_rate', ['binary', 'multiclass'], 'McNemar', false, ['error_rate']),
      ('recall', ['binary'], 'McNemar', false, ['recall']),
      ('false_negative_rate', ['binary'], 'McNemar', false, ['fnr']),
      ('specificity', ['binary'], 'McNemar', false, ['specificity']),
      ('false_positive_rate', ['binary'], 'McNemar', false, ['fpr']),
      ('roc_auc', ['binary'], 'DeLong', true, ['positive_side', 'negative_side']),
      ('log_loss', ['binary'], 'paired t', true, ['log_loss']),
      ('brier', ['binary'], 'paired t', true, ['brier']),
      ('mae', ['regression'], 'paired t', true, ['mae']),
      ('mse', ['regression'], 'paired t', true, ['mse']),
      ('rmse', ['regression'], 'paired t', true, ['mse']),
  ] if task is none or task in tasks %}
    {% do catalogue.update({name: dict(evalsql.without_interval((regressor if 'regression' in tasks else classifier)[name]),
        formula=name, default=is_default, test=test, means=means, tasks=tasks, is_root=name == 'rmse')}) %}
  {% endfor %}
  {{ return(catalogue) }}
{% endmacro %}


{# A metric that the task's own report has is not unknown; it only lacks a test. #}
{% macro refuse_untested(metrics, task) %}
  {% set tested = evalsql.compare_models_catalogue({'task': task}) %}
  {% for metric in evalsql.as_list(metrics) if metric is string and metric.lower() not in ['all', 'default'] + evalsql.metric_names(tested) | list %}
    {% if metric.lower() in evalsql.metric_names(evalsql.catalogue(task ~ '_metrics')) %}
      {% do evalsql.refuse(metric ~ ' has no paired test; for the ' ~ task ~ ' task, compare_models has one for ' ~ tested | join(', ')) %}
    {% endif %}
  {% endfor %}
{% endmacro %}
