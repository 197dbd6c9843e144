{# The reports that a gate can judge, and whether their rows are cells or bins with an `n` of their own. #}
{% macro gated_reports() %}
  {{ return({
    'binary_metrics': false, 'multiclass_metrics': false, 'class_metrics': false, 'regression_metrics': false,
    'ranking_metrics': false, 'clustering_metrics': false, 'compare_models': false, 'fairness_metrics': false,
    'best_threshold': false, 'threshold_curve': false, 'multilabel_metrics': false, 'forecast_metrics': false,
    'mean_metrics': false, 'agreement_metrics': false, 'win_rates': false,
    'drift_metrics': false, 'compare_groups': false, 'find_slices': false, 'estimate_metrics': false,
    'explain_change': true, 'confusion_matrix': true, 'calibration_curve': true, 'gains_table': true,
  }) }}
{% endmacro %}


{# The report's arguments among `given`, with the metrics, the ci and the k that the gate's conditions name. #}
{% macro gated_arguments(report_name, given) %}
  {% do evalsql.one_of('report', report_name, evalsql.gated_reports() | list) %}
  {% set conditions, arguments = evalsql.gate_conditions(given), {} %}
  {# The gate has taken the plain names of best_threshold's bounds, and dbt that of compare_models' column. #}
  {% set renamed = {'threshold_at_least': 'at_least', 'threshold_at_most': 'at_most', 'model_column': 'model'} %}
  {% for name, value in given.items() if name not in evalsql.gate_argument_names() + ['long'] and value is not none %}
    {% do arguments.update({renamed.get(name, name): value}) %}
  {% endfor %}
  {% set asked = evalsql.as_list(arguments.get('metrics')) %}

  {% if report_name in ['compare_models', 'compare_groups'] %}
    {% set named = conditions.not_worse | map('lower') | reject('eq', 'all') | reject('in', asked) | list %}
    {% set wants_all = not asked and 'all' in conditions.not_worse | map('lower') %}
    {{ return(dict(arguments, metrics=asked + (evalsql.main_comparisons(arguments) if wants_all else []) + named) if named or wants_all else arguments) }}
  {% endif %}

  {% set bounded = (conditions.at_least | list + conditions.at_most | list) | map('lower') | unique | list %}
  {% set cutoffs = modules.re.findall('_at_([0-9]+)', bounded | join(' ')) | map('int') | unique | list %}
  {% do arguments.setdefault('k', cutoffs) if cutoffs and report_name == 'ranking_metrics' %}
  {% set catalogue = evalsql[report_name ~ '_catalogue'] %}
  {% set known = evalsql.metric_names(catalogue(arguments) if catalogue is defined else {}) %}

  {% set formulas = asked | reject('string') | map(attribute='name') | map('lower') | list %}
  {% set named = [] %}
  {% for name in bounded if name not in formulas + ['n', 'n_missing'] %}
    {% set metric = name if name in known else modules.re.sub('_(low|high)$', '', name) %}
    {% if metric in known %}
      {% do named.append(metric) %}
      {% do named.append(name) %}
      {% do arguments.setdefault('ci', 0.95) if metric != name and 'interval' in catalogue(arguments)[known[metric]] %}
    {% elif known and not asked %}
      {# A fixed column, or a slip that the gate will report beside the usual names. #}
      {% do named.append('default') %}
    {% endif %}
  {% endfor %}
  {{ return(dict(arguments, metrics=asked + named | unique | reject('in', asked) | list) if named else arguments) }}
{% endmacro %}


{# What not_worse="all" runs: the metrics with a classical test. Among dozens more, some would be undefined, or worse by chance. #}
{% macro main_comparisons(arguments) %}
  {% set names = [] %}
  {% for name in evalsql.classical_tests(arguments.get('task', 'binary')) if 'score' in arguments or name not in evalsql.scores_catalogue() %}
    {% do names.append(name) %}
  {% endfor %}
  {{ return(names or ['default']) }}
{% endmacro %}


{# The columns of a report's output that change which rules a gate has. On a stored result, they are all that tells. #}
{% macro telling_columns(report_name, arguments) %}
  {% if report_name == 'compare_models' %}
    {% set is_adjusted = 'at_least' not in arguments and evalsql.model_titles(arguments, 'model' in arguments)[2:] %}
    {{ return((['p_adjusted'] if is_adjusted else []) + evalsql.draws_column(arguments)) }}
  {% elif report_name == 'ranking_metrics' and 'judgments' in arguments %}
    {{ return(['queries_without_results'] + ([] if arguments.get('per_query') else ['queries'])) }}
  {% endif %}
  {{ return({'compare_groups': ['n_reference', 'p_adjusted'] + evalsql.draws_column(arguments), 'explain_change': ['mix_effect'], 'find_slices': ['rest', 'excess']}.get(report_name, [])) }}
{% endmacro %}
