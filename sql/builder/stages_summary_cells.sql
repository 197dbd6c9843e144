{# A checked row for each group, class and score bin of `binary_rows`, in one pass. It has `actual`, score_bin and the
   columns of `confusion_counts`, whose `sums` may use score_bin. #}
{% macro built_summary_cells(report, rows, sums, demanded=[]) %}
  {% set binned = evalsql.built_step(report, 'binned', rows, keep=evalsql.built_columns_of(report, rows), reuse='inline',
      columns={'score_bin': evalsql.built_score_bin(report, 'rank_score')}) %}
  {% set counts = evalsql.built_confusion_counts(report, binned, within=['score_bin'] + evalsql.built_exactly(report, ['label']),
      sums=sums, demanded=demanded) %}
  {{ return(evalsql.built_step(report, 'summary_cells', counts, keep=evalsql.built_columns_of(report, counts),
      columns={'actual': evalsql.built_binary_outcome(report, 'label')})) }}
{% endmacro %}


{# `summary_cells` with the loss sums, which take half the time this way: no logarithm and no class for each row.
   A cell's scores stand in as two points with their mean and variance. That is exact for a square, and in a bin this
   narrow it gives ten digits of a logarithm. #}
{% macro built_cells_with_losses(report, rows) %}
  {% set offset = 'case when score between 1e-100 and 1 then score - score_bin else 0 end' %}
  {% set cells = evalsql.built_summary_cells(report, rows, evalsql.built_with_moments({'offset_sum': offset})) %}
  {% set keep, mass = evalsql.built_columns_of(report, cells), '(total_positives + total_negatives)' %}
  {% set mean = 'coalesce(offset_sum / nullif(' ~ mass ~ ', 0), 0)' %}
  {% set centred = evalsql.built_step(report, 'centred_cells', cells, keep=keep, columns={
      'mean_likelihood': report.engine.clip.format('case when actual = 1 then score_bin + ' ~ mean ~ ' else (1 - score_bin) - ' ~ mean ~ ' end', 0, 1),
      'deviation': 'sqrt(abs(coalesce(offset_moment / nullif(' ~ mass ~ ', 0), 0) - ' ~ mean ~ ' * ' ~ mean ~ '))'}) %}
  {% set above = evalsql.built_with_moments(evalsql.built_score_losses(report, '(mean_likelihood + deviation)')) %}
  {% set sums = {} %}
  {% for name, below in evalsql.built_with_moments(evalsql.built_score_losses(report, '(mean_likelihood - deviation)')).items() %}
    {% do sums.update({name: mass ~ ' / 2 * (' ~ below ~ '\n            + ' ~ above[name] ~ ')'}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'cell_losses', centred, keep=keep, columns=sums)) }}
{% endmacro %}


{# A score's bin: its distance from 0, or above a half from 1, rounded to 11 significant binary digits. Stored summaries
   depend on this, so a change needs a new version.
   Multiplying by 2^42 + 1 and taking the product away again rounds (Veltkamp's splitting). Unlike a logarithm it is cheap,
   and the same to the last bit on every engine. A score so large that the product could overflow is its own bin. #}
{% macro built_score_bin(report, score) %}
  {% set rounded = '({0} - {0} * {1} + {0} * {1})' %}
  {% set splitter, huge = evalsql.built_double_literal(2 ** 42 + 1, report.engine), evalsql.built_double_literal(2.0 ** 900, report.engine) %}
  {{ return(evalsql.built_cases([
      (score ~ ' between -' ~ huge ~ ' and 0.5e0', rounded.format(score, splitter)),
      (score ~ ' between 0.5e0 and ' ~ huge, '1 - ' ~ rounded.format('(1 - ' ~ score ~ ')', splitter)),
  ], score)) }}
{% endmacro %}


{% macro built_summary_version() %}
  {{ return(1) }}
{% endmacro %}


{# The stored columns that add up, besides n and n_missing. #}
{% macro built_summary_sums() %}
  {{ return(['tp', 'fp', 'fn', 'tn', 'log_loss_sum', 'brier_sum',
             'tp_squares', 'fp_squares', 'fn_squares', 'tn_squares', 'log_loss_moment', 'brier_moment']) }}
{% endmacro %}


{# Refuse each argument that was given among `reasons`: {argument: why not}. #}
{% macro built_refuse_arguments(report, subject, reasons) %}
  {% for argument, reason in reasons.items() if report.arguments.get(argument) is not none %}
    {% do evalsql.built_refuse(subject ~ ' takes no ' ~ argument ~ ': ' ~ reason) %}
  {% endfor %}
{% endmacro %}
