{# `score_steps` for DuckDB and scores that seldom repeat: one sort, then windows with nothing to sort or partition by. DuckDB
   streams those, and filters, in the order of their input. `totals` has each group's total_positives and total_negatives. #}
{% macro built_steps_in_stream(report, rows, keys, wanted, totals) %}
  {% set running = ' over (rows unbounded preceding)' %}
  {% set mass = ['mass'] if report.is_weighted else [] %}
  {% set group = ['group_number'] if keys else [] %}
  {% do report.steps[totals].update(reuse='materialize') %}
  {% if keys %}
    {% set earlier = ' over (order by ' ~ keys | join(', ') ~ ' rows between unbounded preceding and 1 preceding)' %}
    {% set numbered = evalsql.built_step(report, 'numbered_groups', totals, keep=keys + ['total_positives', 'total_negatives'], columns={
        'group_number': 'cast(count(*)' ~ earlier ~ ' as integer)',
        'earlier_positives': 'coalesce(sum(total_positives)' ~ earlier ~ ', 0)',
        'earlier_negatives': 'coalesce(sum(total_negatives)' ~ earlier ~ ', 0)'}) %}
    {% set totals = evalsql.built_as_build_side(report, numbered) %}
  {% endif %}

  {% set bits = 'cast(cast({0} as bit) as bigint)' %}
  {% set sorted = evalsql.built_step(report, 'sorted', rows ~ (evalsql.built_join_on(report, rows, totals, keys) if keys else ''), keep=group + mass,
      note="A double's bits sort as the double does, and faster. Within a tie, positives come last.",
      columns={'score_bits': 'case when score > 0 then ' ~ bits.format('score') ~ ' else -' ~ bits.format('abs(score)') ~ ' end', 'is_positive': 'actual = 1'},
      order_by=(group + ['score_bits desc', 'is_positive']) | join(', ')) %}
  {% set negatives_so_far = 'sum(case when is_positive then 0 else mass end)' ~ running if mass else 'row_number() over ()' %}
  {% set placed = evalsql.built_step(report, 'placed', sorted, keep=evalsql.built_columns_of(report, sorted),
      columns={'place': negatives_so_far, 'next_bits': 'lead(score_bits) over ()', 'last_bits': 'lag(score_bits) over ()',
          'is_highest': 'lag(group_number) over () is distinct from group_number' if keys else 'lag(score_bits) over () is null'}) %}
  {% set is_needed = {
      'positive': 'is_positive or next_bits = score_bits',
      'leading': 'is_positive or next_bits = score_bits or last_bits = score_bits or is_highest'}.get(wanted) %}

  {% set ends_tie = ['lead(score_bits) over () is distinct from score_bits']
      + (['lead(group_number) over () <> group_number'] if keys else []) %}
  {% set summed = evalsql.built_step(report, 'summed', placed, keep=group + ['score_bits', 'place'],
      note=is_needed and 'Most negatives have been counted, and are needed no more.', where=is_needed,
      columns={
          'tp': 'sum(case when is_positive then mass else 0 end)' ~ running if mass else 'count(nullif(is_positive, false))' ~ running,
          'kept': negatives_so_far if is_needed else 'place',
          'ends_tie': ends_tie | join(' or ')}) %}

  {# Without weights, `place` and `kept` count positives too. #}
  {% set less_positives = '' if mass else ' - tp' %}
  {% set ties = evalsql.built_step(report, 'ties', summed, keep=group + ['score_bits', 'tp'], where='ends_tie', columns={
      'fp': 'place' ~ less_positives,
      'positives': 'tp - lag(tp, 1, 0) over ()',
      'negatives': 'kept' ~ less_positives ~ ' - lag(kept' ~ less_positives ~ ', 1, 0) over ()'}) %}
  {{ return(evalsql.built_step(report, 'streamed_steps', ties ~ ('\n    inner join ' ~ totals ~ ' using (group_number)' if keys else '\n    cross join ' ~ totals),
      keep=keys + ['total_positives', 'total_negatives'], where='positives > 0' if wanted == 'positive' else none, columns={
          'score': 'sign(score_bits) * cast(cast(abs(score_bits) as bit) as double)',
          'positives': 'cast(positives as double)',
          'negatives': 'cast(negatives as double)',
          'tp': ties ~ '.tp - earlier_positives' if keys else 'cast(' ~ ties ~ '.tp as double)',
          'fp': ties ~ '.fp - earlier_negatives' if keys else 'cast(' ~ ties ~ '.fp as double)'})) }}
{% endmacro %}


{# DuckDB hashes the side of a join that it guesses is smaller, and of a file it guesses that every row is a group. It takes
   what comes out of one list for few rows. #}
{% macro built_as_build_side(report, step) %}
  {% set lists = {} %}
  {% for column in evalsql.built_columns_of(report, step) %}
    {% do lists.update({column: 'unnest(list(' ~ column ~ '))'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'listed_groups', step, columns=lists, reuse='materialize')) }}
{% endmacro %}
