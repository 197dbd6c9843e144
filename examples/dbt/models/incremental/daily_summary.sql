{# A day is summarised when it is mature. A label that takes longer than that stays missing and is counted in n_missing,
   so a full refresh gives the same rows as the daily runs did. A day that is run again replaces its rows. #}
{% if target.type == 'spark' %}
    {{ config(materialized='incremental', incremental_strategy='insert_overwrite', file_format='parquet', partition_by='period') }}
{% else %}
    {{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='period') }}
{% endif %}

{% set last_stored = run_query('select max(period) from ' ~ this).rows[0][0] if is_incremental() else none %}
{% set first_day = var('first_day', last_stored) %}

with mature as (
    select predictions.model, predictions.scored_on, predictions.score, labels.is_malignant
    from {{ ref('breast_cancer') }} as predictions
    left join {{ ref('late_labels') }} as labels
        on labels.id = predictions.id
        and labels.confirmed_on <= {{ dbt.dateadd('day', var('maturity_days'), 'predictions.scored_on') }}
    where {{ dbt.dateadd('day', var('maturity_days'), 'predictions.scored_on') }} < date '{{ var("today") }}'
    {% if is_incremental() and first_day %}
        and predictions.scored_on >= date '{{ first_day }}'
    {% endif %}
),

summary as (
    {{ evalsql.binary_summary('mature', label='is_malignant', score='score', by='model', time='scored_on', every='day') }}
)

select * from summary
