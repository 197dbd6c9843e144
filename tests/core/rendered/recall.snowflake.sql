with evalsql_input as (
    select "Y" as evalsql_label, "P" as evalsql_prediction
    from "PREDICTIONS"
),
evalsql_rows as (
    select evalsql_label as label, collate(cast(evalsql_label as varchar), '') as label_exact, evalsql_prediction as prediction,
        collate(cast(evalsql_prediction as varchar), '') as prediction_exact, 1 as copies, 1 as mass, nullif('', '') as problem
    from evalsql_input
),
evalsql_cells as (
    select label, prediction, label_exact, prediction_exact,
        sum(copies) as copies, sum(kept.mass) as mass, min(problem) as problem
    from evalsql_rows as kept
    group by label, prediction, label_exact, prediction_exact
),
evalsql_classes as (
    select *, case case cast(label as varchar) when '0' then 0 when '1' then 1 else case lower(cast(label as varchar)) when 'false' then 0 when 'true' then 1
            else try_to_double(cast(label as varchar)) end end when 1 then 1 when 0 then 0 end as actual,
        case case cast(prediction as varchar) when '0' then 0 when '1' then 1 else case lower(cast(prediction as varchar)) when 'false' then 0 when 'true' then 1
            else try_to_double(cast(prediction as varchar)) end end when 1 then 1 when 0 then 0 end as answer
    from evalsql_cells
),
evalsql_outcomes as (
    select *, case when answer is not null then mass * actual end as positives, case when answer is not null then mass * (1 - actual) end as negatives, answer as predicted,
        case when actual is null then case when is_varchar(to_variant(label)) or not (lower(cast(label as varchar)) in ('nan', '-nan'))
                then nullif(collate(cast(label as varchar), ''), '') end end as other_label,
        case when answer is null then case when is_varchar(to_variant(prediction)) or not (lower(cast(prediction as varchar)) in ('nan', '-nan'))
                then nullif(collate(cast(prediction as varchar), ''), '') end end as other_prediction
    from evalsql_classes
),
evalsql_counts as (
    select sum(copies) as all_rows, sum(case when positives is not null then copies end) as counted_rows,
        sum(positives * predicted) as tp_mass, sum(positives * (1 - predicted)) as fn_mass,
        sum(negatives * predicted) as fp_mass, sum(negatives * (1 - predicted)) as tn_mass,
        min(problem) as problem, max(other_label) as highest_other_label, max(other_prediction) as highest_other_prediction
    from evalsql_outcomes
),
evalsql_overall as (
    select *, min(problem) over () as overall_problem, max(highest_other_label) over () as overall_highest_other_label,
        max(highest_other_prediction) over () as overall_highest_other_prediction
    from evalsql_counts
),
evalsql_checked as (
    select * from (
        select *, coalesce(overall_problem, case
            when overall_highest_other_label is not null then 'label "y" holds "' || overall_highest_other_label || '", not 0, 1 or a boolean; name the positive class with positive'
            when overall_highest_other_prediction is not null then 'prediction "p" holds "' || overall_highest_other_prediction ||
                '", not 0, 1 or a boolean; name the positive class with positive, or pass scores as score'
        end) as first_problem from evalsql_overall
    ) as judged -- Invalid data fails the query here, whichever rows and columns are selected from it.
    where cast(case when first_problem is not null then 'evalsql: ' || first_problem || ' [end]' else '1' end as integer) = 1
),
evalsql_totals as (
    select *, cast(coalesce(counted_rows, 0) as double) as n, cast(coalesce(all_rows, 0) - coalesce(counted_rows, 0) as double) as n_missing,
        cast(coalesce(tp_mass, 0) as double) as tp, cast(coalesce(fp_mass, 0) as double) as fp,
        cast(coalesce(fn_mass, 0) as double) as fn, cast(coalesce(tn_mass, 0) as double) as tn
    from evalsql_checked
)
    select cast(n as bigint) as "N",
        cast(n_missing as bigint) as "N_MISSING",
        tp / nullif(tp + fn, 0) as "RECALL"
    from evalsql_totals
