{# A checked step of `every_bin`, with `counts_around` each bin. The bins hold equal shares of the mass, highest scores
   first, and a tie goes whole to the bin where it begins. #}
{% macro built_gains_bins(report, rows) %}
  {% set summed = evalsql.built_ranked_bins(report, rows,
      bin=evalsql.built_bin_after(report, 'positives_above + negatives_above'), run=evalsql.built_bin_after(report, 'tp + fp')) %}
  {% set bins = evalsql.built_every_bin(report, evalsql.built_confusion_counts(report, rows), summed) %}
  {{ return(evalsql.built_counts_around(report, bins, report.group_keys, '-bin')) }}
{% endmacro %}


{# The bin of the first row that comes after this much mass. #}
{% macro built_bin_after(report, mass) %}
  {% set engine, bins = report.engine, evalsql.built_bins_argument(report) %}
  {% set bins_filled = '(' ~ mass ~ ') * ' ~ bins ~ ' / nullif(tp + fp + fn + tn, 0) + ' ~ evalsql.built_cut_noise(report) %}
  {{ return(engine.whole.format(engine.clip.format('coalesce(' ~ engine.floor.format(bins_filled) ~ ', 0) + 1', 1, bins))) }}
{% endmacro %}
