{# One metric as an aggregate expression, for the user's own `group by`. Invalid data in a group fails the query. #}
{% macro metric(name, task=none) %}
  {% set regression = evalsql.built_metric_names_of(evalsql.built_regression_metrics_catalogue()) %}
  {% set binary = evalsql.built_metric_names_of(evalsql.built_binary_metrics_catalogue()) %}
  {% if name is not string or name.lower() not in binary + regression + ['n', 'n_missing'] %}
    {% do evalsql.built_refuse_unknown('metric', name, binary + regression, hint='`evalsql metrics` lists them all.') %}
  {% endif %}
  {% set is_regression = name.lower() in regression and name.lower() not in binary %}
  {% set report, inputs = evalsql.built_inline_inputs(evalsql.built_one_of('task', task or ('regression' if is_regression else none), ['binary', 'regression']), kwargs) %}
  {% set formula = evalsql.built_checked_formula(report, name.lower(), inputs) %}
  {% if not formula %}
    {% do evalsql.built_refuse(name ~ ' cannot be found by summing over rows, so metric() lacks it; use ' ~ report.task ~ '_metrics') %}
  {% endif %}
  {{ return(evalsql.built_substituted(report, formula, inputs)) }}
{% endmacro %}


{% macro built_metric_names_of(catalogue) %}
  {% set names = [] %}
  {% for name, entry in catalogue.items() %}
    {% do names.extend([name] + entry.get('aliases', [])) %}
  {% endfor %}
  {{ return(names) }}
{% endmacro %}


{# A metric's SQL over the names of `inputs`, behind the check of the data; none if it needs some other input. #}
{% macro built_checked_formula(report, name, inputs) %}
  {% do report.arguments.update(metrics=name) %}
  {% do evalsql.built_choose_metrics(report, evalsql['built_' ~ report.task ~ '_metrics_catalogue'](report.arguments)) %}
  {% set formula = evalsql.built_metric_columns(report, report.steps | list | last)[1][0][1] if report.metrics else report.engine.whole.format(name) %}
  {# In a formula, a word with an underscore is an input. #}
  {% for word in report.needs if word == 'threshold' or ('_' in word and word not in inputs) %}
    {{ return(none) }}
  {% endfor %}
  {% set demanded = evalsql.built_demands_on_scores(report) if report.task == 'binary' else [] %}
  {% set problem = evalsql.built_first_of(['problem'] + evalsql.built_probability_problems(report, demanded)) %}
  {{ return('case when ' ~ evalsql.built_passes(report, problem) ~ ' then ' ~ formula ~ ' end') }}
{% endmacro %}
