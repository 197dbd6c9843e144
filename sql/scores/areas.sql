{# The inputs of `scores_catalogue` that `needs` names, as {input: its term for one row}. A row has its own mass in positives,
   and the running totals of positives and negatives after `prefix`. Only positives add anything, so other rows may be left out.
   DeLong's variance needs the sum over negatives of (the positives below each) squared. That square grows by steps, one at
   each positive score, so negative_placement_moment adds each step once for every negative at or above it. So does
   negative_influence_moment for average precision; the influences need `with_precision_shifts`. #}
{% macro area_terms(needs, max_fpr=none, prefix='') %}
  {% set tp, tied_positives, all_positives = evalsql.for_each(prefix ~ 'positives_{0}', ['so_far', 'tied', 'total']) %}
  {% set fp, tied_negatives, all_negatives = evalsql.for_each(prefix ~ 'negatives_{0}', ['so_far', 'tied', 'total']) %}
  {% set outscoring, fp_above = '(' ~ fp ~ ' - ' ~ tied_negatives ~ ' / 2)', '(' ~ fp ~ ' - ' ~ tied_negatives ~ ')' %}
  {% set allowed = evalsql.max_fpr_sql(max_fpr) ~ ' * ' ~ all_negatives %}

  {% set influence = evalsql.positive_influence(prefix) %}

  {% set negative_moment -%}
        positives * ({{ fp_above }} * (2 * ({{ all_positives }} - {{ tp }}) + {{ tied_positives }})
            + {{ tied_negatives }} * ({{ all_positives }} - {{ tp }} + {{ tied_positives }} / 4))
  {%- endset %}
  {% set partial_area -%}
        positives * case
            when {{ fp }} <= {{ allowed }}
                then {{ allowed }} - {{ outscoring }}
            when {{ fp_above }} < {{ allowed }}
                then power({{ allowed }} - {{ fp_above }}, 2) / nullif(2 * {{ tied_negatives }}, 0)
            else 0
        end
  {%- endset %}
  {% set gaps -%}
        {{ tp }} / nullif({{ all_positives }}, 0) - {{ fp }} / nullif({{ all_negatives }}, 0),
            {{ fp_above }} / nullif({{ all_negatives }}, 0) - ({{ tp }} - {{ tied_positives }}) / nullif({{ all_positives }}, 0)
  {%- endset %}

  {% set terms = {} %}
  {% for name, term in {
      'misordered_pairs': 'positives * ' ~ outscoring,
      'precision_sum': 'positives * (' ~ tp ~ ' / nullif(' ~ tp ~ ' + ' ~ fp ~ ', 0))',
      'ranked_positives': 'positives',
      'positive_placement_moment': 'positives * power(' ~ outscoring ~ ', 2)',
      'negative_placement_moment': negative_moment,
      'positive_influence': 'positives * ' ~ influence,
      'positive_influence_moment': 'positives * power(' ~ influence ~ ', 2)',
      'negative_influence_moment': prefix ~ 'fall * ' ~ fp ~ ' * (2 * ' ~ prefix ~ 'fall_from - ' ~ prefix ~ 'fall_of_tie)',
      'partial_area': partial_area,
      'widest_gap': 'case when positives > 0 then ' ~ evalsql.engine().greatest.format(gaps) ~ ' end',
  }.items() if name in needs %}
    {% do terms.update({name: term}) %}
  {% endfor %}
  {{ return(terms) }}
{% endmacro %}


{# The kinds of running totals that `terms` use. #}
{% macro area_kinds(terms) %}
  {% set text = terms.values() | join(' ') %}
  {{ return(['so_far'] + (['tied'] if '_tied' in text else []) + (['total'] if '_total' in text else [])) }}
{% endmacro %}


{% macro area_aggregate(name) %}
  {{ return('max' if name == 'widest_gap' else 'sum') }}
{% endmacro %}


{# {input: its aggregate} #}
{% macro area_sums(terms) %}
  {% set sums = {} %}
  {% for name, term in terms.items() %}
    {% do sums.update({name: evalsql.area_aggregate(name) ~ '(' ~ term ~ ')'}) %}
  {% endfor %}
  {{ return(sums) }}
{% endmacro %}


{# How much precision_sum grows with the mass of a positive row: its own precision, and the rise of those at or below it. #}
{% macro positive_influence(prefix='') %}
  {{ return('({0}positives_so_far / nullif({0}positives_so_far + {0}negatives_so_far, 0) + {0}rise_from)'.format(prefix)) }}
{% endmacro %}


{# {column: SQL}: how much a row's term of precision_sum rises with a positive at or above it, and falls with a negative. #}
{% macro precision_shifts(prefix='') %}
  {% set shift = 'positives * {0}{1}_so_far / nullif(power({0}positives_so_far + {0}negatives_so_far, 2), 0)' %}
  {{ return({prefix ~ 'rise': shift.format(prefix, 'negatives'), prefix ~ 'fall': shift.format(prefix, 'positives')}) }}
{% endmacro %}


{# `ranked`, which has running totals, with those shifts, their sums at or below each row in rise_from and fall_from, and
   if it is `for_moments` also fall_of_tie. Without that, one window from the lowest score up is enough. #}
{% macro with_precision_shifts(report, ranked, keys, score, prefix='', for_moments=true) %}
  {% set shifts, columns = evalsql.precision_shifts(prefix), {prefix ~ 'fall_of_tie': prefix ~ 'shift_' ~ prefix ~ 'fall_tied'} %}
  {% if not for_moments and report.engine.ranking != 'ranges' and report.engine.has_range_frames %}
    {% set sums = {} %}
    {% for name, shift in shifts.items() %}
      {% do sums.update({name ~ '_from': 'coalesce(sum(' ~ shift ~ ') ' ~ evalsql.over(report.engine, keys, score ~ ' asc') ~ ', 0)'}) %}
    {% endfor %}
    {{ return(evalsql.with_columns(report, 'shifts_below', ranked, sums)) }}
  {% endif %}
  {% set summed = evalsql.with_running_totals(report, evalsql.with_columns(report, 'shifts', ranked, shifts), keys, score, shifts | list,
      ['so_far', 'tied', 'total'], prefix ~ 'shift_') %}
  {% for shift in shifts %}
    {% do columns.update({shift ~ '_from': '{0}_total - coalesce({0}_so_far, 0) + {0}_tied'.format(prefix ~ 'shift_' ~ shift)}) %}
  {% endfor %}
  {{ return(evalsql.with_columns(report, 'shifts_below', summed, columns)) }}
{% endmacro %}


{% macro needs_precision_shifts(terms) %}
  {{ return('positive_influence' in terms) }}
{% endmacro %}
