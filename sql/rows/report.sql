{# What a report's steps share. Nothing in it changes afterwards, but for `steps`, which `step` adds to.
     arguments  each accepted name, with none where it was not given
     reference  the rows that groups are held against, in the reports that require them, or none
     unit_keys  the columns that identify a `unit`
   and the keys; see `plan_keys`. `absent` are arguments that its steps share with another report, and that it does not take. #}
{% macro start_report(name, source, given, required=[], optional=[], absent=[]) %}
  {% set own = required + optional %}
  {% set implied = ((['labels', 'id'] + (['logits'] if 'score' in own or 'scores' in own else [])) if 'label' in own else []) + (['unit'] if 'ci' in own else []) %}
  {% set arguments = evalsql.accepted_arguments(name, given, required, optional + implied + evalsql.common_arguments()) %}
  {% for argument in absent %}
    {% do arguments.setdefault(argument, none) %}
  {% endfor %}
  {% if source is undefined or source is none %}
    {% do evalsql.refuse(name ~ ' needs a table as its first argument') %}
  {% elif arguments.get('label') is string and arguments.label.lower() == 'summary_label' %}
    {% do evalsql.refuse('summary_label is a column of a summary, whose rows are not predictions; '
        ~ 'read it with binary_metrics and summary=true, and no label or score') %}
  {% elif arguments.get('id') is not none and arguments.labels is none and 'id' not in own %}
    {% do evalsql.refuse('id pairs the source with labels, so it needs labels') %}
  {% endif %}
  {% set engine, reference = evalsql.engine(), arguments.reference if 'reference' in required else none %}
  {{ return(dict(evalsql.plan_keys(engine, source, arguments, reference), name=name, reference=reference, source=source, arguments=arguments, engine=engine, steps=[],
      unit_keys=evalsql.key_columns(engine, evalsql.id_columns('unit_id', 'unit', arguments.get('unit')) | list))) }}
{% endmacro %}


{% macro common_arguments() %}
  {{ return(['by', 'slices', 'time', 'every', 'timezone', 'where', 'weight', 'count', 'metrics', 'min_n', 'long']) }}
{% endmacro %}


{# The finished query: the keys, `n`, `n_missing`, then the chosen metrics.
     step      has the group keys, and `n`, `n_missing` and the formulas' inputs as doubles
     chosen    from `choose_metrics`
     row_keys  {name: SQL} that tell a group's rows apart: a class, a bin, a threshold
     before    {name: SQL} that come before the metrics whichever are chosen
     group_n   the group's rows, where `n` is only a cell's or a bin's
     has_long_formulas  in earlier steps; see `underestimated` #}
{% macro finish_report(report, step, chosen=none, row_keys={}, before={}, group_n='n', has_long_formulas=false) %}
  {% set engine = report.engine %}
  {% set sizes = {'n': engine.whole.format('n'), 'n_missing': engine.whole.format('n_missing')} %}
  {% set min_n, metrics = evalsql.min_n_argument(report.arguments), [] %}
  {% for name, sql in before.items() | list + (evalsql.metric_columns(engine, chosen) if chosen else []) %}
    {% do metrics.append((name, 'case when ' ~ group_n ~ ' >= ' ~ min_n ~ ' then ' ~ sql ~ ' end' if min_n else sql)) %}
  {% endfor %}
  {% set columns, taken = [], [] %}
  {% for name, sql in report.key_outputs + row_keys.items() | list + sizes.items() | list + metrics %}
    {% if name.lower() in taken %}
      {% do evalsql.refuse('the result would have two columns named "' ~ name ~ '"; '
          ~ 'give the key or the formula another name with expr(..., name=...)') %}
    {% endif %}
    {% do taken.append(name.lower()) %}
    {% do columns.append((evalsql.identifier(engine, name), sql)) %}
  {% endfor %}

  {% set step = evalsql.step(report, 'large_groups', evalsql.large_groups(step, group_n, min_n)) if min_n else step %}
  {% set step = evalsql.with_slice_values(report, step) if report.slice_members else step %}
  {% set step = evalsql.with_formula_inputs(report, step, chosen) if chosen else step %}
  {% if evalsql.switch_argument('long', report.arguments.long) %}
    {% set step, columns = evalsql.in_long_form(report, step, columns, metrics | map('first') | list, chosen) %}
  {% endif %}
  {% if engine.aliases_shadow_columns %}
    {{ return(evalsql.with_steps(report, evalsql.named_afterwards(report, step, columns))) }}
  {% endif %}
  {% set result = evalsql.result_columns(step, columns) %}
  {% set is_slow_to_compile = engine.compiles_formulas and (has_long_formulas or result | length > 2000) %}
  {% if is_slow_to_compile and report.slices %}
    {% set result = '\n    select * from ' ~ evalsql.step(report, 'result', evalsql.underestimated(result, columns) ~ '\n') ~ '\n' %}
  {% endif %}
  {{ return(evalsql.with_steps(report, evalsql.underestimated(result, columns) if is_slow_to_compile else result)) }}
{% endmacro %}


{% macro min_n_argument(arguments) %}
  {{ return(evalsql.number_argument('min_n', arguments.min_n, whole=true, low=0)) }}
{% endmacro %}


{# A group that is small only because its rows are missing stays, with no metrics, so that a gate sees it. #}
{% macro large_groups(groups, size, min_n) %}
    select * from {{ groups }} where {{ size }} + n_missing >= {{ min_n }}
{% endmacro %}


{% macro result_columns(step, columns) %}
    select {% for name, sql in columns %}{{ sql }} as {{ name }}{{ '' if loop.last else ',\n        ' }}{% endfor %}
    from {{ step }}
{% endmacro %}


{# PostgreSQL takes seconds to optimise long formulas once its estimate of the whole query is high, though they run on few
   rows. It expects a limit that it cannot see to stop a union after a tenth of the work. Slices multiply the estimate, so they get it twice. #}
{% macro underestimated(result, columns) %}
    select {{ evalsql.in_lines(evalsql.for_each('null as {0}', columns | map('first'))) }}
    from generate_series(1, (select 0)) -- This empty branch and the limit change no row. They spare PostgreSQL a long compilation.
    union all
    {{- result.rstrip() }}
    limit (select cast(null as integer))
{% endmacro %}


{# Where an alias would hide the column of that name from the other formulas, it is given in a select of its own. #}
{% macro named_afterwards(report, step, columns) %}
  {% set numbered, named = [], [] %}
  {% for name, sql in columns %}
    {% do numbered.append(sql ~ ' as evalsql_' ~ loop.index) %}
    {% do named.append('evalsql_' ~ loop.index ~ ' as ' ~ name) %}
  {% endfor %}
  {% set unnamed = evalsql.step(report, 'unnamed', '\n    select ' ~ evalsql.in_lines(numbered) ~ '\n    from ' ~ step ~ '\n') %}
  {{ return('\n    select ' ~ evalsql.in_lines(named) ~ '\n    from ' ~ unnamed) }}
{% endmacro %}
