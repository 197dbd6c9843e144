{# A select over a report's output with a row for each rule that a row breaks: the row's own columns, then failed_metric,
   failed_value and failed_rule. It is empty if the gate holds.
     source      may have `columns`, their names, and the `report` and the `arguments` that made it
     conditions  see `gate_conditions`
     cells_of    where rows are cells or bins, whose `n` is only their own: the keys of their group #}
{% macro gate_failures(source, conditions, cells_of=none) %}
  {% set gate = evalsql.start_gate(source) %}
  {% set rules = evalsql.gate_rules(gate, evalsql.gate_conditions(conditions), cells_of) %}
  {% set output = evalsql.step(gate, 'gate_input', '\n    select * from ' ~ evalsql.table_sql(gate.engine, source) ~ '\n') %}
  {% set numbers = evalsql.constants(gate, 'evalsql_rule', range(1, rules | length + 1)) %}
  {% set judged = evalsql.step(gate, 'gate_judged', evalsql.judged_rows(gate.engine, output, numbers, rules)) %}
  {{ return(evalsql.with_steps(gate, '\nselect * from ' ~ judged ~ ' where failed_rule is not null')) }}
{% endmacro %}


{# A select of `skipped`: how many rows `skip_undefined` spares some condition. #}
{% macro gate_skips(source, conditions) %}
  {% set gate, conditions = evalsql.start_gate(source), evalsql.gate_conditions(conditions) %}
  {% set undefined = [] %}
  {% for name in conditions.at_least | list + conditions.at_most | list %}
    {% do undefined.append(evalsql.point_value(gate, name) ~ ' is null') %}
  {% endfor %}
  {% do undefined.append(evalsql.gated_number(gate, 'difference') ~ ' is null and ' ~ evalsql.is_gated_metric(gate, conditions)) if conditions.not_worse %}
  {{ return('select count(*) as skipped from ' ~ evalsql.table_sql(gate.engine, source) ~ '\nwhere ' ~ evalsql.gated_number(gate, 'n_missing')
      ~ ' = 0 and (' ~ (undefined | join('\n    or ') or '1 = 0') ~ ')') }}
{% endmacro %}


{% macro start_gate(source) %}
  {{ return({'source': source, 'engine': evalsql.engine(), 'steps': [], 'columns': (source.columns or []) | map('lower') | list}) }}
{% endmacro %}


{# The outer join gives an empty table a row to fail. MariaDB gets a window wrong beside an `and`, so conditions are nested. #}
{% macro judged_rows(engine, output, numbers, rules) %}
    select {{ output }}.*,
        {{ evalsql.nth_text(engine, 'evalsql_rule', rules | map(attribute='metric') | list) }} as failed_metric,
        case evalsql_rule
            {%- for rule in rules %}
            when {{ loop.index }} then {{ rule.value }}
            {%- endfor %}
        end as failed_value,
        case evalsql_rule
            {%- for rule in rules %}
            when {{ loop.index }} then
                {%- for condition in rule.broken_if %}
                case when {{ condition }} then
                {%- endfor %}
                {{ engine.text_literal.format(evalsql.literal(engine, rule.wording)) }}{{ ' end' * rule.broken_if | length }}
            {%- endfor %}
        end as failed_rule
    from {{ numbers }}
    left join {{ output }} on 1 = 1
{% endmacro %}


{# Each rule has its `metric`, the SQL of its `value` and the conditions that it is `broken_if` all hold, and the `wording` of the failure. #}
{% macro gate_rules(gate, conditions, cells_of) %}
  {% set engine = gate.engine %}
  {% set n, n_missing = evalsql.gated_number(gate, 'n'), evalsql.gated_number(gate, 'n_missing') %}
  {# Each segment of explain_change covers all of its group. For find_slices, no row is the good outcome. #}
  {% set cells_of = evalsql.as_list(cells_of) + ['segment'] if 'mix_effect' in gate.columns else cells_of %}
  {% set may_be_empty = 'excess' in gate.columns and 'rest' in gate.columns %}
  {% do evalsql.refuse('max_missing cannot judge find_slices, whose rows are only the slices found; put it on the report of the same rows')
      if may_be_empty and conditions.bounds_missing %}
  {% if cells_of is not none %}
    {% set keys = ['evalsql_rule'] %}
    {% for key in evalsql.as_list(cells_of) %}
      {% set column = evalsql.column_sql(engine, gate.source, 'cells_of', key, 'key') %}
      {% do keys.extend([column, engine.exact.format(column)] if engine.keys_need_exact else [column]) %}
    {% endfor %}
    {% set n = 'sum(' ~ n ~ ') ' ~ evalsql.over(engine, keys) %}
  {% endif %}
  {% set n = 'coalesce(' ~ n ~ ', 0)' %}
  {% set missing_share = n_missing ~ ' / nullif(' ~ n ~ '\n                + ' ~ n_missing ~ ', 0)' %}
  {% set rules = [] if may_be_empty else [
      {'metric': 'n', 'value': n, 'broken_if': [n ~ ' = 0'], 'wording': 'must be above 0: there is nothing to judge'},
      evalsql.missing_rule(gate, conditions, 'share of rows missing', missing_share),
  ] + evalsql.unanswered_rules(gate, conditions) + evalsql.unscaled_rules(gate, conditions) %}

  {% set largest = 1.7976931348623157e308 %}
  {% for side in ['at_least', 'at_most'] %}
    {% for name, bound in conditions[side].items() %}
      {# 1 - 0.07 is a hair below 0.93, which is rounding and no failure. `is_within` also turns away NaN. #}
      {% set slack = bound | abs * 1e-13 %}
      {% set low, high = (bound - slack, largest) if side == 'at_least' else (-largest, bound + slack) %}
      {% set value = evalsql.gated_number(gate, name) %}
      {% set is_met = engine.is_within.format(value, evalsql.double_literal(engine, low), evalsql.double_literal(engine, high)) %}
      {% do rules.append({'metric': name, 'value': value, 'wording': 'must be ' ~ side.replace('_', ' ') ~ ' ' ~ bound,
          'broken_if': [n ~ ' > 0'] + evalsql.unless_skipped(gate, conditions, evalsql.point_value(gate, name) if conditions.skip_undefined else value)
              + ['not coalesce(' ~ is_met ~ ', false)']}) %}
    {% endfor %}
  {% endfor %}
  {{ return(rules + (evalsql.not_worse_rules(gate, conditions, n) if conditions.not_worse else [])) }}
{% endmacro %}


{# A judged query with no results is missing, as a row with no score is. #}
{% macro unanswered_rules(gate, conditions) %}
  {% if 'queries_without_results' not in gate.columns %}
    {{ return([]) }}
  {% endif %}
  {% set unanswered = evalsql.gated_number(gate, 'queries_without_results') %}
  {% set scored = evalsql.gated_number(gate, 'queries') if 'queries' in gate.columns else unanswered %}
  {% set asked = scored ~ ' + ' ~ unanswered if (gate.source.arguments or {}).get('unanswered') == 'exclude'
      else gate.engine.greatest.format(scored ~ ', ' ~ unanswered) %}
  {% set share = unanswered ~ '\n                / nullif(' ~ asked ~ ', 0)' %}
  {{ return([evalsql.missing_rule(gate, conditions, 'share of queries without results', share)]) }}
{% endmacro %}


{# So is a series that a bound on a scaled error says nothing of. #}
{% macro unscaled_rules(gate, conditions) %}
  {% if not (conditions.at_least | list + conditions.at_most | list) | map('lower') | select('in', ['mase', 'rmsse']) | list
      or (gate.columns and 'scaled_series' not in gate.columns) %}
    {{ return([]) }}
  {% endif %}
  {% set unscaled = evalsql.gated_number(gate, 'series_without_history') ~ ' + ' ~ evalsql.gated_number(gate, 'constant_series') %}
  {% set share = '(' ~ unscaled ~ ')\n                / nullif(' ~ unscaled ~ ' + ' ~ evalsql.gated_number(gate, 'scaled_series') ~ ', 0)' %}
  {{ return([evalsql.missing_rule(gate, conditions, 'share of series without a scale', share)]) }}
{% endmacro %}


{% macro missing_rule(gate, conditions, metric, share) %}
  {{ return({'metric': metric, 'value': share, 'wording': 'must be at most ' ~ conditions.max_missing ~ ' (max_missing)',
      'broken_if': [share ~ ' > ' ~ evalsql.double_literal(gate.engine, conditions.max_missing)]}) }}
{% endmacro %}


{# Further `broken_if` of a rule on `value`. A NULL is not skipped where missing rows may be its cause, nor where no row has a value. #}
{% macro unless_skipped(gate, conditions, value) %}
  {% set is_undefined = value ~ ' is null and ' ~ evalsql.gated_number(gate, 'n_missing') ~ ' = 0' %}
  {{ return(['case when ' ~ is_undefined ~ '\n                then count(' ~ value ~ ') over () else 0 end = 0'] if conditions.skip_undefined else []) }}
{% endmacro %}


{# The metric itself, for an end of its interval: a value that has no interval is not undefined. #}
{% macro point_value(gate, name) %}
  {% set metric = modules.re.sub('_(low|high)$', '', name) %}
  {% set is_there = not gate.columns or evalsql.gated_column(gate.columns, metric, gate.source.report).lower() in gate.columns %}
  {{ return(evalsql.gated_number(gate, metric if is_there else name)) }}
{% endmacro %}


{# In the result's own spelling, which ClickHouse insists on. #}
{% macro gated_number(gate, name) %}
  {% set column = evalsql.gated_column(gate.columns, name, gate.source.report) %}
  {% set spelled = gate.source.columns[gate.columns.index(column.lower())] if column.lower() in gate.columns and column not in gate.source.columns else column %}
  {{ return(gate.engine.double.format(evalsql.column_sql(gate.engine, gate.source, 'a gate', spelled, 'number'))) }}
{% endmacro %}


{# The one of `columns` that holds the metric `name`, where they have it under another of its names. What
   "coverage" means depends on the report. #}
{% macro gated_column(columns, name, report) %}
  {% if name.lower() == 'coverage' and 'coverage' not in columns and 'interval_coverage' in columns %}
    {{ return('interval_coverage') }}
  {% elif not columns or name.lower() in columns or (name.lower() == 'coverage' and not report) %}
    {{ return(name) }}
  {% endif %}
  {% set metric = modules.re.sub('_(low|high)$', '', name.lower()) %}
  {% for candidate in ([report] if report else evalsql.gated_reports() | list) %}
    {% for own, entry in evalsql.catalogue(candidate).items() if metric in [own] + entry.get('aliases', []) %}
      {% for spelling in [own] + entry.get('aliases', []) if spelling ~ name.lower()[metric | length:] in columns %}
        {{ return(spelling ~ name.lower()[metric | length:]) }}
      {% endfor %}
    {% endfor %}
  {% endfor %}
  {{ return(name) }}
{% endmacro %}


{# The gate's own arguments among `given`, checked and with their defaults. #}
{% macro gate_conditions(given) %}
  {% set conditions = {
      'at_least': evalsql.bounds_argument('at_least', given.get('at_least')),
      'at_most': evalsql.bounds_argument('at_most', given.get('at_most')),
      'max_missing': evalsql.number_argument('max_missing', given.get('max_missing'), default=evalsql.default_max_missing(), low=0, high=1),
      'bounds_missing': given.get('max_missing') is not none,
      'significance': evalsql.number_argument('significance', given.get('significance'), default=0.05, above=0, below=1),
      'skip_undefined': evalsql.switch_argument('skip_undefined', given.get('skip_undefined')),
      'not_worse': evalsql.as_list(given.get('not_worse'))} %}
  {% if conditions.not_worse | reject('string') | list %}
    {% do evalsql.refuse('not_worse takes the names of metrics, or "all", not ' ~ evalsql.shown(given.not_worse)) %}
  {% elif given.get('significance') is not none and not conditions.not_worse %}
    {% do evalsql.refuse('significance goes with not_worse; for a bound such as recall_low, set the level with ci') %}
  {% elif not (conditions.at_least or conditions.at_most or conditions.not_worse) and given.get('max_missing') is none %}
    {% do evalsql.refuse('a gate needs a condition: at_least, at_most, max_missing or not_worse') %}
  {% endif %}
  {{ return(conditions) }}
{% endmacro %}


{% macro default_max_missing() %}
  {{ return(0.05) }}
{% endmacro %}


{% macro gate_argument_names() %}
  {{ return(['at_least', 'at_most', 'max_missing', 'not_worse', 'significance', 'skip_undefined']) }}
{% endmacro %}
