{# Our own `sql`, with each name in `definitions` replaced by its SQL. Users' text is safe: in `sql` it stands only inside
   literals, which are skipped, and a definition is never searched. #}
{% macro built_substituted(report, sql, definitions) %}
  {% set has_backslash_escapes = '\\' in report.engine.literal_escapes | map('first') %}
  {% set literal = "'(?:[^'\\\\]|\\\\.)*'" if has_backslash_escapes else "'[^']*'" %}
  {% set parts = [] %}
  {% for part in modules.re.split('(?s)(' ~ literal ~ '|\\w+)', sql) %}
    {% set definition = definitions.get(part, part) %}
    {% set stands_alone = part not in definitions or part == sql or modules.re.match('["`]?\\w+["`]?\\Z', definition) %}
    {% do parts.append(definition if stands_alone else '(' ~ definition ~ ')') %}
  {% endfor %}
  {{ return(parts | join) }}
{% endmacro %}


{% macro built_all_substituted(report, columns, definitions) %}
  {% set result = {} %}
  {% for name, sql in columns.items() %}
    {% do result.update({name: evalsql.built_substituted(report, sql, definitions)}) %}
  {% endfor %}
  {{ return(result) }}
{% endmacro %}
