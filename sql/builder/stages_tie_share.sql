{# On DuckDB, grouping by score is quick when scores repeat and slow when they do not; sorting the rows is the reverse. The
   query holds both plans, which give the same numbers, and a look at the first rows lets all rows into only one. #}

{# The stream takes a group's sums as differences of sums over all groups, which fractions would not survive. #}
{% macro built_can_stream(report, keys) %}
  {{ return(report.engine.ranking == 'stream' and not (keys and report.arguments.weight is not none)) }}
{% endmacro %}


{# (tied, untied): one of these steps has all of `rows`, and the other none. Scores count as tied if the first rows leave fewer
   than a million values unseen, which Chao's estimate puts at (those seen once)^2 / (2 * those seen twice). #}
{% macro built_parted_by_ties(report, rows, columns) %}
  {% set sample = evalsql.built_step(report, 'first_rows', rows, keep=columns, limit=50000) %}
  {% set repeats = evalsql.built_step(report, 'repeats', sample, group_by=columns, columns={'times': 'count(*)'}) %}
  {% set verdict = evalsql.built_step(report, 'tie_share', repeats, reuse='materialize',
      columns={'are_tied': 'coalesce(power(count_if(times = 1), 2) / 2e6 <= count_if(times = 2), true)'}) %}
  {% set parts = [] %}
  {% for plan, condition in [('tied', 'are_tied'), ('untied', 'not are_tied')] %}
    {% set gate = evalsql.built_step(report, 'if_' ~ plan, verdict, columns={'is_open': 'true'}, where=condition) %}
    {% do parts.append(evalsql.built_step(report, plan, rows ~ '\n    cross join ' ~ gate, keep=evalsql.built_columns_of(report, rows), reuse='inline')) %}
  {% endfor %}
  {{ return(parts) }}
{% endmacro %}


{# `score_steps` by whichever plan suits the scores. #}
{% macro built_steps_by_tie_share(report, rows, keys, wanted) %}
  {% set tied, untied = evalsql.built_parted_by_ties(report, rows, keys + ['score']) %}
  {% set totals = evalsql.built_step(report, 'totals', untied, group_by=keys, columns=evalsql.built_class_masses(report, 'total_')) %}
  {{ return(evalsql.built_union(report, 'either_plan', [
      evalsql.built_steps_in_window(report, tied, keys), evalsql.built_steps_in_stream(report, untied, keys, wanted, totals)])) }}
{% endmacro %}


{# (`confusion_counts`, `score_steps`) of `binary_rows`. Rows with tied scores are first merged, so the source is read once,
   and each class is decoded and each loss computed once for a distinct score. #}
{% macro built_counts_and_steps(report, rows, wanted='positive', sums={}, demanded=[]) %}
  {% set keys = report.group_keys %}
  {% if not evalsql.built_can_stream(report, keys) %}
    {{ return((evalsql.built_confusion_counts(report, rows, sums=sums, demanded=demanded),
        evalsql.built_score_steps(report, evalsql.built_scored_rows(report, rows), keys, wanted))) }}
  {% endif %}
  {% set tied, untied = evalsql.built_parted_by_ties(report, rows, report.row_keys + ['score']) %}
  {% set merged = evalsql.built_with_binary_columns(report, evalsql.built_merged_rows(report, tied)) %}
  {% set counted = dict(report, is_weighted=true, arguments=dict(report.arguments, count='copies')) %}
  {% set counts = evalsql.built_confusion_counts(counted, evalsql.built_union(report, 'merged_or_not', [merged, untied]), sums=sums, demanded=demanded) %}
  {{ return((counts, evalsql.built_union(report, 'either_plan', [
      evalsql.built_steps_in_window(counted, evalsql.built_scored_rows(counted, merged), keys),
      evalsql.built_steps_in_stream(report, evalsql.built_scored_rows(report, untied), keys, wanted, counts)]))) }}
{% endmacro %}


{# The `checked_rows` beneath `binary_rows`, with those that differ only in weight and count as one. #}
{% macro built_merged_rows(report, rows) %}
  {% set arguments = report.arguments %}
  {% set alike = ['label', 'score', 'has_numbers'] + (['prediction'] if arguments.get('prediction') is not none else [])
      + (['threshold'] if evalsql.built_threshold_column(report) is not none else []) %}
  {% set columns = {'problem': 'min(problem)', 'copies': evalsql.built_sum_copies(report), 'mass': evalsql.built_sum_mass(report)} %}
  {% do columns.update(weight=evalsql.built_sum_mass_squares(report) ~ ' / nullif(sum(mass), 0)') if arguments.weight is not none %}
  {{ return(evalsql.built_step(report, 'merged_rows', rows, group_by=report.row_keys + alike, columns=columns, reuse='materialize')) }}
{% endmacro %}
