{# The state that a report's stages share. `arguments` holds each accepted name, none where it was not given. #}
{% macro built_start_report(name, source, given, required=[], optional=[]) %}
  {% set accepted = (required + optional
      + ['by', 'slices', 'time', 'every', 'timezone', 'where', 'weight', 'count', 'metrics', 'min_n']) | unique | list %}
  {% set arguments = {}.fromkeys(accepted) %}
  {% for argument, value in given.items() %}
    {% do evalsql.built_refuse_unknown('option', argument, accepted) if argument not in accepted %}
    {% do evalsql.built_refuse(argument ~ ' is an undefined variable; put quotes around a name') if value is undefined %}
    {% do arguments.update({argument: value}) %}
  {% endfor %}
  {% for argument in required if arguments[argument] is none %}
    {% do evalsql.built_refuse(name ~ ' needs ' ~ argument) %}
  {% endfor %}
  {% if source is undefined or source is none %}
    {% do evalsql.built_refuse(name ~ ' needs a table as its first argument') %}
  {% endif %}

  {% set report = {
      'name': name,
      'source': source,
      'arguments': arguments,
      'engine': evalsql.built_engine(),
      'steps': {},
      'step_names': [],
      'is_weighted': arguments.weight is not none or arguments.count is not none,
  } %}
  {% do evalsql.built_refuse_summary_as_predictions(report) %}
  {% do evalsql.built_plan_keys(report) %}
  {{ return(report) }}
{% endmacro %}


{# The finished SQL: the keys, `n`, `n_missing`, then the chosen metrics.
     step      has the group keys, and `n`, `n_missing` and the formulas' inputs as doubles
     row_keys  {name: SQL} that tell a group's rows apart: a class, a bin, a threshold
     before    {name: SQL} that come before the metrics whichever are chosen
     group_n   the group's rows, where `n` is only a cell's or a bin's #}
{% macro built_finish_report(report, step, row_keys={}, before={}, group_n='n') %}
  {% set engine = report.engine %}
  {% set min_n = evalsql.built_number_argument('min_n', report.arguments.min_n, whole=true, low=0) %}
  {% set shown = evalsql.built_step(report, 'large_groups', step, keep=evalsql.built_columns_of(report, step),
      where=group_n ~ ' >= ' ~ min_n) if min_n else step %}
  {% set measured, metrics = evalsql.built_metric_columns(report, shown) %}

  {% set sizes = {'n': engine.whole.format('n'), 'n_missing': engine.whole.format('n_missing')} %}
  {% set columns, taken = {}, [] %}
  {% for name, sql in report.key_outputs + row_keys.items() | list + sizes.items() | list + before.items() | list + metrics %}
    {% if name.lower() in taken %}
      {% do evalsql.built_refuse('the result would have two columns named "' ~ name ~ '"; '
          ~ 'give the key or the formula another name with expr(..., name=...)') %}
    {% endif %}
    {% do taken.append(name.lower()) %}
    {% do columns.update({evalsql.built_identifier(name, engine): sql}) %}
  {% endfor %}
  {{ return(evalsql.built_assemble(report, evalsql.built_step(report, 'result', measured, columns=columns))) }}
{% endmacro %}
