{# `gate_rules` for the output of compare_models: in each row of the metrics `not_worse`, the candidate is not worse than
   the baseline with a p-value below `significance`. `n` is SQL for the row's size. #}
{% macro not_worse_rules(gate, conditions, n) %}
  {% set engine, directions = gate.engine, evalsql.metric_directions() %}
  {% set metric = engine.text.format(evalsql.column_sql(engine, gate.source, 'not_worse', 'metric', 'key')) %}
  {% set difference, p_value = evalsql.gated_number(gate, 'difference'), evalsql.gated_number(gate, 'p_value') %}
  {% set names = conditions.not_worse | map('lower') | list %}

  {% set rules = [] %}
  {% for name in names if name != 'all' %}
    {% do evalsql.refuse_unknown('metric in not_worse', name, directions | list) if name not in directions %}
    {% set rows = 'count(case when ' ~ evalsql.is_among(metric, [name]) ~ ' then 1 end) over ()' %}
    {% do rules.append({'metric': name, 'value': engine.double.format('null'), 'broken_if': [n ~ ' > 0', rows ~ ' = 0'],
        'wording': 'not_worse names ' ~ name ~ ', which was not compared; add it to metrics'}) %}
  {% endfor %}

  {% set signs = [] %}
  {% for better, sign in [('higher', '1'), ('lower', '-1')] %}
    {% set listed = [] %}
    {% for name, direction in directions.items() if direction == better and (name in names or 'all' in names) %}
      {% do listed.append(name) %}
    {% endfor %}
    {% do signs.append('when ' ~ evalsql.is_among(metric, listed) ~ ' then ' ~ sign) if listed %}
  {% endfor %}
  {% set gain = difference ~ ' * case\n                    ' ~ signs | join('\n                    ') ~ '\n                end' %}
  {% set applies = [n ~ ' > 0'] + ([] if 'all' in names else [evalsql.is_among(metric, names)]) %}
  {{ return(rules + [
      {'metric': 'difference', 'value': difference,
       'wording': 'the candidate is significantly worse (p_value below ' ~ conditions.significance ~ ')',
       'broken_if': applies + [gain ~ ' < 0', p_value ~ ' < ' ~ evalsql.double_literal(engine, conditions.significance)]},
      {'metric': 'p_value', 'value': p_value, 'wording': 'not_worse needs a difference that could be tested',
       'broken_if': applies + [p_value ~ ' is null or ' ~ gain ~ ' is null']},
  ]) }}
{% endmacro %}


{# {name or alias: 'higher' or 'lower'} for the metrics that models are compared on. #}
{% macro metric_directions() %}
  {% set catalogue, directions = evalsql.compare_models_catalogue(), {} %}
  {% for spelling, name in evalsql.metric_names(catalogue).items() if catalogue[name].get('better') %}
    {% do directions.update({spelling: catalogue[name].better}) %}
  {% endfor %}
  {{ return(directions) }}
{% endmacro %}


{# `names` come from the catalogue, so they need no escaping. #}
{% macro is_among(text, names) %}
  {{ return(text ~ ' in (' ~ evalsql.in_lines(evalsql.for_each("'{0}'", names), indent=24) ~ ')') }}
{% endmacro %}
