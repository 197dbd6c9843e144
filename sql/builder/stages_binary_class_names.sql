{# Each macro adds up the `sums` of `confusion_counts`, taken within each stored label, to a row for each group, and names the
   two classes in positive_name and negative_name. #}

{# In the words of the labels; a class that no label has takes the prediction's word, or the other class's opposite. #}
{% macro built_named_binary_groups(report, counts, sums) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set outcome, text = evalsql.built_binary_outcome(report, 'label'), evalsql.built_class_text(report, 'label') %}
  {% set spelled = evalsql.built_step(report, 'spelled', counts, keep=evalsql.built_columns_of(report, counts), columns={'actual': outcome, 'label_text': text}) %}
  {% set groups = evalsql.built_step(report, 'binary_groups', spelled, group_by=report.group_keys, columns=dict(sums,
      positive_label='min(case when actual = 1 then label_text end)',
      negative_label='min(case when actual = 0 then label_text end)',
      negative_prediction='min(first_of_all_prediction)')) %}

  {% set positive = evalsql.built_class_list('positive', [1 if arguments.positive is none else arguments.positive]) %}
  {% set given = evalsql.built_literal(positive.names[0], engine) %}
  {% set positives, negatives = ['min(positive_label) over ()'], ['min(negative_label) over ()'] %}
  {% set is_truth = positive.identities[0] in [0, 1] %}
  {% set own, opposite = ("'1'", "'0'") if positive.identities[0] == 1 else ("'0'", "'1'") %}
  {% do positives.append(evalsql.built_truth_spelled_like(negatives[0], own)) if is_truth %}
  {% do negatives.append('min(negative_prediction) over ()') if arguments.prediction is not none and arguments.positive is not none %}
  {% do negatives.append(evalsql.built_truth_spelled_like('coalesce(' ~ positives[0] ~ ', ' ~ given ~ ')', opposite)) if is_truth %}
  {{ return(evalsql.built_step(report, 'named', groups, keep=report.group_keys + sums | list, columns={
      'positive_name': evalsql.built_first_of(positives + [given]),
      'negative_name': evalsql.built_first_of(negatives + [evalsql.built_literal('not ' ~ positive.names[0], engine)])})) }}
{% endmacro %}


{# As `classes` lists them. Any other value in the `stored` columns is an error. #}
{% macro built_listed_binary_groups(report, counts, sums, stored) %}
  {% set listed, engine = report.listed, report.engine %}
  {% set positive = evalsql.built_class_list('positive', [1 if report.arguments.positive is none else report.arguments.positive]) %}
  {% set identity = positive.identities[0] if listed.by_number else positive.names[0] %}
  {% if listed.names | length != 2 or identity not in listed.identities %}
    {% do evalsql.built_refuse('with score or positive, classes lists the positive class "' ~ positive.names[0] ~ '" and one other') %}
  {% endif %}
  {% set place, problems = listed.identities.index(identity), [] %}
  {% for name in stored %}
    {% set is_expected = [evalsql.built_class_is_missing(report, name)] %}
    {% for value in evalsql.built_as_list(report.arguments.classes) %}
      {% do is_expected.append(evalsql.built_class_is(report, name, value, 'classes')) %}
    {% endfor %}
    {% do problems.append(evalsql.built_cases([(is_expected | join(' or '), 'null')],
        evalsql.built_unlisted_problem(report, name, evalsql.built_class_text(report, name)))) %}
  {% endfor %}
  {{ return(evalsql.built_fail_on(report, evalsql.built_step(report, 'binary_groups', counts, group_by=report.group_keys, columns=dict(sums,
      problem='min(' ~ evalsql.built_first_of(problems) ~ ')',
      positive_name=evalsql.built_literal(listed.names[place], engine),
      negative_name=evalsql.built_literal(listed.names[1 - place], engine))))) }}
{% endmacro %}
