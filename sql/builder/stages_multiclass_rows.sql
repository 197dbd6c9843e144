{# Checked rows for a multiclass task, from the arguments label, prediction, scores, classes and missing_prediction. It adds
   `listed` (see `listed_classes`) to the report. With scores, the step has besides the columns of `checked_rows`:
     score_1, score_2, ...    in the order of the listed classes
     has_scores               none of them is missing
     label_place, top_place   the place of the label, and of the first class with the highest score
     own_score                the label's
     row_lowest, row_highest, row_total #}
{% macro built_multiclass_rows(report) %}
  {% set arguments = report.arguments %}
  {% if arguments.prediction is none and arguments.scores is none %}
    {% do evalsql.built_refuse(report.name ~ ' needs prediction (a column of classes) or scores (a column for each class)') %}
  {% endif %}
  {% do report.update(listed=evalsql.built_listed_classes(report)) %}
  {% set numbers, titles = {}, {} %}
  {% for column in (report.listed.scores if arguments.scores else []) %}
    {% do numbers.update({'score_' ~ loop.index: column}) %}
    {% do titles.update({'score_' ~ loop.index: 'scores'}) %}
  {% endfor %}
  {% set rows = evalsql.built_checked_rows(report, classes={'label': arguments.label, 'prediction': arguments.prediction},
      numbers=numbers, titles=titles, may_be_missing=numbers if evalsql.built_missing_is_wrong(report) else []) %}
  {{ return(evalsql.built_with_score_summary(report, rows, numbers | list) if numbers else rows) }}
{% endmacro %}


{% macro built_with_score_summary(report, rows, scores) %}
  {% set greatest = report.engine.greatest %}
  {% set negated, own, top = [], [], [] %}
  {% for score in scores %}
    {% do negated.append('-' ~ score) %}
    {% do own.append('when ' ~ loop.index ~ ' then ' ~ score) %}
    {% do top.append('when ' ~ score ~ ' then ' ~ loop.index) %}
  {% endfor %}
  {% set places = [] %}
  {% for identity in report.listed.identities %}
    {% set key = evalsql.built_double_literal(identity, report.engine) if report.listed.by_number else evalsql.built_literal(identity, report.engine) %}
    {% do places.append('when ' ~ key ~ ' then ' ~ loop.index) %}
  {% endfor %}

  {# A join to the list would be shorter, but DuckDB takes minutes to plan one beneath a hundred columns. #}
  {% set keyed = evalsql.built_step(report, 'keyed', rows, keep=evalsql.built_columns_of(report, rows), reuse='inline',
      columns={'label_key': evalsql.built_listed_key(report, 'label')}) %}
  {% set placed = evalsql.built_step(report, 'placed_labels', keyed, keep=evalsql.built_columns_of(report, rows), reuse='inline', columns={
      'label_place': 'case label_key ' ~ places | join(' ') ~ ' end',
      'row_lowest': '-' ~ evalsql.built_in_batches(negated, greatest, ', '),
      'row_highest': evalsql.built_in_batches(scores, greatest, ', '),
      'row_total': evalsql.built_in_batches(scores)}) %}
  {{ return(evalsql.built_step(report, 'multiclass_rows', placed, keep=evalsql.built_columns_of(report, placed), reuse='inline', columns={
      'has_scores': '(row_total is not null)',
      'own_score': 'case label_place ' ~ own | join(' ') ~ ' end',
      'top_place': 'case when row_total is not null then case row_highest ' ~ top | join(' ') ~ ' end end'})) }}
{% endmacro %}


{# Many terms as one expression, nested because engines limit both a function's arguments and an expression's depth. #}
{% macro built_in_batches(terms, pattern='({0})', separator=' + ') %}
  {% set batches = [] %}
  {% for batch in terms | batch(32) %}
    {% do batches.append(pattern.format(batch | join(separator)) if batch | length > 1 else batch[0]) %}
  {% endfor %}
  {{ return(batches[0] if batches | length == 1 else evalsql.built_in_batches(batches, pattern, separator)) }}
{% endmacro %}
