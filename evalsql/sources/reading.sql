{# How DuckDB reads a text file. Its own type detection looks at a sample, turns yes and no into booleans and guesses
   between day and month. So every field is read as text, and gets its type from all of the column's values. #}

{# A row with nothing in it is no row, and neither is the header again, as in files joined end to end. #}
{% macro is_row(fields, header, first_characters) -%}
{% set names = header | map("trim") | map("lower") | list %}
{% set named = names | select | list %}
{% set last = fields[names.index(named[-1])] %}
{% set words = "[lower(trim(each, ' \"' || chr(65279))) for each in [" ~ fields | join(", ") ~ "]]" %}
case
{# Most rows are told by one character, with which no name starts. #}
            when ascii({{ last }}) not in ({{ first_characters | listed }}) then true
            when concat({{ fields | join(", ") }}) = '' then false
{% if named | length > 1 %}
            when lower(trim({{ last }})) not in ({{ named | listed }}) then true
            when {{ words }} = {{ names | constant }} then false
            when list_has_all({{ words }}, {{ named | constant }}) then error('the header stands again, in another order')
{% endif %}
            else true
        end
{%- endmacro %}


{# Trimming is slow, and most values need none. #}
{% macro trimmed(text) -%}
case when ascii({{ text }}) in (9, 32, 160) or suffix({{ text }}, ' ') or suffix({{ text }}, chr(9)) or suffix({{ text }}, chr(160))
            then trim({{ text }}, ' ' || chr(9) || chr(160)) else {{ text }} end
{%- endmacro %}


{% macro cleaned(text, missing, is_padded) -%}
{% set text = trimmed(text) if is_padded else text %}
case when {{ text }} not in ({{ missing | listed }}) then {{ text }} end
{%- endmacro %}


{# NULL for a row on one line. Otherwise, whether each of its lines would be a whole row if quotes were only text. #}
{% macro lines_are_rows(fields, delimiter) -%}
case when {% for field in fields %}contains({{ field }}, chr(10)) or contains({{ field }}, chr(13)){{ " or " if not loop.last }}{% endfor %} then list_bool_and([
    len(split(line, {{ delimiter | literal }})) = {{ fields | length }}
    for line in regexp_split_to_array(concat_ws({{ delimiter | literal }}, {{ fields | join(", ") }}), '[\r\n]+')
]) end
{%- endmacro %}


{# The columns' texts, of all the files. #}
{% macro texts(parts, columns, checked=false) -%}
{% for part in parts %}
        select
{% for column in columns %}
            {{ part.text_of(column) }} as {{ column.stored }}{{ "," if checked or not loop.last }}
{% else %}
            1{{ "," if checked }}
{% endfor %}
{% if checked %}
            {{ part.lines_are_rows }} as lines_are_rows
{% endif %}
        from {{ part.stored if checked and part.stored else part.reader }}
{% if not loop.last %}
        union all
{% endif %}
{% endfor %}
{%- endmacro %}


{# Millions of scores are far quicker to keep as doubles. Only a doubtful one keeps its text; the others leave a
   sample of their decimal mark, or for a point, which is the commonest, nothing. #}
{% macro stored(parts, columns) -%}
with texts as (
{{ texts(parts, columns, checked=true) }}
),
parsed as (
    select
{% for column in columns if column.is_measure %}
        case
            when contains({{ column.stored }}, ',') then try_cast(replace({{ column.stored }}, ',', '.') as double)
            else try_cast({{ column.stored }} as double)
        end as parsed_{{ column.place }},
{% endfor %}
        *
    from texts
),
judged as (
    select
{% for column in columns if column.is_measure %}
        case
{% if column.source.missing %}
            when {{ trimmed(column.stored) }} in ({{ column.missing | listed }}) then null
{% endif %}
            when abs(parsed_{{ column.place }}) < 1 then parsed_{{ column.place }}
            when not regexp_matches({{ column.stored }}, '[.,]\d{3}\s*$') then parsed_{{ column.place }}
        end as {{ column.number }},
{% endfor %}
        *
    from parsed
)
select
{% for column in columns %}
{% if column.is_measure %}
    {{ column.number }},
    case
        when {{ column.number }} is null then {{ column.stored }}
        when {{ column.number }} = floor({{ column.number }}) then '0'
        when contains({{ column.stored }}, ',') then '0,5'
    end as {{ column.stored }},
{% else %}
    {{ column.stored }},
{% endif %}
{% endfor %}
    lines_are_rows
from judged
{%- endmacro %}


{# An example of each shape in each column. #}
{% macro survey(columns, shapes) -%}
with stored as (
{% for column in columns %}
    select {{ loop.index0 }} as place, {{ column.is_verbatim }} as is_verbatim, stored
    from (
{% if column.roles | list == ["expression"] and not column.source.missing %}
{# One sample stands for millions of fractions. #}
        select distinct
            case when regexp_full_match({{ column.stored }}, '-?(0|[1-9]\d*)\.\d{4,}') then '0.5' else {{ column.stored }} end as stored
{% else %}
        select distinct {{ column.stored }} as stored
{% endif %}
        from {{ column.table }}
{% if column.is_measure %}
        union all
        (select '0.5' from {{ column.table }} where {{ column.stored }} is null and {{ column.number }} is not null limit 1)
{% endif %}
    )
    {{ "union all" if not loop.last }}
{% endfor %}
),
texts as (
    select
        *,
        case when is_verbatim then stored else {{ trimmed("stored") }} end as text
    from stored
    where stored is not null
)
select
    place,
    case
        when text in ({{ ([''] + columns[0].missing) | listed }}) and not (is_verbatim and text = '') then null
{% for shape, pattern in shapes.items() %}
        when regexp_full_match(text, {{ pattern | literal }}) then '{{ shape }}'
{% endfor %}
        else 'word'
    end as shape,
    min(text),
    bool_or(text <> stored),
    bool_or(contains(text, ',')),
    bool_or(stored not in ('0', '0.5', '0,5'))
from texts
group by place, shape
order by shape asc
{%- endmacro %}


{% macro typed(columns, values, rows) -%}
    select
{% for column in columns %}
        {{ values[loop.index0] }} as {{ column.name | quoted }}{{ "," if not loop.last }}
{% else %}
        1
{% endfor %}
    from {{ rows }}
{%- endmacro %}


{# The Parquet files that store one of these columns as other than text. Together, 1.0 and '1' would be two texts. #}
{% macro not_text(metadata, names) -%}
select path_in_schema, file_name
from {{ metadata }}
where lower(path_in_schema) in ({{ names | listed }})
    and type <> 'BYTE_ARRAY'
    and coalesce(stats_null_count, 0) < num_values
{%- endmacro %}
