{# Each task's draws for `jackknife_tests`, from its pairs and the `inputs` in use:
     step       has draw_mass
     ROLE       {input: how much it grows with a row's mass}, for the roles baseline and candidate
     ROLE_sums  {input: a row's part of it}, where that is not the same times the mass
   and optionally further `facts`, `has_facts` if the step has them under their own names, and `squares` and `units`. #}

{% macro binary_paired_draws(report, pairs, inputs) %}
  {% set keys, draws = report.group_keys, {} %}
  {% set steps = [evalsql.ready_to_rank(report, pairs.step, keys, ['baseline_order', 'candidate_order']) if evalsql.has_areas(inputs) else pairs.step] %}
  {% for role in ['baseline', 'candidate'] %}
    {% do steps.append(evalsql.with_area_influences(report, steps[-1], keys, role ~ '_order', inputs, role ~ '_')) %}
    {% do draws.update({role: evalsql.binary_terms(report.engine, 'truth', role ~ '_answer', role ~ '_value', role ~ '_'),
        role ~ '_sums': evalsql.area_terms(['misordered_pairs', 'precision_sum'], prefix=role ~ '_')}) %}
  {% endfor %}
  {% if inputs | select('in', evalsql.binary_sums()) | reject('in', evalsql.confusion_cells() + ['n']) | list %}
    {{ return(dict(draws, step=evalsql.with_columns(report, 'draws', steps[-1], {'draw_mass': 'paired_mass'}))) }}
  {% endif %}
  {% set cells = evalsql.step(report, 'cells', evalsql.paired_cells(report, pairs, 'draw')) %}
  {{ return(dict(draws, step=cells, squares='draw_squares', has_facts=true)) }}
{% endmacro %}


{# Rows with the same answers added up, as KIND_mass and KIND_squares. #}
{% macro paired_cells(report, pairs, kind) %}
    {%- set keys = report.group_keys + report.unit_keys + ['truth', 'baseline_answer', 'candidate_answer'] %}
    select{{ evalsql.leading(keys) }} sum(copies) as copies,
        sum(paired_mass) as {{ kind }}_mass, sum(paired_mass{{ '' if report.arguments.weight is none else ' * weight' }}) as {{ kind }}_squares
        {{- evalsql.trailing(evalsql.carried(pairs.facts, from_rows=true)) }}
    from {{ pairs.step }}{{ evalsql.group_by(keys + [evalsql.presence(report.engine, 'paired_mass')]) }}
{% endmacro %}


{% macro multiclass_paired_draws(report, pairs, inputs) %}
  {% set keys, beta = report.group_keys + ['role_number'], report.arguments.beta %}
  {% set terms = dict(evalsql.class_terms(beta), class_count='case when tp + fp + fn > 0 then 1 end') %}
  {% set wanted = terms | select('in', inputs) | list %}
  {% set cells = evalsql.step(report, 'cells', evalsql.paired_cells(report, pairs, 'counted')) %}
  {% set answers = evalsql.with_columns(report, 'each_role', cells ~ '\n    cross join ' ~ evalsql.constants(report, 'role_number', [1, 2]),
      {'actual': 'truth', 'predicted': 'case role_number when 1 then baseline_answer else candidate_answer end', 'averaged': '1'}) %}
  {% set sides = evalsql.with_class_counts(report, evalsql.pair_sides(report, {}, answers), keys) %}
  {% set sloped = evalsql.with_class_slopes(report, sides, keys, wanted | reject('in', evalsql.fixed_sums()) | list, beta) %}

  {% set draws, sums = {}, {} %}
  {% for role in ['baseline', 'candidate'] %}
    {% set own, growth, parts = 'case when role_number = ' ~ loop.index ~ ' then ', {'total_mass': '1'}, {} %}
    {% for input in wanted %}
      {% set name = role[0] ~ '_' ~ input %}
      {% do sums.update({name ~ '_part': own ~ 'speaks_for_class * coalesce(' ~ terms[input] ~ ', 0) end'}) %}
      {% do sums.update({name ~ '_growth': own ~ 'counted_mass * ' ~ input ~ '_slope end'}) if input not in evalsql.fixed_sums() %}
      {% do parts.update({input: name ~ '_part'}) %}
      {% do growth.update({input: name ~ '_growth / nullif(draw_mass, 0)'}) %}
    {% endfor %}
    {% do draws.update({role: growth, role ~ '_sums': parts}) %}
  {% endfor %}
  {% set merged = evalsql.step(report, 'draws', evalsql.merged_sides(sloped, report.group_keys + report.unit_keys + ['truth', 'baseline_answer', 'candidate_answer'],
      sums, 'counted_squares', '(2 - role_number) * is_first', pairs.facts)) %}
  {{ return(dict(draws, step=merged, squares='draw_squares', has_facts=true)) }}
{% endmacro %}


{% macro regression_paired_draws(report, pairs, inputs) %}
  {% set columns, draws, variables = {'draw_mass': 'paired_mass', 'y': 'case when paired_mass > 0 then truth end'}, {'facts': {}}, [] %}
  {% for role in ['baseline', 'candidate'] %}
    {% set own = {'y': 'y', 'p': role ~ '_p', 'residual': role ~ '_residual'} %}
    {% do columns.update({own.p: 'case when paired_mass > 0 then ' ~ role ~ '_answer end', own.residual: 'case when paired_mass > 0 then ' ~ role ~ '_answer - truth end'}) %}
    {% do draws.update({role: evalsql.regression_terms(report.engine, 'y', own.p, own.residual, report.arguments.quantile)}) %}
    {% for name, pair in evalsql.variations_wanted(inputs).items() %}
      {% do variables.extend([own[pair[0]], own[pair[1]]]) %}
      {% do draws.facts.update({'lowest_' ~ role[0] ~ '_' ~ name: own[pair[0]], 'highest_' ~ role[0] ~ '_' ~ name: own[pair[0]]}) %}
    {% endfor %}
  {% endfor %}
  {{ return(dict(draws, step=evalsql.with_centres(report, evalsql.with_columns(report, 'draws', pairs.step, columns), report.group_keys,
      variables | unique | list, exact=true, mass='draw_mass'))) }}
{% endmacro %}


{% macro mean_paired_draws(report, pairs, inputs) %}
  {{ return({
    'step': evalsql.with_columns(report, 'draws', pairs.step, {'draw_mass': 'paired_mass'}),
    'baseline': {'total_mass': '1', 'value_sum': 'baseline_answer'},
    'candidate': {'total_mass': '1', 'value_sum': 'candidate_answer'},
  }) }}
{% endmacro %}


{% macro ranking_paired_draws(report, pairs, inputs) %}
  {% set draws = {'step': pairs.step, 'squares': 'draw_mass * draw_mass / nullif(copies, 0)', 'units': ['highest_unit'] if report.unit_keys else []} %}
  {% for role in ['baseline', 'candidate'] %}
    {% set terms = {'query_mass': '1'} %}
    {% for input in inputs if input.endswith('_sum') %}
      {% do terms.update({input: role ~ '_' ~ input}) %}
    {% endfor %}
    {% do draws.update({role: terms}) %}
  {% endfor %}
  {{ return(draws) }}
{% endmacro %}
