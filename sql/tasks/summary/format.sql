{# The stored format of binary_summary. Users keep these rows, so their columns and meaning change only with the version. #}

{% macro summary_version() %}
  {{ return(1) }}
{% endmacro %}


{% macro summary_losses() %}
  {{ return(['log_loss_sum', 'brier_sum', 'log_loss_moment', 'brier_moment']) }}
{% endmacro %}


{# The stored columns that add up, besides n and n_missing. #}
{% macro summary_sums() %}
  {{ return(['tp', 'fp', 'fn', 'tn', 'log_loss_sum', 'brier_sum',
             'tp_squares', 'fp_squares', 'fn_squares', 'tn_squares', 'log_loss_moment', 'brier_moment']) }}
{% endmacro %}


{# `rows` with the bin `name`: the score's distance from 0, or above a half from 1, rounded to 11 significant binary digits.
   Multiplying by 2^42 + 1 and taking the product away again rounds (Veltkamp's splitting). Unlike a logarithm it is cheap,
   and the same to the last bit on every engine. A score so large that the product could overflow is its own bin. #}
{% macro score_bins(engine, rows, score, name) %}
    {%- set splitter, huge = evalsql.double_literal(engine, 2 ** 42 + 1), evalsql.double_literal(engine, 2.0 ** 900) %}
    select *,
        case
            when distance is null then {{ score }}
            when {{ score }} <= 0.5e0 then distance - distance * {{ splitter }} + distance * {{ splitter }}
            else 1 - (distance - distance * {{ splitter }} + distance * {{ splitter }})
        end as {{ name }}
    from (
        select *, case when {{ score }} between -{{ huge }} and 0.5e0 then {{ score }}
            when {{ score }} between 0.5e0 and {{ huge }} then 1 - {{ score }} end as distance
        from {{ rows }}{{ engine.fence }}
    ) as distances
{% endmacro %}


{# The stored columns after n_missing, as SQL over checked totals. #}
{% macro summary_columns(report) %}
  {% set arguments, engine, columns = report.arguments, report.engine, {} %}
  {% for name in evalsql.summary_sums() %}
    {% do columns.update({name: engine.double.format('coalesce(' ~ name ~ ', 0)')}) %}
  {% endfor %}
  {% set positive = evalsql.given_class('positive takes', 1 if arguments.positive is none else arguments.positive).identity %}
  {% do columns.update({
    'lowest_score': 'lowest_score',
    'highest_score': 'highest_score',
    'threshold': evalsql.threshold_sql(engine, arguments.threshold) if arguments.prediction is none else engine.double.format('null'),
    'positive_class': engine.text_literal.format(evalsql.literal(engine, positive)),
    'missing_prediction': engine.text_literal.format("'wrong'" if evalsql.missing_is_wrong(arguments) else "'exclude'"),
    'period_unit': engine.text_literal.format(evalsql.literal(engine, arguments.every or 'whole')),
    'summary_version': engine.whole.format(evalsql.summary_version()),
  }) %}
  {{ return(columns) }}
{% endmacro %}
