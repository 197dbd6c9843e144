{# A select over a report's output with a row for each rule that a row breaks: the row's own columns, then failed_metric,
   failed_value and failed_rule. It is empty if the gate holds.
     conditions  at_least, at_most, max_missing, not_worse, significance
     cells_of    where rows are cells or bins, whose `n` is only their own: the keys of their group #}
{% macro gate_failures(source, conditions, cells_of=none) %}
  {% set gate = {'source': source, 'engine': evalsql.built_engine(), 'steps': {}, 'step_names': []} %}
  {% set output = evalsql.built_add_step(gate, 'gate_input', {'columns': {}, 'sql': 'select * from ' ~ evalsql.built_table_sql(source, gate.engine)}) %}
  {# A rule may add to `facts` a step of one row, whose columns it then reads. #}
  {% do gate.update(input=output, facts=[]) %}
  {% set rules = evalsql.built_gate_rules(gate, evalsql.built_gate_conditions(conditions), cells_of) %}
  {% set numbers = evalsql.built_constants(gate, 'gate_rules', 'rule_number', range(1, rules | length + 1)) %}

  {% set metrics, values, verdicts = [], [], [] %}
  {% for rule in rules %}
    {% set is_this_rule = 'rule_number = ' ~ loop.index %}
    {% do metrics.append((is_this_rule, rule.metric)) %}
    {% do values.append((is_this_rule, rule.value)) %}
    {% do verdicts.append((is_this_rule ~ ' and ' ~ rule.is_broken, evalsql.built_literal(rule.wording, gate.engine))) %}
  {% endfor %}
  {% set columns = [output ~ '.*', evalsql.built_cases(metrics) ~ ' as failed_metric', evalsql.built_cases(values) ~ ' as failed_value',
      evalsql.built_cases(verdicts) ~ ' as failed_rule'] %}
  {% set judged = evalsql.built_add_step(gate, 'gate_judged', {'columns': {}, 'note': 'The outer join gives an empty table a row to fail.',
      'sql': 'select\n        ' ~ columns | join(',\n        ') ~ '\n    from ' ~ ([numbers] + gate.facts) | join('\n    cross join ')
          ~ '\n    left join ' ~ output ~ ' on 1 = 1'}) %}

  {% set steps = [] %}
  {% for name, step in gate.steps.items() %}
    {% do steps.append(name ~ ' as (\n    ' ~ ('-- ' ~ step.note ~ '\n    ' if step.get('note') else '') ~ step.sql ~ '\n)') %}
  {% endfor %}
  {{ return('with ' ~ steps | join(',\n\n') ~ '\n\nselect * from ' ~ judged ~ ' where failed_rule is not null') }}
{% endmacro %}


{# Each rule has the SQL of its `metric`, its `value` and when it `is_broken`, and the `wording` of the failure. #}
{% macro built_gate_rules(gate, conditions, cells_of) %}
  {% set engine = gate.engine %}
  {% set n, n_missing = evalsql.built_gated_number(gate, 'n'), evalsql.built_gated_number(gate, 'n_missing') %}
  {% if cells_of is not none %}
    {% set keys = ['rule_number'] %}
    {% for key in evalsql.built_as_list(cells_of) %}
      {% do keys.extend(evalsql.built_with_exact_twin(gate, 'key', evalsql.built_column_sql(gate, 'cells_of', key, 'key')).values()) %}
    {% endfor %}
    {% set n = 'sum(' ~ n ~ ')' ~ evalsql.built_over(keys) %}
  {% endif %}
  {% set n = 'coalesce(' ~ n ~ ', 0)' %}
  {% set missing_share = n_missing ~ ' / nullif(' ~ n ~ ' + ' ~ n_missing ~ ', 0)' %}
  {% set rules = [
      {'metric': "'n'", 'value': n, 'is_broken': n ~ ' = 0', 'wording': 'must be above 0: there is nothing to judge'},
      {'metric': "'share of rows missing'", 'value': missing_share,
       'is_broken': missing_share ~ ' > ' ~ evalsql.built_double_literal(conditions.max_missing, engine),
       'wording': 'must be at most ' ~ conditions.max_missing ~ ' (max_missing)'},
  ] %}

  {% set largest = 1.7976931348623157e308 %}
  {% for side in ['at_least', 'at_most'] %}
    {% for name, bound in conditions[side].items() %}
      {# 1 - 0.07 is a hair below 0.93, which is rounding and no failure. `is_within` also turns away NaN. #}
      {% set slack = bound | abs * 1e-13 %}
      {% set low, high = (bound - slack, largest) if side == 'at_least' else (-largest, bound + slack) %}
      {% set value = evalsql.built_gated_number(gate, name) %}
      {% do rules.append({'metric': evalsql.built_literal(name, engine), 'value': value, 'wording': 'must be ' ~ side.replace('_', ' ') ~ ' ' ~ bound,
          'is_broken': n ~ ' > 0 and not coalesce('
              ~ engine.is_within.format(value, evalsql.built_double_literal(low, engine), evalsql.built_double_literal(high, engine)) ~ ', false)'}) %}
    {% endfor %}
  {% endfor %}
  {{ return(rules + (evalsql.built_not_worse_rules(gate, conditions, n) if conditions.not_worse else [])) }}
{% endmacro %}


{% macro built_gated_number(gate, name) %}
  {{ return(gate.engine.number.format(evalsql.built_column_sql(gate, 'a gate', name, 'number'))) }}
{% endmacro %}


{# The gate's own arguments among `given`, checked and with their defaults. #}
{% macro built_gate_conditions(given) %}
  {% set conditions = {
      'max_missing': evalsql.built_number_argument('max_missing', given.get('max_missing'), default=0.05, low=0, high=1),
      'significance': evalsql.built_number_argument('significance', given.get('significance'), default=0.05, above=0, below=1),
      'not_worse': evalsql.built_as_list(given.get('not_worse'))} %}
  {% for side in ['at_least', 'at_most'] %}
    {% set bounds = {} if given.get(side) is none else given[side] %}
    {% if bounds is not mapping or bounds | reject('string') | list or bounds.values() | select('none') | list %}
      {% do evalsql.built_refuse(side ~ ' takes a number for each metric, such as {"recall": 0.8}, not ' ~ evalsql.built_shown(bounds)) %}
    {% endif %}
    {% for name, bound in bounds.items() %}
      {% do evalsql.built_number_argument(side ~ ' of ' ~ name, bound) %}
    {% endfor %}
    {% do conditions.update({side: bounds}) %}
  {% endfor %}
  {% if conditions.not_worse | reject('string') | list %}
    {% do evalsql.built_refuse('not_worse takes the names of metrics, or "all", not ' ~ evalsql.built_shown(given.not_worse)) %}
  {% elif given.get('significance') is not none and not conditions.not_worse %}
    {% do evalsql.built_refuse('significance goes with not_worse; for a bound such as recall_low, set the level with ci') %}
  {% elif not (conditions.at_least or conditions.at_most or conditions.not_worse) and given.get('max_missing') is none %}
    {% do evalsql.built_refuse('a gate needs a condition: at_least, at_most, max_missing or not_worse') %}
  {% endif %}
  {{ return(conditions) }}
{% endmacro %}


{% macro built_gate_argument_names() %}
  {{ return(['at_least', 'at_most', 'max_missing', 'not_worse', 'significance']) }}
{% endmacro %}
