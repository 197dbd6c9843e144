{# `gate_rules` for the output of compare_models: in each row of the metrics `not_worse`, the candidate is not worse than
   the baseline with a p-value below `significance`. `n` is SQL for the row's size. #}
{% macro built_not_worse_rules(gate, conditions, n) %}
  {% set engine, directions = gate.engine, evalsql.built_metric_directions() %}
  {% set metric = engine.text.format(evalsql.built_column_sql(gate, 'not_worse', 'metric', 'key')) %}
  {% set difference, p_value = evalsql.built_gated_number(gate, 'difference'), evalsql.built_gated_number(gate, 'p_value') %}
  {% set names = conditions.not_worse | map('lower') | list %}

  {% set absences = [] %}
  {% for name in names if name != 'all' %}
    {% do evalsql.built_refuse_unknown('metric in not_worse', name, directions | list) if name not in directions %}
    {% do absences.append(('max(' ~ evalsql.built_gated_number(gate, 'n') ~ ') > 0 and count(case when ' ~ evalsql.built_is_among(metric, [name]) ~ ' then 1 end) = 0',
        evalsql.built_literal('not_worse names ' ~ name ~ ', which was not compared; add it to metrics', engine))) %}
  {% endfor %}

  {% set signs = [] %}
  {% for better, sign in [('higher', '1'), ('lower', '-1')] %}
    {% set listed = [] %}
    {% for name, direction in directions.items() if direction == better and (name in names or 'all' in names) %}
      {% do listed.append(name) %}
    {% endfor %}
    {% do signs.append((evalsql.built_is_among(metric, listed), sign)) if listed %}
  {% endfor %}
  {% set gain = difference ~ ' * ' ~ evalsql.built_cases(signs) %}
  {% set applies = n ~ ' > 0' ~ ('' if 'all' in names else ' and ' ~ evalsql.built_is_among(metric, names)) %}
  {% set is_untested = applies ~ ' and (' ~ p_value ~ ' is null or ' ~ gain ~ ' is null)' %}
  {% if absences %}
    {# MariaDB skips a check on a window's value, and any engine may skip one beside an `and`. #}
    {% do gate.facts.append(evalsql.built_add_step(gate, 'gate_absence', {'columns': {},
        'sql': 'select ' ~ evalsql.built_cases(absences) ~ ' as evalsql_absence from ' ~ gate.input})) %}
    {% set is_untested = evalsql.built_cases([(evalsql.built_passes(gate, 'evalsql_absence'), is_untested)]) %}
  {% endif %}
  {{ return([
      {'metric': "'difference'", 'value': difference,
       'wording': 'the candidate is significantly worse (p_value below ' ~ conditions.significance ~ ')',
       'is_broken': applies ~ ' and ' ~ gain ~ ' < 0 and ' ~ p_value ~ ' < ' ~ evalsql.built_double_literal(conditions.significance, engine)},
      {'metric': "'p_value'", 'value': p_value, 'wording': 'not_worse needs a difference that could be tested', 'is_broken': is_untested},
  ]) }}
{% endmacro %}


{# {name or alias: 'higher' or 'lower'} for the metrics that models are compared on. #}
{% macro built_metric_directions() %}
  {% set directions = {} %}
  {% for name, entry in evalsql.built_compare_models_catalogue().items() if entry.get('better') %}
    {% do directions.update({}.fromkeys([name] + entry.get('aliases', []), entry.better)) %}
  {% endfor %}
  {{ return(directions) }}
{% endmacro %}


{# `names` come from the catalogue, so they need no escaping. #}
{% macro built_is_among(text, names) %}
  {{ return(text ~ " in ('" ~ names | join("', '") ~ "')") }}
{% endmacro %}
