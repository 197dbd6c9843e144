{# The rows on which two models are compared, from a wide or a long table. Besides the group keys, mass, weight, copies and
   problem, the sliced step has
     is_paired            neither model, and nothing else, is missing
     truth                the label: 1 or 0, a class's identity, or a number, by `task`
     ROLE_answer          the prediction, in the same form, for the roles baseline and candidate
     ROLE_score
     other_NAME           what `binary_class_checks` needs
   Returns {step, checks}, where checks are as from `binary_class_checks`. #}
{% macro built_paired_rows(report, task) %}
  {% set arguments = report.arguments %}
  {% set is_long = arguments.model is not none %}
  {% set given = evalsql.built_model_columns(report, task, is_long) %}
  {% set titles = {'label': 'label'} %}
  {% set outputs = {'prediction': {}, 'score': {}, 'threshold': {}} %}
  {% for (role, argument), column in given.items() if argument != 'threshold' or column is not number %}
    {% set name = argument if is_long and argument != 'threshold' else role ~ '_' ~ argument %}
    {% do outputs[argument].update({name: column}) %}
    {% do titles.update({name: argument}) %}
  {% endfor %}
  {% set answers = dict(outputs.prediction, label=arguments.label) %}
  {% set classes = {} if task == 'regression' else answers %}
  {% set rows = evalsql.built_checked_rows(report, titles=titles, classes=dict(classes, model=arguments.model), identifiers={'row_id': arguments.id},
      numbers=dict(answers if task == 'regression' else {}, **dict(outputs.score, **outputs.threshold)),
      limit='1e50' if task == 'regression' else none) %}

  {% set checks = {'cell_columns': {}, 'group_columns': {}, 'facts': {}, 'problems': []} %}
  {% if task == 'binary' %}
    {% set column_titles = {} %}
    {% for name, column in classes.items() %}
      {% do column_titles.update({name: evalsql.built_column_title(titles[name], column)}) %}
    {% endfor %}
    {% set checks = evalsql.built_binary_class_checks(report, classes | reverse | list, column_titles) %}
  {% endif %}

  {% set columns = dict(checks.cell_columns, truth=evalsql.built_answer_sql(report, task, 'label')) %}
  {% for role in ['baseline', 'candidate'] %}
    {% set prefix = '' if is_long else role ~ '_' %}
    {% set threshold = given.get((role, 'threshold')) %}
    {% set threshold = evalsql.built_threshold_sql(report, threshold) if threshold is none or threshold is number else role ~ '_threshold' %}
    {% do columns.update({role ~ '_answer': evalsql.built_answer_sql(report, task, prefix ~ 'prediction') if outputs.prediction
        else 'case when {0}score >= {1} then 1 when {0}score < {1} then 0 end'.format(prefix, threshold)}) %}
    {% do columns.update({role ~ '_score': prefix ~ 'score'}) if outputs.score %}
    {% do columns.update({'is_' ~ role: '(' ~ evalsql.built_class_is(report, 'model', arguments[role], role) ~ ')'}) if is_long %}
  {% endfor %}
  {# Sliced before they are paired, since an id's two rows may differ in a key that only another slice uses. #}
  {% set answered = evalsql.built_sliced(report,
      evalsql.built_step(report, 'answers', rows, keep=evalsql.built_columns_of(report, rows), columns=columns, reuse='inline')) %}
  {% set pairs = evalsql.built_paired_by_id(report, answered, checks) if is_long else answered %}
  {{ return({'checks': checks, 'step': evalsql.built_step(report, 'pairs', pairs, keep=evalsql.built_columns_of(report, pairs), reuse='inline', columns={
      'is_paired': '(has_numbers and truth is not null and baseline_answer is not null and candidate_answer is not null)'})}) }}
{% endmacro %}


{# {(role, argument): column or number} for prediction, score and threshold, as far as they were given. #}
{% macro built_model_columns(report, task, is_long) %}
  {% set arguments = report.arguments %}
  {% set for_long_table = ['model', 'id', 'baseline', 'candidate'] %}
  {% for argument in for_long_table if (arguments[argument] is none) == is_long %}
    {% do evalsql.built_refuse('a long table needs all of ' ~ for_long_table | join(', ') ~ '; a wide one takes none of them') %}
  {% endfor %}
  {% for argument in ['score', 'threshold', 'positive'] if task != 'binary' and arguments[argument] is not none %}
    {% do evalsql.built_refuse(argument ~ ' is for the binary task; ' ~ task ~ ' compares prediction') %}
  {% endfor %}
  {% if is_long and arguments.baseline == arguments.candidate %}
    {% do evalsql.built_refuse('baseline and candidate are the same model') %}
  {% elif arguments.prediction is none and arguments.score is none %}
    {% do evalsql.built_refuse('compare_models needs prediction or score') %}
  {% elif arguments.prediction is not none and arguments.threshold is not none %}
    {% do evalsql.built_refuse('prediction and threshold each decide the counts; give one of them') %}
  {% endif %}

  {% set given = {} %}
  {% for argument in ['prediction', 'score', 'threshold'] if arguments[argument] is not none %}
    {% set values = evalsql.built_as_list(arguments[argument]) %}
    {% if values | length not in ([1, 2] if argument == 'threshold' else [1] if is_long else [2]) %}
      {% do evalsql.built_refuse(argument ~ (' takes one column in a long table' if is_long and argument != 'threshold'
          else ' takes a pair, the baseline first; for a long table, pass model, id, baseline and candidate')) %}
    {% endif %}
    {% do given.update({('baseline', argument): values[0], ('candidate', argument): values[-1]}) %}
  {% endfor %}
  {{ return(given) }}
{% endmacro %}


{% macro built_answer_sql(report, task, column) %}
  {% if task == 'multiclass' %}
    {{ return(evalsql.built_class_identity(evalsql.built_class_text(report, column))) }}
  {% endif %}
  {{ return(evalsql.built_binary_outcome(report, column) if task == 'binary' else column) }}
{% endmacro %}


{# A long table's two rows for each id as one. Other models' rows count for nothing. Adds its own facts to `checks`. #}
{% macro built_paired_by_id(report, answers, checks) %}
  {% set arguments, engine = report.arguments, report.engine %}
  {% set compared = 'case when is_baseline or is_candidate then {} end' %}
  {% set columns = {'is_complete': 'min(' ~ compared.format('case when has_numbers and truth is not null then 1 else 0 end') ~ ')'} %}
  {% set present = evalsql.built_columns_of(report, answers) %}
  {% for name in ['truth', 'problem', 'mass', 'copies', 'weight'] + checks.cell_columns | list if name in present %}
    {% do columns.update({name: 'min(' ~ compared.format(name) ~ ')', 'last_' ~ name: 'max(' ~ compared.format(name) ~ ')'}) %}
  {% endfor %}
  {% for role in ['baseline', 'candidate'] %}
    {% for name in [role ~ '_answer', role ~ '_score'] if name in present %}
      {% do columns.update({name: 'min(case when is_' ~ role ~ ' then ' ~ name ~ ' end)'}) %}
    {% endfor %}
    {% do columns.update({role ~ '_rows': 'count(case when is_' ~ role ~ ' then 1 end)'}) %}
    {% do checks.group_columns.update({role ~ '_rows': 'sum(' ~ role ~ '_rows)'}) %}
    {% do checks.facts.update({'all_' ~ role ~ '_rows': 'sum(' ~ role ~ '_rows)'}) %}
    {% do checks.problems.append('case when all_' ~ role ~ '_rows = 0 then ' ~ evalsql.built_literal(evalsql.built_column_title('model', arguments.model)
        ~ ' has no row for the ' ~ role ~ ' "' ~ arguments[role] ~ '"', engine) ~ ' end') %}
  {% endfor %}
  {% do columns.update(all_copies='sum(' ~ compared.format('copies') ~ ')') %}
  {% set grouped = evalsql.built_step(report, 'by_id', answers, group_by=report.group_keys + evalsql.built_exactly(report, ['row_id']), columns=columns) %}

  {# Each model's rows may spell the other class differently, which the group's first and last must show. #}
  {% for name in checks.cell_columns %}
    {% do checks.group_columns.update({'last_' ~ name: 'max(last_' ~ name ~ ')'}) %}
  {% endfor %}
  {% set id, title = engine.text.format('row_id'), evalsql.built_column_title('id', arguments.id) %}
  {{ return(evalsql.built_step(report, 'paired_ids', grouped, keep=evalsql.built_columns_of(report, grouped), reuse='materialize', columns={
      'has_numbers': '(is_complete = 1 and row_id is not null)',
      'copies': 'coalesce(case when row_id is null then all_copies else copies end, 0)',
      'problem': 'coalesce(problem, ' ~ evalsql.built_cases([
          ('baseline_rows > 1 or candidate_rows > 1', evalsql.built_message(report, title, ' holds "{}" twice for one model', [id])),
          ('truth <> last_truth', evalsql.built_message(report, title, ' "{}" has another label for each model', [id])),
          ('mass <> last_mass', evalsql.built_message(report, title, ' "{}" has another weight or count for each model', [id])),
      ]) ~ ')'})) }}
{% endmacro %}
