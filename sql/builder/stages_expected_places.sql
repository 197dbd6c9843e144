{# A row for each place in a query's list that may hold a gain, with what it holds on average over all orders of tied items:
     place, middle_place  from 1; the second is the middle of the items with its score
     gain
     hit                  the chance that it holds a relevant item
     hits_before          the relevant items above its tie
     tied_hits            if it holds one, how many others are earlier in its tie
     first_hit            the chance that it holds its tie's first relevant item
     found                the chance that it or an earlier place of its tie holds one
     query_relevant       the query's relevant items, retrieved or not #}
{% macro built_expected_places(report, items) %}
  {% set keys, engine = report.query_keys, report.engine %}
  {% set counted = evalsql.built_step(report, 'with_relevant', items, keep=evalsql.built_columns_of(report, items),
      columns={'query_relevant': 'sum(is_relevant)' ~ evalsql.built_over(keys)}) %}
  {% set by_score = evalsql.built_over(keys, 'order by score desc') %}
  {% set by_item = evalsql.built_over(keys, 'order by score desc, '
      ~ engine.get('in_byte_order', '{0}').format(evalsql.built_class_text(report, 'item')) ~ ' desc') %}
  {% set placed = evalsql.built_step(report, 'placed', counted, keep=keys + ['gain', 'is_relevant', 'query_relevant'], where='score is not null',
      columns={
          'place': 'row_number()' ~ (by_item if report.breaks_ties else by_score),
          'tie_start': 'rank()' ~ by_score,
          'places_below': 'rank()' ~ evalsql.built_over(keys, 'order by score') ~ ' - 1',
          'list_length': 'count(*)' ~ evalsql.built_over(keys),
          'ties_next': 'case when lead(score)' ~ by_score ~ ' = score then 1 else 0 end'}) %}

  {% if report.breaks_ties %}
    {% set places = evalsql.built_certain_places(report, placed, 'gain > 0',
        middle=engine.double.format('tie_start + list_length - places_below') ~ ' / 2') %}
  {% elif engine.materialize_hint %}
    {# Most items tie with none, and need no more windows. Setting them apart pays where a step can be stored. #}
    {% set is_tied = '(tie_start < place or ties_next = 1)' %}
    {% set kept = evalsql.built_step(report, 'gains_and_ties', placed, keep=evalsql.built_columns_of(report, placed),
        where='gain > 0 or ' ~ is_tied, reuse='materialize') %}
    {% set places = evalsql.built_union(report, 'places', [
        evalsql.built_certain_places(report, kept, 'not ' ~ is_tied), evalsql.built_shared_places(report, kept, is_tied)]) %}
  {% else %}
    {% set places = evalsql.built_shared_places(report, placed) %}
  {% endif %}

  {% set hits_so_far = 'sum(hit)' ~ evalsql.built_over(keys, 'order by place rows unbounded preceding') %}
  {{ return(evalsql.built_step(report, 'expected', places, keep=evalsql.built_columns_of(report, places),
      columns={'hits_before': engine.floor.format(hits_so_far ~ ' - hit * place_in_tie + 0.5e0')})) }}
{% endmacro %}


{% macro built_certain_places(report, placed, where, middle=none) %}
  {% set double = report.engine.double %}
  {{ return(evalsql.built_step(report, 'certain', placed, keep=report.query_keys + ['gain', 'query_relevant'], where=where, columns=dict(
      {}.fromkeys(['hit', 'first_hit', 'found'], double.format('is_relevant')),
      place=double.format('place'), middle_place=middle or double.format('place'),
      place_in_tie=double.format('1'), tied_hits=double.format('0')))) }}
{% endmacro %}


{# A tie's places are drawn from its items without replacement. #}
{% macro built_shared_places(report, placed, where=none) %}
  {% set double, keys = report.engine.double, report.query_keys + ['tie_start'] %}
  {% set tied = evalsql.built_step(report, 'tied', placed, keep=keys + ['query_relevant', 'gain', 'is_relevant'], where=where, reuse='inline',
      columns={'place': double.format('place'), 'place_in_tie': double.format('place - tie_start + 1')}) %}
  {% set ties = evalsql.built_with_tie_totals(report, tied, keys) %}

  {% set items_left = '(tie_size - place_in_tie + 1)' %}
  {% set log_miss = 'case when tie_relevant < {0} then ln(1 - tie_relevant / {0}) end'.format(items_left) %}
  {% set draws = evalsql.built_step(report, 'draws', ties, keep=evalsql.built_columns_of(report, ties), where='tie_gain > 0',
      note='log_none_yet is the logarithm of the chance that no earlier place of the tie holds a relevant item.', columns={
          'hazard': 'tie_relevant / ' ~ items_left,
          'log_none_yet': 'coalesce(sum(' ~ log_miss ~ ')'
              ~ evalsql.built_over(keys, 'order by place rows between unbounded preceding and 1 preceding') ~ ', 0)'}) %}

  {% set none_yet = 'case when hazard <= 1 and log_none_yet > -200 then exp(log_none_yet) else 0 end' %}
  {{ return(evalsql.built_step(report, 'shared', draws, keep=report.query_keys + ['query_relevant', 'place', 'place_in_tie'], columns={
      'middle_place': 'tie_start + (tie_size - 1) / 2',
      'gain': 'tie_gain / tie_size',
      'hit': 'tie_relevant / tie_size',
      'tied_hits': 'coalesce((place_in_tie - 1) * (tie_relevant - 1) / nullif(tie_size - 1, 0), 0)',
      'first_hit': 'hazard * ' ~ none_yet,
      'found': '1 - (1 - hazard) * ' ~ none_yet})) }}
{% endmacro %}


{# Where the rows are stored, grouping them and joining back is several times quicker than a window. #}
{% macro built_with_tie_totals(report, tied, keys) %}
  {% set is_stored, keep = report.engine.materialize_hint, evalsql.built_columns_of(report, tied) %}
  {% set columns = {} %}
  {% for name, aggregate in [('tie_size', 'count(*)'), ('tie_relevant', 'sum(is_relevant)'), ('tie_gain', 'sum(gain)')] %}
    {% do columns.update({name: report.engine.double.format(aggregate ~ ('' if is_stored else evalsql.built_over(keys)))}) %}
  {% endfor %}
  {% if not is_stored %}
    {{ return(evalsql.built_step(report, 'in_ties', tied, keep=keep, columns=columns)) }}
  {% endif %}
  {% set totals = evalsql.built_step(report, 'tie_totals', tied, group_by=keys, columns=columns) %}
  {{ return(evalsql.built_step(report, 'in_ties', tied ~ evalsql.built_join_on(report, tied, totals, keys), keep=evalsql.built_qualified(tied, keep) + columns | list)) }}
{% endmacro %}
