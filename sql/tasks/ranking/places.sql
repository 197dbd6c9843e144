{# `items` with what the place of each holds on average over all orders of the items that tie with it:
     place, middle_place  from 1; the second is the middle of the items with its score
     expected_gain
     hit                  the chance that it holds a relevant item
     hits_before          the relevant items above its tie
     tied_hits            if it holds one, how many others are earlier in its tie
     first_hit            the chance that it holds its tie's first relevant item
     found                the chance that it or an earlier place of its tie holds one
   They are NULL for an item that was not retrieved. Each item also has its own gain and is_relevant, its ideal_place in the
   best order, and query_relevant: its query's relevant items, retrieved or not. #}
{% macro expected_places(report, task, items, needs_ideal, only_needed=false) %}
  {% set graded = evalsql.step(report, 'gains', evalsql.item_gains(report, task, items)) %}
  {% set placed = evalsql.step(report, 'placed', evalsql.placed_items(report.engine, task, graded, only_needed)) %}
  {% set ties = evalsql.step(report, 'ties', evalsql.tie_totals(report.engine, task, placed, needs_ideal, only_needed)) %}
  {% if task.breaks_ties %}
    {{ return(evalsql.step(report, 'expected', evalsql.certain_contents(report.engine, ties))) }}
  {% endif %}
  {{ return(evalsql.step(report, 'expected', evalsql.expected_contents(evalsql.step(report, 'draws', evalsql.tie_draws(report.engine, task, ties))))) }}
{% endmacro %}


{# An item that was not retrieved comes after all others. #}
{% macro item_gains(report, task, items) %}
    {%- set engine = report.engine %}
    {%- set least = evalsql.number_argument('min_relevance', report.arguments.min_relevance, default=1, above=0) %}
    select *,
        case when grade > 0 then {{ 'power(2, grade) - 1' if task.is_exponential else 'grade' }} else 0 end as gain,
        case when grade >= {{ evalsql.double_literal(engine, least) }} then 1 else 0 end as is_relevant,
        case when score is null then 1 else 0 end as is_unplaced, 0 - score as depth
        {%- if task.breaks_ties %},
        {{ evalsql.class_name(engine, 'item') }} as item_order
        {%- endif %}
    from {{ items }}{{ engine.fence }}
{% endmacro %}


{% macro placed_items(engine, task, graded, finds_ties) %}
    {%- set by_score = evalsql.over(engine, task.query_keys, 'is_unplaced asc, depth asc') %}
    {%- set in_order = evalsql.over(engine, task.query_keys, 'is_unplaced asc, depth asc, item_order desc') if task.breaks_ties else by_score %}
    select *,
        {{ engine.double.format('row_number() ' ~ in_order) }} as place,
        rank() {{ by_score }} as tie_start
        {%- if finds_ties %},
        lead(depth) {{ in_order }} = depth as ties_next
        {%- endif %}
    from {{ graded }}
{% endmacro %}


{# Most items gain nothing and tie with none, so where the totals are counted apart they are needed no more. #}
{% macro tie_totals(engine, task, placed, needs_ideal, only_needed) %}
    {%- set keys = task.query_keys %}
    {%- set in_tie = evalsql.over(engine, keys + ['is_unplaced', 'depth']) %}
    select *, place - tie_start + 1 as place_in_tie,
        {{ engine.double.format('count(*) ' ~ in_tie) }} as tie_size,
        {%- if not task.breaks_ties %}
        sum(is_relevant) {{ in_tie }} as tie_relevant,
        sum(gain) {{ in_tie }} as tie_gain,
        {%- endif %}
        sum(is_relevant) {{ evalsql.over(engine, keys, 'is_unplaced asc, depth asc, place asc', 'rows unbounded preceding') }} as relevant_so_far,
        {%- if needs_ideal %}
        {{ engine.double.format('row_number() ' ~ evalsql.over(engine, keys, 'gain desc')) }} as ideal_place,
        {%- endif %}
        sum(is_relevant) {{ evalsql.over(engine, keys) }} as query_relevant
    from {{ placed }}
    {%- if only_needed %}
    where gain > 0 or is_relevant = 1 or tie_start < place or ties_next
    {%- endif %}
{% endmacro %}


{% macro certain_contents(engine, ties) %}
    select *, tie_start + (tie_size - 1) / 2 as middle_place, relevant_so_far - is_relevant as hits_before, 0 as tied_hits
        {%- for name, column in [('expected_gain', 'gain'), ('hit', 'is_relevant'), ('first_hit', 'is_relevant'), ('found', 'is_relevant')] %},
        case when is_unplaced = 0 then {{ engine.double.format(column) }} end as {{ name }}
        {%- endfor %}
    from {{ ties }}
{% endmacro %}


{# A tie's places are drawn from its items without replacement. The hazard is the chance that this place holds a relevant
   item if no earlier one of the tie does, and log_none_yet the logarithm of the chance of that. #}
{% macro tie_draws(engine, task, ties) %}
    {%- set tie, hazard = task.query_keys + ['is_unplaced', 'depth'], 'tie_relevant / nullif(tie_size - place_in_tie + 1, 0)' %}
    select *, {{ hazard }} as hazard,
        coalesce(sum(ln(case when {{ hazard }} < 1 then 1 - {{ hazard }} end))
            {{ evalsql.over(engine, tie, 'place asc', evalsql.earlier_rows()) }}, 0) as log_none_yet,
        min(relevant_so_far - is_relevant) {{ evalsql.over(engine, tie, 'place asc', 'rows unbounded preceding') }} as hits_before
    from {{ ties }}
{% endmacro %}


{% macro expected_contents(draws) %}
    select *, tie_start + (tie_size - 1) / 2 as middle_place,
        case when is_unplaced = 0 then tie_gain / tie_size end as expected_gain,
        case when is_unplaced = 0 then tie_relevant / tie_size end as hit,
        coalesce((place_in_tie - 1) * (tie_relevant - 1) / nullif(tie_size - 1, 0), 0) as tied_hits,
        case when is_unplaced = 0 then hazard * none_yet end as first_hit,
        case when is_unplaced = 0 then 1 - (1 - hazard) * none_yet end as found
    from (
        select *, coalesce(exp(case when hazard <= 1 and log_none_yet > -200 then log_none_yet end), 0) as none_yet
        from {{ draws }}
    ) as draws
{% endmacro %}
