{# The positive class is never guessed. Without `positive`, the classes are booleans or 0 and 1; with it, the label and the
   prediction together hold at most one other value. Returns what `confusion_counts` adds at each level to prove that.
   `classes` are columns, named after their arguments unless `titles` says how a message refers to them. #}
{% macro built_binary_class_checks(report, classes, titles={}) %}
  {% set arguments = report.arguments %}
  {% set checks = {'cell_columns': {}, 'group_columns': {}, 'facts': {}, 'problems': []} %}
  {% set earlier = {} %}
  {% for name in classes %}
    {% set title, other = titles.get(name) or evalsql.built_column_title(name, arguments[name]), 'other_' ~ name %}
    {% set is_expected = evalsql.built_class_number(report, name) ~ ' in (0, 1)' if arguments.positive is none
        else evalsql.built_class_is(report, name, arguments.positive, 'positive') %}
    {% do checks.cell_columns.update({other: evalsql.built_cases([(is_expected, 'null')], evalsql.built_class_text(report, name))}) %}
    {% for end, function in [('first', 'min'), ('last', 'max')] %}
      {% do checks.group_columns.update({end ~ '_' ~ other: function ~ '(' ~ other ~ ')'}) %}
      {% do checks.facts.update({end ~ '_of_all_' ~ name: function ~ '(' ~ end ~ '_' ~ other ~ ')'}) %}
    {% endfor %}

    {% set first, last = 'first_of_all_' ~ name, 'last_of_all_' ~ name %}
    {% if arguments.positive is none %}
      {% do checks.problems.append(evalsql.built_message(report, title,
          ' holds "{}", not 0, 1 or a boolean; ' ~ ('name the positive class with positive' if name == 'label'
              else 'name the positive class with positive, or pass scores as score'), [last])) %}
    {% else %}
      {% do checks.problems.append(evalsql.built_third_class_problem(report, title ~ ' holds', first, last)) %}
      {% for its_first, its_title in earlier.items() %}
        {% do checks.problems.append(evalsql.built_third_class_problem(report, its_title ~ ' and ' ~ title ~ ' hold', its_first, first)) %}
      {% endfor %}
    {% endif %}
    {% do earlier.update({first: title}) %}
  {% endfor %}
  {{ return(checks) }}
{% endmacro %}


{% macro built_third_class_problem(report, subject, one, another) %}
  {% set positive = evalsql.built_literal(report.arguments.positive, report.engine) %}
  {{ return(evalsql.built_cases([(evalsql.built_class_identity(one) ~ ' <> ' ~ evalsql.built_class_identity(another), evalsql.built_message(
      report, subject, ' "{}" and "{}" besides the positive "{}"; a binary task has two classes', [one, another, positive]))])) }}
{% endmacro %}
