{# The bin of a score, from 1, by the arguments bins and strategy. #}

{% macro bins_argument(arguments) %}
  {{ return(evalsql.number_argument('bins', arguments.get('bins'), default=10, whole=true, low=1, high=10000)) }}
{% endmacro %}


{% macro has_quantile_bins(arguments) %}
  {{ return(evalsql.one_of('strategy', arguments.get('strategy'), ['uniform', 'quantile']) == 'quantile') }}
{% endmacro %}


{% macro with_bin(engine, rows, bin) %}
    select *,
        {{ bin }} as bin
    from {{ rows }}{{ engine.fence }}
{% endmacro %}


{# Bins of equal width, closed on the right. 0.3 and 3 * 0.1 are different doubles that both mean the edge, so the
   product is shrunk by a few units in its last place before it is rounded up. The remainder changes nothing; see `presence`. #}
{% macro uniform_bin(engine, arguments, score) %}
  {% set factor = evalsql.double_literal(engine, evalsql.bins_argument(arguments) * (1 - 2.0 ** -50)) %}
  {% set bins, inside = evalsql.bins_argument(arguments), engine.whole.format('-floor(-' ~ score ~ ' * ' ~ factor ~ ')') %}
  {{ return('case when {0} > 1 then {1} when {0} > 0 then {2} else 1 end'.format(score, bins, inside ~ ' % ' ~ (bins + 1) if engine.groups_by_index else inside)) }}
{% endmacro %}


{# Bins between the scores' interpolated quantiles. Edge k lies k / bins of the way from the first row to the last, so the
   mass `below` a score tells its bin. With weights, one row is as wide as the `lightest`. #}
{% macro quantile_bin(engine, arguments, below, total, lightest) %}
  {% set edges_passed = below ~ ' * ' ~ evalsql.bins_argument(arguments) ~ '\n            / nullif(' ~ total ~ ' - ' ~ lightest ~ ', 0)' %}
  {{ return(evalsql.bin_number(engine, arguments, '-floor(' ~ evalsql.cut_noise(arguments) ~ ' - ' ~ edges_passed ~ ')')) }}
{% endmacro %}


{# Bins of equal shares of the mass, highest scores first: that of the first row with this much `above` it. #}
{% macro share_bin(engine, arguments, above, total) %}
  {% set bins_filled = above ~ ' * ' ~ evalsql.bins_argument(arguments) ~ ' / nullif(' ~ total ~ ', 0)' %}
  {{ return(evalsql.bin_number(engine, arguments, 'floor(' ~ bins_filled ~ ' + ' ~ evalsql.cut_noise(arguments) ~ ') + 1')) }}
{% endmacro %}


{% macro bin_number(engine, arguments, sql) %}
  {{ return(engine.whole.format(engine.least.format(engine.greatest.format('coalesce(' ~ sql ~ ', 1), 1') ~ ', ' ~ evalsql.bins_argument(arguments)))) }}
{% endmacro %}


{# The share of a bin by which a sum of weights may miss a cut and still be on it. Whole counts never miss. #}
{% macro cut_noise(arguments) %}
  {{ return('0' if arguments.weight is none else '1e-9') }}
{% endmacro %}
