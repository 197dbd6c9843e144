{# `tests` with the two-sided `tail` probability of each row whose `distribution` is
     'normal'    from statistic
     't'         from statistic and freedom
     'binomial'  from the rarer of two equally likely outcomes, `fewer` times in `trials`
   `keys` identify a row, and `keep` are its other columns.
   Each is an integral of a positive function over u > 0 (Craig's form for the first two, the beta integral for the last).
   The trapezoid rule in ln(u) gets ten digits of it however small it is, which one minus a cumulative probability cannot. #}
{% macro with_tails(report, tests, keys, keep) %}
  {% set scaled = evalsql.step(report, 'tail_scales', evalsql.tail_scales(report.engine, tests)) %}
  {% set nodes = evalsql.step(report, 'nodes', evalsql.tail_nodes(report.engine,
      evalsql.constants(report, 'coarse', range(-160, 160, 20)), evalsql.constants(report, 'fine', range(20))), stored=true) %}
  {{ return(evalsql.step(report, 'tails', evalsql.tail_sums(scaled, nodes, keys, keep + ['statistic']))) }}
{% endmacro %}


{# SQL for ln(x!), x >= 0: Stirling's series at x + 9, where it is exact to 12 digits, less the eight factors added. #}
{% macro log_factorial(x) -%}
        (({{ x }} + 8.5e0) * ln({{ x }} + 9) - ({{ x }} + 9) + 0.9189385332046727e0
                + (1 - (1 - (1 - 0.75e0 / power({{ x }} + 9, 2)) / (3.5e0 * power({{ x }} + 9, 2))) / (30 * power({{ x }} + 9, 2))) / (12 * ({{ x }} + 9))
                - ln({{ evalsql.for_each('(' ~ x ~ ' + {0})', range(1, 9)) | join(' * ') }}))
{%- endmacro %}


{% macro tail_scales(engine, tests) %}
    select *,
        case
            when distribution <> 'binomial' then -0.4515827052894549e0
            when distribution = 'binomial' then ln(nullif(more, 0)) - trials * 0.6931471805599453e0
                + {{ evalsql.log_factorial('trials') }}
                - {{ evalsql.log_factorial('fewer') }}
                - {{ evalsql.log_factorial('more') }}
        end as log_scale
    from (select *, abs(trials - fewer) as more from {{ tests }}) as tests{{ engine.fence }}
{% endmacro %}


{% macro tail_nodes(engine, coarse, fine) %}
    select {{ engine.double.format('coarse + fine') }} / 5 as log_u, exp({{ engine.double.format('coarse + fine') }} / 5) as u
    from {{ coarse }}
    cross join {{ fine }}
{% endmacro %}


{% macro tail_sums(scaled, nodes, keys, keep) %}
    select{{ evalsql.leading(keys) }} {{ evalsql.in_lines(evalsql.for_each('max({0}) as {0}', keep)) }},
        sum(case when log_term is not null then coalesce(exp(case when log_term > -700 then log_term end), 0) end) / 5 as tail
    from (
        select *,
            log_scale + log_u + case distribution
                when 'normal' then -statistic * statistic * (1 + u * u) / 2 - ln(1 + u * u)
                when 't' then -freedom / 2 * ln(1 + statistic * statistic * (1 + u * u) / nullif(abs(freedom), 0)) - ln(1 + u * u)
                else fewer * ln(1 + u) - (trials + 1) * ln(1 + u / 2)
            end as log_term
        from {{ scaled }}
        cross join {{ nodes }}
    ) as terms{{ evalsql.group_by(keys) }}
{% endmacro %}
