{# Failing the query on invalid data. What the checks need to know travels with the sums as `facts`: {name: its column in a
   single row}. A fact is the highest of its values if its name says so, and otherwise the lowest. #}

{% macro extreme_of(name) %}
  {{ return('max' if name.startswith('highest_') else 'min') }}
{% endmacro %}


{# The aggregates that carry `facts` through a step, from sums or from single rows. #}
{% macro carried(facts, from_rows=false) %}
  {% set columns = [] %}
  {% for name, column in facts.items() %}
    {% do columns.append(evalsql.extreme_of(name) ~ '(' ~ (column if from_rows else name) ~ ') as ' ~ name) %}
  {% endfor %}
  {{ return(columns) }}
{% endmacro %}


{# (the columns that carry `facts` from single rows into cells that are added up again, further keys of those cells). Spark
   sorts all rows for the lowest of some texts, so there they are keys; valid data has hardly any. #}
{% macro carried_into_cells(engine, facts) %}
  {% set texts, others = {}, {} %}
  {% for name, column in facts.items() %}
    {% do (texts if engine.sorts_for_text_aggregates and (name == 'problem' or '_other_' in name) else others).update({name: column}) %}
  {% endfor %}
  {{ return((evalsql.aliased(texts) + evalsql.carried(others, from_rows=true), texts.values() | unique | list)) }}
{% endmacro %}


{# The rows of `step`, which is already aggregated, or a failed query if anything in the whole input is wrong. Each fact X
   gives a column overall_X, and `problems` are branches of a `case` over those, which come after the rows' own problem.
   A check in a filter cannot be pruned with an unused column, and a window over all groups keeps an outer filter on a key
   from skipping the bad group. #}
{% macro checked(report, step, facts={'problem': 'problem'}, problems=[]) %}
  {% set problems = ([evalsql.no_label_problem(report)] if 'highest_pairing' in facts else []) + problems %}
  {% set overall = evalsql.step(report, 'overall', evalsql.overall_facts(step, facts)) %}
  {{ return(evalsql.step(report, 'checked', evalsql.without_problems(report.engine, overall, problems) if problems
      else evalsql.passing_rows(report.engine, overall, 'overall_problem'))) }}
{% endmacro %}


{# One checked row for all of `rows`, with the overall facts: for a result that has too many rows for one window. #}
{% macro verdict(report, rows, facts, problems=[]) %}
  {% set gathered = evalsql.step(report, 'facts', evalsql.gathered_facts(rows, facts)) %}
  {% set checked = evalsql.checked(report, gathered, evalsql.facts_again(facts), problems) %}
  {{ return(evalsql.step(report, 'verdict', evalsql.only_overall(checked, facts), stored=true)) }}
{% endmacro %}


{% macro gathered_facts(rows, facts) %}
    select {{ evalsql.in_lines(evalsql.carried(facts, from_rows=true)) }}
    from {{ rows }}
{% endmacro %}


{% macro only_overall(checked, facts) %}
    select {{ evalsql.in_lines(evalsql.for_each('overall_{0}', facts)) }}
    from {{ checked }}
{% endmacro %}


{% macro overall_facts(step, facts) %}
    {%- set columns = [] %}
    {%- set windows, clause = evalsql.shared_windows(evalsql.engine(), {'all': 'over ()'}) %}
    {%- for name, column in facts.items() %}
      {%- do columns.append(evalsql.extreme_of(name) ~ '(' ~ column ~ ') ' ~ windows.all ~ ' as overall_' ~ name) %}
    {%- endfor %}
    select *, {{ evalsql.in_lines(columns) }}
    from {{ step }}{{ clause }}
{% endmacro %}


{% macro without_problems(engine, overall, problems) %}
    select * from (
        select *, coalesce(overall_problem, case
            {%- for problem in problems %}
            {{ problem }}
            {%- endfor %}
        end) as first_problem from {{ overall }}
    ) as judged -- Invalid data fails the query here, whichever rows and columns are selected from it.
    where {{ evalsql.passes(engine, 'first_problem') }}
{% endmacro %}


{% macro passing_rows(engine, step, problem) %}
    select * from {{ step }} -- Invalid data fails the query here, whichever rows and columns are selected from it.
    where {{ evalsql.passes(engine, problem) }}
{% endmacro %}


{# A condition that is true where the text `problem` is NULL, and fails the query with that text elsewhere.
   The marks around the message let Python find it in the engine's own error. #}
{% macro passes(engine, problem) %}
  {{ return(engine.fail.format(problem ~ ' is not null', evalsql.message(engine, 'evalsql: ', '{} [end]', [problem]))) }}
{% endmacro %}


{# One of the `problems` of `checked`. #}
{% macro problem_when(engine, condition, title, wording, values=[]) -%}
            {%- set message = evalsql.message(engine, title, wording, values) -%}
            when {{ condition }}{{ '\n                ' if (condition ~ message.split('\n')[0]) | length > 160 else ' ' }}then {{ message }}
{%- endmacro %}


{# The problem of a step that reads the source a second time, where the engine could not store it. #}
{% macro changed_source(engine) %}
  {{ return(evalsql.literal(engine, 'the source gave other rows when it was read again; store it in a table first')) }}
{% endmacro %}


{# `step`, or a failed query if `size` is not the same in all of its rows with the same `keys`: they come from different readings. #}
{% macro of_one_reading(report, step, size, keys=[]) %}
  {% set window = evalsql.over(report.engine, keys) %}
  {% set sized = evalsql.with_columns(report, 'readings', step, {'fewest_read': 'min(' ~ size ~ ') ' ~ window, 'most_read': 'max(' ~ size ~ ') ' ~ window}) %}
  {% set judged = evalsql.with_columns(report, 'reading_problem', sized,
      {'reading_problem': 'case when fewest_read < most_read then ' ~ evalsql.changed_source(report.engine) ~ ' end'}) %}
  {{ return(evalsql.step(report, 'one_reading', evalsql.passing_rows(report.engine, judged, 'reading_problem'))) }}
{% endmacro %}


{# `facts` for a step that has each under its own name. #}
{% macro facts_again(facts) %}
  {% set again = {} %}
  {% for name in facts %}
    {% do again.update({name: name}) %}
  {% endfor %}
  {{ return(again) }}
{% endmacro %}
