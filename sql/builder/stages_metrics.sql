{# A report's metrics: {name: entry}. An entry has
     formula    SQL over the report's inputs, which are doubles, and over other metrics by name
     title, about, aliases
     better     'higher' or 'lower', if either is. One more false positive must never improve such a rate, unless
                `divides_by_fp` says that it may give it a value
     range      [low, high], with none for no bound
     undefined  completes "NULL when ..."
     interval   how `ci` bounds it; see intervals.sql
     default    whether it is among the default columns
     requires   the argument without which it cannot be computed
     counts     'rows' if it is always whole, 'mass' if it is whole unless there are weights or shared places #}
{% macro built_catalogue(report_name) %}
  {% set entries = evalsql['built_' ~ report_name ~ '_catalogue'] %}
  {{ return(entries() if entries is defined else {}) }}
{% endmacro %}


{# Settle the `metrics` argument, and add to the report:
     metrics  [{name, and either the catalogue's `metric` or the user's `sql`}]
     named    the catalogue's metrics that the user named, alone or in a formula
     needs    every word in their formulas, by which stages know what to compute
   `also` lists further names or exprs that the report itself must compute. #}
{% macro built_choose_metrics(report, catalogue, also=[]) %}
  {% set ends, interval_inputs = ({}, {}) if report.arguments.get('ci') is none else evalsql.built_interval_entries(report, catalogue) %}
  {% set catalogue = dict(catalogue, **ends) %}
  {% set names, available = {}, [] %}
  {% for name, entry in catalogue.items() %}
    {% do names.update({}.fromkeys([name] + entry.get('aliases', []), name)) %}
    {% do available.append(name) if 'requires' not in entry or report.arguments.get(entry.requires) is not none %}
  {% endfor %}
  {% do report.update(catalogue=catalogue, metric_names=names, metrics=[], named={}, in_formulas={}) %}

  {% set wanted = ['default'] if report.arguments.metrics is none else evalsql.built_as_list(report.arguments.metrics) %}
  {% do evalsql.built_refuse('metrics is empty; leave it out for the default columns') if not wanted %}
  {% for metric in wanted if metric not in ['n', 'n_missing'] %}
    {% set chosen = [] %}
    {% if metric in ['all', 'default'] %}
      {% for name in available if name not in ends and (metric == 'all' or catalogue[name].get('default')) %}
        {% do chosen.append({'name': name, 'metric': name}) %}
      {% endfor %}
    {% else %}
      {% do chosen.append(evalsql.built_named_metric(report, metric)) %}
      {% if not chosen[0].name %}
        {% do evalsql.built_refuse('an expr in metrics needs a name: expr("' ~ metric.sql ~ '", name="...")') %}
      {% endif %}
    {% endif %}
    {% for one in chosen %}
      {% set columns = [one] %}
      {% for suffix in ['_low', '_high'] if one.get('metric', '') ~ suffix in ends %}
        {% do columns.append({'name': one.name ~ suffix, 'metric': one.metric ~ suffix}) %}
      {% endfor %}
      {% do report.metrics.extend(columns | reject('in', report.metrics) | list) %}
    {% endfor %}
  {% endfor %}
  {% for metric in also %}
    {% do evalsql.built_named_metric(report, metric) %}
  {% endfor %}

  {% for name in report.named if name not in available %}
    {% do evalsql.built_refuse(name ~ ' needs ' ~ catalogue[name].requires) %}
  {% endfor %}
  {% set formulas = [] %}
  {% for name in report.metrics | selectattr('metric', 'defined') | map(attribute='metric') | list + report.named | list %}
    {% do formulas.append(evalsql.built_formula(catalogue, name)) %}
  {% endfor %}
  {% do report.update(needs=evalsql.built_words(formulas | join(' ')), interval_inputs={}) %}
  {% for input, formula in interval_inputs.items() if input in report.needs %}
    {% do report.interval_inputs.update({input: evalsql.built_written_out(catalogue, formula)}) %}
  {% endfor %}
  {% do report.needs.update(evalsql.built_words(report.interval_inputs.values() | join(' '))) %}
{% endmacro %}


{% macro built_named_metric(report, metric) %}
  {% if metric.sql is string %}
    {% for word in evalsql.built_words(metric.sql) if word in report.metric_names %}
      {% do report.named.update({report.metric_names[word]: true}) %}
      {% do report.in_formulas.update({word: report.metric_names[word]}) %}
    {% endfor %}
    {{ return({'name': metric.name, 'sql': evalsql.built_with_safe_division(metric.sql, report.engine)}) }}
  {% elif metric is not string or metric.lower() not in report.metric_names %}
    {% set bounded = report.metric_names.get(modules.re.sub('_(low|high)$', '', metric | string)) %}
    {% if bounded %}
      {% do evalsql.built_refuse(metric ~ ' needs ci, such as ci=0.95' if 'interval' in report.catalogue[bounded] and 'ci' in report.arguments
          else bounded ~ ' has no interval in ' ~ report.name) %}
    {% endif %}
    {% do evalsql.built_refuse_unknown('metric', metric, report.metric_names | list,
        hint='`evalsql metrics` lists them all.' if report.catalogue | length > 12) %}
  {% endif %}
  {% do report.named.update({report.metric_names[metric.lower()]: true}) %}
  {{ return({'name': metric.lower(), 'metric': report.metric_names[metric.lower()]}) }}
{% endmacro %}


{# A metric's formula over inputs alone: each other metric that it names is written out. #}
{% macro built_formula(catalogue, name) %}
  {{ return(evalsql.built_written_out(catalogue, catalogue[name].formula, name)) }}
{% endmacro %}


{% macro built_written_out(catalogue, formula, name=none) %}
  {% set parts = [] %}
  {% for part in modules.re.split('(double precision|[a-z]\\w*)', formula) %}
    {% set is_derived = part in catalogue and part != name and catalogue[part].formula != part %}
    {% do parts.append('(' ~ evalsql.built_formula(catalogue, part) ~ ')' if is_derived else part) %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{% macro built_needs_any(report, inputs) %}
  {{ return(inputs | select('in', report.needs) | list | length > 0) }}
{% endmacro %}


{# `step` with the inputs of the intervals, and a column for each metric that a user's formula mentions. Those are
   doubles, so no formula meets integer division. #}
{% macro built_with_mentioned_metrics(report, step) %}
  {% set step = evalsql.built_with_columns(report, 'spreads', step, report.get('interval_inputs', {})) %}
  {% set columns = {} %}
  {% for word, name in report.get('in_formulas', {}).items() if word not in report.steps[step].columns %}
    {% do columns.update({evalsql.built_identifier(word, report.engine): evalsql.built_formula(report.catalogue, name)}) %}
  {% endfor %}
  {{ return(evalsql.built_with_columns(report, 'metrics', step, columns)) }}
{% endmacro %}


{# `step` with `columns` too, unless it has them all. #}
{% macro built_with_columns(report, name, step, columns) %}
  {% set present = evalsql.built_columns_of(report, step) %}
  {% set lacks_some = columns | reject('in', present) | list %}
  {{ return(evalsql.built_step(report, name, step, keep=present, columns=columns) if lacks_some else step) }}
{% endmacro %}


{# (the step to select from, [(name, SQL)] for the chosen metrics). #}
{% macro built_metric_columns(report, step) %}
  {% set columns = [] %}
  {% for chosen in report.get('metrics', []) %}
    {% if 'sql' in chosen %}
      {% do columns.append((chosen.name, evalsql.built_bracketed(chosen.sql))) %}
    {% else %}
      {% set counts, sql = report.catalogue[chosen.metric].get('counts'), evalsql.built_formula(report.catalogue, chosen.metric) %}
      {% set is_whole = counts == 'rows' or (counts == 'mass' and report.arguments.weight is none and report.arguments.get('top') is none) %}
      {% do columns.append((chosen.name, report.engine.whole.format(sql) if is_whole else sql)) %}
    {% endif %}
  {% endfor %}
  {{ return((evalsql.built_with_mentioned_metrics(report, step), columns)) }}
{% endmacro %}
