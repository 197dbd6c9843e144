{# Each class's score held against the rest, for `multiclass_rows` with scores. #}

{# The counted rows, each once for every listed class: class_place, label_place, mass, and as in `binary_rows` actual, score
   and likelihood. An abstention that counts as wrong gives every class the worst score there could be. #}
{% macro built_class_score_rows(report, rows) %}
  {% set keep = report.row_keys + ['label_place', 'has_scores', 'mass', 'copies'] %}
  {% set long = evalsql.built_unpivoted_scores(report, evalsql.built_counted_score_rows(report, rows), keep) %}
  {% set actual = 'case when label_place = class_place then 1 else 0 end' %}
  {% set columns = {'actual': actual, 'score': 'score_1', 'likelihood': 'case when label_place = class_place then score_1 else 1 - score_1 end'} %}
  {% if evalsql.built_missing_is_wrong(report) %}
    {% set largest = evalsql.built_double_literal(1.7976931348623157e308, report.engine) %}
    {% do columns.update(
        score='case when has_scores then score_1 else (1 - 2 * ' ~ actual ~ ') * ' ~ largest ~ ' end',
        likelihood='case when has_scores then ' ~ columns.likelihood ~ ' else 0 end') %}
  {% endif %}
  {{ return(evalsql.built_sliced(report, evalsql.built_step(report, 'class_scores', long, keep=keep + ['class_place'], columns=columns, reuse='inline'))) }}
{% endmacro %}


{% macro built_counted_score_rows(report, rows) %}
  {% set needed = ['has_numbers', 'label_place is not null'] + (['mass > 0'] if report.is_weighted else []) %}
  {% if report.arguments.prediction is not none and not evalsql.built_missing_is_wrong(report) %}
    {% do needed.append('not ' ~ evalsql.built_class_is_missing(report, 'prediction')) %}
  {% endif %}
  {{ return(evalsql.built_step(report, 'counted', rows, keep=evalsql.built_columns_of(report, rows), where=needed | join(' and '), reuse='inline')) }}
{% endmacro %}


{# A row for each score, in score_1, with its class_place. #}
{% macro built_unpivoted_scores(report, rows, keep) %}
  {% set unnest = report.engine.unnest %}
  {% if not unnest %}
    {{ return(evalsql.built_narrowed_scores(report, rows, keep)) }}
  {% endif %}
  {% set places = range(1, report.listed.names | length + 1) %}
  {{ return(evalsql.built_step(report, 'unpivoted', rows, keep=keep, reuse='inline', columns={
      'class_place': unnest.format(places | join(', ')), 'score_1': unnest.format('score_' ~ places | join(', score_'))})) }}
{% endmacro %}


{# The same without arrays. Choosing among all columns at once would cost their number squared for a row, so each step
   narrows them by one digit of the place. #}
{% macro built_narrowed_scores(report, rows, keep) %}
  {% set count = report.listed.names | length %}
  {% set state = namespace(step=rows, width=count, place='1') %}
  {% for stride in [100, 10, 1] if stride < count %}
    {% set skips = range(0, state.width, stride) %}
    {% set columns = {'class_place': state.place ~ ' + skipped'} %}
    {% for column in range(1, stride + 1) %}
      {% set choices = [] %}
      {% for skip in skips if skip + column <= state.width %}
        {% do choices.append('when ' ~ skip ~ ' then score_' ~ (skip + column)) %}
      {% endfor %}
      {% do columns.update({'score_' ~ column: 'case skipped ' ~ choices | join(' ') ~ ' end'}) %}
    {% endfor %}
    {% set state.step = evalsql.built_step(report, 'narrowed', state.step ~ '\n    cross join ' ~ evalsql.built_constants(report, 'skips', 'skipped', skips),
        keep=keep, columns=columns, where=none if loop.first else columns.class_place ~ ' <= ' ~ count, reuse='inline') %}
    {% set state.width, state.place = stride, 'class_place' %}
  {% endfor %}
  {{ return(state.step) }}
{% endmacro %}


{# For each group and class_place, the inputs of `scores_catalogue` that come from ranking the `class_score_rows`. #}
{% macro built_class_areas(report, scores, columns={}) %}
  {% set keys = report.group_keys + ['class_place'] %}
  {% set areas = dict(columns) %}
  {% for name, sql in evalsql.built_score_areas().items() %}
    {% do areas.update({name: report.engine.double.format(sql)}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'class_areas', evalsql.built_score_steps(report, scores, keys), group_by=keys, columns=areas)) }}
{% endmacro %}


{# The same for the losses. #}
{% macro built_class_losses(report, scores) %}
  {% set sums = {} %}
  {% for name, loss in evalsql.built_with_moments(evalsql.built_score_losses(report)).items() %}
    {% do sums.update({name: report.engine.double.format(evalsql.built_sum_mass(report, loss))}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'class_losses', scores, group_by=report.group_keys + ['class_place'], columns=sums)) }}
{% endmacro %}


{# A row for each group with `averages`, which are aggregates over its `class_areas`. #}
{% macro built_averaged_areas(report, scores, averages) %}
  {% set areas = evalsql.built_class_areas(report, scores, {'total_positives': 'max(total_positives)', 'total_negatives': 'max(total_negatives)'}) %}
  {% set columns = {} %}
  {% for name, sql in averages.items() %}
    {% do columns.update({name: report.engine.double.format(sql)}) %}
  {% endfor %}
  {{ return(evalsql.built_step(report, 'averaged_areas', areas, group_by=report.group_keys, columns=columns)) }}
{% endmacro %}


{# Hand and Till average ROC AUC over all ordered pairs of classes. Once every class weighs the same, a class's area against
   the rest is its mean area against each of the others, so no pair is ranked by itself. #}
{% macro built_hand_till_area(report, rows, scores) %}
  {% set keys = report.group_keys + ['label_place'] %}
  {% set sizes = evalsql.built_step(report, 'label_sizes', evalsql.built_sliced(report, evalsql.built_counted_score_rows(report, rows)), group_by=keys,
      columns={'label_mass': report.engine.double.format(evalsql.built_sum_mass(report))}) %}
  {% set same_label = scores ~ '.label_place = ' ~ sizes ~ '.label_place' %}
  {% set balanced = evalsql.built_step(report, 'balanced', scores ~ evalsql.built_join_on(report, scores, sizes, report.group_keys, also=same_label),
      keep=evalsql.built_qualified(scores, evalsql.built_columns_of(report, scores)), columns={'mass': 'mass / label_mass'}, reuse='inline') %}
  {# The masses are fractions now, whether or not the user gave weights. #}
  {% set weighted = dict(report, is_weighted=true, arguments=dict(report.arguments, weight='mass')) %}
  {{ return(evalsql.built_averaged_areas(weighted, balanced, {'hand_till_area': evalsql.built_area_averages().mean_roc_auc})) }}
{% endmacro %}
