{# Cut each group's scores into a few runs, exactly, without sorting the rows. A first pass counts narrow bands of scores
   and finds those in which a cut falls; a second takes only those bands apart.
     rows  from `rows_to_split`
     run   SQL over `counts_around` and unit: the number of the run that a score is in, or that its neighbour is in
     runs  how many there are
   Returns a row for each distinct score of such a band and for each other band as a whole, with the group keys,
   `piece_sums`, `counts_around`, and
     score  the piece's lowest
     unit   the group's lightest weight
   A group's highest score is always a piece, and so is every score of a group with at most `runs` of them. #}
{% macro built_score_pieces(report, rows, run, runs) %}
  {% set keys = report.group_keys %}
  {% set banded = evalsql.built_step(report, 'banded', rows, keep=evalsql.built_columns_of(report, rows), reuse='inline',
      columns={'band': evalsql.built_score_band(report, [runs * (32 if keys else 512), 2 ** 18] | min)}) %}
  {% set bands = evalsql.built_summed_pieces(report, 'bands', banded, ['band'], {'band_floor': 'min(score)'}) %}
  {% set numbered = evalsql.built_step(report, 'band_runs', bands, keep=keys + ['band', 'band_floor'], columns={'run': run}) %}
  {% set plan = evalsql.built_step(report, 'band_plan', numbered, keep=keys + ['band'], reuse='materialize', columns={'whole_band':
      'case when count(*)' ~ evalsql.built_over(keys) ~ ' > ' ~ runs ~ ' and run = lag(run)' ~ evalsql.built_over(keys, 'order by band desc')
      ~ ' then band_floor end'}) %}

  {% set merged = evalsql.built_step(report, 'merged', banded ~ evalsql.built_join_on(report, banded, plan, keys + ['band'], 'left'),
      note='The scores of a band in which no cut falls become one.',
      keep=evalsql.built_qualified(banded, evalsql.built_columns_of(report, rows)),
      columns={'piece': 'coalesce(whole_band, score)'}) %}
  {{ return(evalsql.built_summed_pieces(report, 'pieces', merged, ['piece'], {'score': 'piece'})) }}
{% endmacro %}


{% macro built_summed_pieces(report, name, rows, by, columns) %}
  {% set keys = report.group_keys %}
  {% set lightest = 'min(case when mass > 0 then weight end)' if report.arguments.weight is not none else none %}
  {% set summed = evalsql.built_step(report, name, rows, group_by=keys + by,
      columns=dict(evalsql.built_piece_sums(report), lightest=lightest or '1', **columns)) %}
  {% set around = evalsql.built_counts_around(report, summed, keys, by[0]) %}
  {{ return(evalsql.built_step(report, name ~ '_with_unit', around, keep=evalsql.built_columns_of(report, around),
      columns={'unit': 'min(lightest)' ~ evalsql.built_over(keys) if lightest else '1'})) }}
{% endmacro %}


{# What a piece or a bin knows of its rows. A row of no weight counts in n alone. #}
{% macro built_piece_sums(report) %}
  {% set weighty_score = 'case when mass > 0 then score end' if report.is_weighted else 'score' %}
  {{ return(dict(evalsql.built_masses_to_split(report),
      n=report.engine.double.format(evalsql.built_sum_copies(report)),
      score_sum=evalsql.built_sum_mass(report, evalsql.built_probability_sql()),
      lowest_score='min(' ~ weighty_score ~ ')',
      highest_score='max(' ~ weighty_score ~ ')')) }}
{% endmacro %}


{# Other scores are left out of sums, which they could overflow. #}
{% macro built_probability_sql() %}
  {{ return('case when score between 0 and 1 then score end') }}
{% endmacro %}


{# A whole number that never falls as the score rises, with about 2 * `resolution` values between 0 and 1. Fourth roots
   make the bands narrow near 0 and 1, where scores crowd; unlike logarithms, every engine rounds them alike. #}
{% macro built_score_band(report, resolution) %}
  {% set stretched = evalsql.built_cases([
      ('score < -1', '1 / sqrt(sqrt(-score)) - 2'),
      ('score < 0', '-sqrt(sqrt(-score))'),
      ('score < 0.5', 'sqrt(sqrt(score))'),
      ('score <= 1', '2 - sqrt(sqrt(1 - score))'),
  ], '3 - 1 / sqrt(sqrt(score))') %}
  {{ return(report.engine.whole.format(report.engine.floor.format(resolution ~ ' * ' ~ stretched))) }}
{% endmacro %}
