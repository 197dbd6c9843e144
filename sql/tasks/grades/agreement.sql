{# A checked row for each group, with the inputs of the agreement catalogue. An item with a single rating says nothing of
   agreement, so that rating is missing. #}
{% macro agreement_measures(report, level) %}
  {% set engine, arguments, keys = report.engine, report.arguments, report.group_keys %}
  {% set item_ids, titles = evalsql.id_columns('item_id', 'item', arguments.item), {'rater_id': 'rater'} %}
  {% for name in item_ids %}
    {% do titles.update({name: 'item'}) %}
  {% endfor %}
  {% set rating = {'rating': arguments.rating} %}
  {% set reading = evalsql.plan_reading(report, ids=dict(item_ids, rater_id=arguments.rater), arguments=titles, limit='1e50',
      classes=rating if level == 'nominal' else {}, numbers={} if level == 'nominal' else rating) %}
  {% set item_keys, rating_keys = evalsql.key_columns(engine, item_ids | list), evalsql.class_columns(engine, ['rating']) if level == 'nominal' else ['rating'] %}
  {% set is_rated = evalsql.all_present(item_ids | list + ['rater_id']) ~ ' and ' ~ (evalsql.has_class(engine, 'rating') if level == 'nominal' else 'rating is not null') %}
  {% set rows = evalsql.with_columns(report, 'rated', evalsql.sliced(report, evalsql.read_rows(report, reading, stored=true)), {'is_rated': 'case when ' ~ is_rated ~ ' then 1 else 0 end'}) %}

  {% set cells = evalsql.step(report, 'cells', evalsql.rating_cells(rows, keys + item_keys + rating_keys)) %}
  {% set sized = evalsql.step(report, 'sized', evalsql.sized_items(engine, cells, keys + item_keys, level), stored=level == 'ordinal') %}
  {% set categories = evalsql.step(report, 'categories', evalsql.rating_categories(engine, sized, keys + rating_keys, level), stored=level == 'ordinal') %}
  {% set placed = evalsql.step(report, 'placed', evalsql.placed_categories(engine, categories, keys, level)) %}
  {% set groups = evalsql.step(report, 'groups', evalsql.agreement_sums(engine, placed, keys, level)) %}
  {% set stacked = [evalsql.step(report, 'panels', evalsql.rating_panels(report, rows, item_keys))] %}
  {% do stacked.append(evalsql.step(report, 'within_items', evalsql.ordinal_disagreement(engine, sized, placed, keys, item_keys))) if level == 'ordinal' %}
  {{ return(evalsql.checked(report, evalsql.step(report, 'measured', evalsql.beside_panels(engine, groups, stacked, keys)))) }}
{% endmacro %}


{% macro rating_cells(rows, keys) %}
    select{{ evalsql.leading(keys) }} count(*) as cell_rows, sum(is_rated) as ratings
    from {{ rows }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# `votes` are a cell's ratings that count. Where the cells are stored, a join finds their item's sums sooner than a window. #}
{% macro sized_items(engine, cells, keys, level) %}
    {%- set in_item = '' if engine.stores_groups else ' ' ~ evalsql.over(engine, keys) %}
    {%- set sums = [engine.double.format('sum(ratings)' ~ in_item) ~ ' as item_ratings']
        + (['sum(ratings * rating){0}\n            / nullif(sum(ratings){0}, 0) as item_mean'.format(in_item)] if level == 'interval' else []) %}
    {%- if engine.stores_groups %}
    select cells.*, item_ratings{{ ', item_mean' if sums[1:] else '' }}, case when item_ratings > 1 then {{ engine.double.format('ratings') }} end as votes
    from {{ cells }} as cells
    inner join (select{{ evalsql.leading(keys) }} {{ sums | join(', ') }} from {{ cells }} group by {{ keys | join(', ') }}) as items
        on {{ evalsql.same_keys(engine, 'cells', 'items', keys) }}
    {%- else %}
    select *, case when item_ratings > 1 then {{ engine.double.format('ratings') }} end as votes
    from (select *, {{ sums | join(',\n        ') }} from {{ cells }}) as cells
    {%- endif %}
{% endmacro %}


{# The disagreement of an item is over its ordered pairs of ratings, each counting one over the other ratings that it has. #}
{% macro rating_categories(engine, sized, keys, level) %}
    select{{ evalsql.leading(keys) }} sum(cell_rows) as all_rows, sum(votes) as category_votes,
        sum(votes / nullif(item_ratings, 0)) as category_items,
        sum(votes * (votes - 1) / nullif(item_ratings * (item_ratings - 1), 0)) as category_agreement,
        sum(votes * {{ '2 * item_ratings * ' ~ engine.square.format('(rating - item_mean)') if level == 'interval' else '(item_ratings - votes)' }}
            / nullif(item_ratings - 1, 0)) as category_disagreement
    from {{ sized }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{# `offset_of` is a category's distance from the mean rating. Ordered ones stand at their middle rank. #}
{% macro placed_categories(engine, categories, keys, level) %}
    {%- set in_group = evalsql.over(engine, keys) %}
    select *, sum(category_items) {{ in_group }} as group_items, sum(category_votes) {{ in_group }} as group_votes
        {%- if level == 'interval' %},
        rating - sum(category_votes * rating) {{ in_group }} / nullif(sum(category_votes) {{ in_group }}, 0) as offset_of
        {%- elif level == 'ordinal' %},
        sum(category_votes) {{ evalsql.over(engine, keys, 'rating asc', 'rows unbounded preceding') }}
            - category_votes / 2 - sum(category_votes) {{ in_group }} / 2 as offset_of
        {%- endif %}
    from {{ categories }}
{% endmacro %}


{% macro agreement_sums(engine, placed, keys, level) %}
    select{{ evalsql.leading(keys) }} {{ evalsql.total(engine, 'category_votes') }} as n, {{ evalsql.total(engine, 'all_rows') }} as group_rows,
        floor(coalesce(sum(category_items), 0) + 0.5e0) as rated_items, count(nullif(category_votes, 0)) as categories,
        sum(category_agreement) as agreeing_share, sum(power(category_items / nullif(group_items, 0), 2)) as chance_agreement,
        sum(category_disagreement) as plain_disagreement,
        sum(category_votes * {{ '(group_votes - category_votes)' if level == 'nominal' else '2 * group_votes * ' ~ engine.square.format('offset_of') }}) as expected_disagreement
    from {{ placed }}{{ evalsql.group_by(keys) }}
{% endmacro %}


{% macro ordinal_disagreement(engine, sized, placed, keys, item_keys) %}
    select{{ evalsql.leading(keys) }} sum(item_disagreement) as rank_disagreement
    from (
        select{{ evalsql.leading(evalsql.for_each('cells.{0} as {0}', keys)) }}
            2 * abs(sum(votes) * sum(votes * offset_of * offset_of) - power(sum(votes * offset_of), 2)) / nullif(sum(votes) - 1, 0) as item_disagreement
        from {{ sized }} as cells
        inner join {{ placed }} as placed on cells.rating = placed.rating
            {%- if keys %}
            and {{ evalsql.same_keys(engine, 'cells', 'placed', keys) }}
            {%- endif %}
        group by {{ evalsql.in_lines(evalsql.for_each('cells.{0}', keys + item_keys)) }}
    ) as rated_items{{ evalsql.group_by(keys) }}
{% endmacro %}


{# Each group's raters, and whether one has rated an item twice. #}
{% macro rating_panels(report, rows, item_keys) %}
    {%- set engine, keys = report.engine, report.group_keys %}
    {%- set rater_keys = keys + evalsql.key_columns(engine, ['rater_id']) %}
    select{{ evalsql.leading(keys) }} count(case when rater_ratings > 0 then 1 end) as rater_count, sum(rater_rows) as panel_rows,
        min(case
            when rater_problem is not null then rater_problem
            {{ evalsql.problem_when(engine, 'rater_ratings > 1', evalsql.column_title('rater', report.arguments.rater),
                ' "{}" has rated an item twice; keep one rating, or tell them apart in item', [engine.text.format('rater_id')]) }}
        end) as panel_problem
    from (
        select{{ evalsql.leading(rater_keys) }} sum(own_rows) as rater_rows, max(own_rows * is_rated) as rater_ratings, min(problem) as rater_problem
        from (
            select{{ evalsql.leading(rater_keys) }} is_rated, problem, count(*) as own_rows
            from {{ rows }}
            group by {{ evalsql.in_lines(rater_keys + item_keys + ['is_rated', 'problem']) }}
        ) as ratings
        group by {{ evalsql.in_lines(rater_keys) }}
    ) as raters{{ evalsql.group_by(keys) }}
{% endmacro %}


{% macro beside_panels(engine, groups, others, keys) %}
    select summed.*, group_rows - n as n_missing, {{ engine.double.format('rater_count') }} as rater_count,
        {{ 'rank_disagreement' if others[1:] else 'plain_disagreement' }} as observed_disagreement,
        case when coalesce(panel_rows, 0) <> group_rows then {{ evalsql.changed_source(engine) }} else panel_problem end as problem
    from {{ groups }} as summed
    {%- for other in others %}
    {%- if keys %}
    {{ engine.outer_join }} (select * from {{ other }}{{ engine.before_join.format(other) }}) as other_{{ loop.index }}
        on {{ evalsql.same_keys(engine, 'summed', 'other_' ~ loop.index, keys) }}
    {%- else %}
    cross join {{ other }}
    {%- endif %}
    {%- endfor %}
{% endmacro %}
