{# (`rows` with the ranks that `needs` asks for, {input: its aggregate over them}). `uncentred` is the step before the centres. #}
{% macro with_regression_ranks(report, rows, uncentred, needs) %}
  {% set keys, sums = report.group_keys, {} %}
  {% set scores = (['miss'] if 'middle_residual' in needs else []) + (['y', 'p'] if 'rank_covariation' in needs else []) %}
  {% if not scores %}
    {{ return((rows, sums)) }}
  {% endif %}
  {% set ranked = namespace(step=evalsql.ready_to_rank(report, rows, keys, scores, uncentred)) %}
  {% for score in scores %}
    {% set ranked.step = evalsql.with_running_totals(report, ranked.step, keys, score, ['mass'],
        ['so_far', 'total'] + ([] if score == 'miss' else ['tied']), score ~ '_') %}
  {% endfor %}

  {% do sums.update(middle_residual=evalsql.median_miss(report.arguments)) if 'miss' in scores %}
  {% if 'y' in scores %}
    {% set ranked.step = evalsql.step(report, 'ranks', evalsql.middle_ranks(report.engine, ranked.step)) %}
    {% do sums.update({
        'label_rank_variation': 'case when min(y) < max(y) then sum(mass * y_rank * y_rank) end',
        'prediction_rank_variation': 'case when min(p) < max(p) then sum(mass * p_rank * p_rank) end',
        'rank_covariation': 'sum(mass * y_rank * p_rank)'}) %}
  {% endif %}
  {{ return((ranked.step, sums)) }}
{% endmacro %}


{# Where exactly half of the mass lies on either side of a gap, the median is the gap's middle, so whole weights give that
   of repeated rows. Fractional weights that add up to half do so only within rounding. #}
{% macro median_miss(arguments) -%}
  {%- set low, high = ('0.5e0', '0.5e0') if arguments.weight is none else ('0.49999999999e0', '0.50000000001e0') -%}
        (max(case when miss_mass_so_far >= {{ low }} * miss_mass_total then miss end)
            + max(case when miss_mass_so_far > {{ high }} * miss_mass_total then miss end)) / 2
{%- endmacro %}


{# Ranks as shares of the mass, around their mean. Tied values share their middle rank. #}
{% macro middle_ranks(engine, ranked) %}
    select *
        {%- for score in ['y', 'p'] %},
        ({{ score }}_mass_so_far - {{ score }}_mass_tied / 2) / nullif({{ score }}_mass_total, 0) - 0.5e0 as {{ score }}_rank
        {%- endfor %}
    from {{ ranked }}{{ engine.fence }}
{% endmacro %}
