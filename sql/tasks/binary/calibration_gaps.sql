{# The inputs of `calibration_errors_catalogue`, from the arguments bins and strategy. #}

{# A missing score that counts as wrong is sure of the other class. #}
{% macro probabilities(task, outcomes) %}
    select *, {{ 'coalesce(score, 1 - actual)' if task.missing_is_wrong else 'score' }} as probability, positives + negatives as counted_mass
    from {{ outcomes }}
{% endmacro %}


{# The `confusion_counts` of each group, with the aggregates `areas`, from those of its bins. #}
{% macro counts_with_gaps(report, task, outcomes, rows, areas) %}
  {% set engine, arguments, keys = report.engine, report.arguments, report.group_keys %}
  {% if evalsql.has_quantile_bins(arguments) %}
    {% set rows = evalsql.with_running_totals(report, rows, keys, 'probability', ['counted_mass'], ['so_far', 'total'], 'bin_') %}
    {% set lightest = '1' if arguments.weight is none else 'min(case when counted_mass > 0 then weight end) ' ~ evalsql.over(engine, keys) %}
    {% set bin = evalsql.quantile_bin(engine, arguments, '(bin_counted_mass_total - bin_counted_mass_so_far)', 'bin_counted_mass_total', lightest) %}
  {% else %}
    {% set bin = evalsql.uniform_bin(engine, arguments, 'probability') %}
  {% endif %}
  {% set binned = evalsql.step(report, 'binned', evalsql.with_bin(engine, rows, bin)) %}
  {% set bins = evalsql.step(report, 'bins', evalsql.confusion_counts(task, outcomes, binned, keys + ['bin'], dict(areas,
      bin_mass='sum(counted_mass)', bin_excess='sum(counted_mass * ' ~ evalsql.within(engine, 'probability', 0, 1) ~ ' - positives)'))) %}

  {% set more = {'bin_gap_sum': 'sum(abs(bin_excess))', 'widest_bin_gap': 'max(abs(bin_excess) / nullif(bin_mass, 0))'} %}
  {% do more.update(evalsql.area_sums(evalsql.facts_again(areas))) %}
  {{ return(evalsql.step(report, 'counts', evalsql.rolled_up_counts(task, outcomes, bins, keys, more))) }}
{% endmacro %}
