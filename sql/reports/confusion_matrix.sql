{# A row for each pair of actual and predicted class in a group, empty ones too. #}
{% macro confusion_matrix(source) %}
  {% set report = evalsql.start_report('confusion_matrix', source, kwargs, required=['label'],
      optional=['prediction', 'score', 'scores', 'positive', 'threshold', 'classes', 'normalize', 'missing_prediction']) %}
  {% set arguments = report.arguments %}
  {% if arguments.metrics is not none %}
    {% do evalsql.refuse('a confusion matrix has counts, not metrics; use normalize for shares, or class_metrics') %}
  {% endif %}
  {% set side = none if arguments.normalize is none else evalsql.one_of('normalize', arguments.normalize, ['actual', 'predicted', 'all', 'true', 'pred']) %}
  {% set shown = {} if arguments.weight is none else {'weighted_n': 'cell_mass'} %}

  {% set cells = evalsql.binary_cells(report) if evalsql.given_among(arguments, ['score', 'positive', 'threshold']) else evalsql.multiclass_cells(report) %}
  {% set shares = evalsql.step(report, 'shares', evalsql.cell_shares(report, cells, {'true': 'actual', 'pred': 'predicted'}.get(side, side))) %}
  {{ return(evalsql.finish_report(report, shares, row_keys={'actual': 'actual_name', 'predicted': 'predicted_name'},
      before=dict(shown, share='cell_share') if side else shown, group_n='group_n')) }}
{% endmacro %}
