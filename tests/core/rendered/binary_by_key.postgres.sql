with evalsql_input as (
    select "g" as evalsql_key_1, "y" as evalsql_label, "s" as evalsql_score
    from "predictions"
),
evalsql_numbers as (
    select *, case
            when pg_typeof(evalsql_score) in ('float8', 'int4', 'float4', 'int8', 'int2', 'numeric', 'bool')
                or cast(evalsql_score as text) collate "C" ~ '^ *[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)? *$'
            then case when cast(evalsql_score as float8) between -1.7976931348623157e308::float8 and 1.7976931348623157e308::float8 then cast(evalsql_score as float8) end
        end as score
    from evalsql_input offset '0'
),
evalsql_rows as (
    select evalsql_key_1 as key_1, evalsql_label as label, cast(evalsql_label as text) collate "C" as label_exact, score, 1 as copies,
        case when score is not null then 1 end as mass, case
            when case when score is null then lower(trim(cast(evalsql_score as text) collate "C")) not in ('nan', '-nan') end
                then 'score "s" holds "' || cast(evalsql_score as text) collate "C" || '", which is not a finite number'
        end as problem
    from evalsql_numbers
),
evalsql_classes as (
    select *, case case cast(label as text) collate "C" when '0' then 0 when '1' then 1 else case lower(cast(label as text) collate "C") when 'false' then 0 when 'true' then 1
            else cast(substring(cast(label as text) collate "C" from '^ *[-+]?(?:[0-9]+[.]?[0-9]*|[.][0-9]+)(?:[eE][-+]?[0-9]+)? *$') as float8) end end when 1 then 1 when 0 then 0 end as actual,
        case when score >= 0.5e0::float8 then 1 when score < 0.5e0::float8 then 0 end as answer
    from evalsql_rows offset '0'
),
evalsql_outcomes as (
    select *, mass * actual as positives, mass * (1 - actual) as negatives, answer as predicted, score as rank_score,
        mass * -ln(abs(1 - actual - least(greatest(score, 2.220446049250313e-16::float8), 0.9999999999999998e0::float8))) as log_loss_sum,
        mass * power((1 - abs(1 - actual - least(greatest(score, 0), 1))), 2) as brier_sum,
        case when actual is null then case when pg_typeof(label) not in ('float8', 'int4', 'float4', 'int8', 'int2', 'numeric', 'bool') or
                not (lower(cast(label as text) collate "C") in ('nan', '-nan'))
                then nullif(cast(label as text) collate "C", '') end end as other_label
    from evalsql_classes offset '0'
),
evalsql_narrow as (
    select key_1, rank_score, positives, log_loss_sum, brier_sum, problem, other_label,
        1 - positives as negatives, case when rank_score >= 0.5e0::float8 then 1 when rank_score < 0.5e0::float8 then 0 end as predicted
    from evalsql_outcomes
),
evalsql_running_totals as (
    select *, sum(positives) over (partition by key_1 order by rank_score desc) as positives_so_far,
        sum(negatives) over (partition by key_1 order by rank_score desc) as negatives_so_far
    from evalsql_narrow
),
evalsql_counts as (
    select key_1, count(*) as all_rows, count(positives) as counted_rows,
        sum(positives * predicted) as tp_mass, sum(positives) - sum(positives * predicted) as fn_mass,
        sum(negatives * predicted) as fp_mass, sum(negatives) - sum(negatives * predicted) as tn_mass,
        sum(log_loss_sum) as log_loss_sum, sum(brier_sum) as brier_sum, min(problem) as problem, min(rank_score) as lowest_score,
        max(rank_score) as highest_score, max(other_label) as highest_other_label,
        (sum(positives * negatives_so_far - negatives * positives_so_far) + cast(sum(positives) as float8) * sum(negatives)) / 2 as misordered_pairs,
        sum(case when positives > 0 then cast(positives_so_far as float8) / nullif(positives_so_far + negatives_so_far, 0) end) as precision_sum,
        sum(positives) as ranked_positives
    from evalsql_running_totals
    group by key_1
),
evalsql_overall as (
    select *, min(problem) over () as overall_problem, min(lowest_score) over () as overall_lowest_score,
        max(highest_score) over () as overall_highest_score, max(highest_other_label) over () as overall_highest_other_label
    from evalsql_counts
),
evalsql_checked as (
    select * from (
        select *, coalesce(overall_problem, case
            when overall_highest_other_label is not null then 'label "y" holds "' || overall_highest_other_label || '", not 0, 1 or a boolean; name the positive class with positive'
        end) as first_problem from evalsql_overall
    ) as judged -- Invalid data fails the query here, whichever rows and columns are selected from it.
    where cast(case when first_problem is not null then 'evalsql: ' || first_problem || ' [end]' else '1' end as integer) <> 0
),
evalsql_totals as (
    select *, cast(coalesce(counted_rows, 0) as float8) as n, cast(coalesce(all_rows, 0) - coalesce(counted_rows, 0) as float8) as n_missing,
        case when are_probabilities then cast(coalesce(tp_mass, 0) as float8) end as tp, case when are_probabilities then cast(coalesce(fp_mass, 0) as float8) end as fp,
        case when are_probabilities then cast(coalesce(fn_mass, 0) as float8) end as fn, case when are_probabilities then cast(coalesce(tn_mass, 0) as float8) end as tn,
        cast(coalesce(tp_mass + fn_mass, 0) as float8) as total_positives, cast(coalesce(fp_mass + tn_mass, 0) as float8) as total_negatives,
        case when are_probabilities then 0.5e0::float8 end as threshold
    from (select *, coalesce(overall_lowest_score >= -1e-4 and overall_highest_score <= 1.0001e0, true) as are_probabilities from evalsql_checked) as checked
)
    select key_1 as "g",
        cast(n as bigint) as "n",
        cast(n_missing as bigint) as "n_missing",
        threshold as "threshold",
        cast(tp as bigint) as "tp",
        cast(fp as bigint) as "fp",
        cast(fn as bigint) as "fn",
        cast(tn as bigint) as "tn",
        (tp + tn) / nullif(tp + fp + fn + tn, 0) as "accuracy",
        (fp + fn) / nullif(tp + fp + fn + tn, 0) as "error_rate",
        tp / nullif(tp + fn, 0) as "recall",
        fp / nullif(fp + tn, 0) as "false_positive_rate",
        tn / nullif(fp + tn, 0) as "specificity",
        tp / nullif(tp + fp, 0) as "precision",
        (tp + fn) / nullif(tp + fp + fn + tn, 0) as "prevalence",
        2 * tp / nullif(2 * tp + fp + fn, 0) as "f1",
        ((tp / nullif(tp + fn, 0)) + (tn / nullif(fp + tn, 0))) / 2 as "balanced_accuracy",
        (tp * tn - fp * fn) / nullif(sqrt((tp + fp) * (tp + fn)) * sqrt((tn + fp) * (tn + fn)), 0) as "mcc",
        1 - misordered_pairs / nullif(total_positives * total_negatives, 0) as "roc_auc",
        precision_sum / nullif(ranked_positives, 0) as "average_precision",
        case when are_probabilities then log_loss_sum / nullif(total_positives + total_negatives, 0) end as "log_loss",
        case when are_probabilities then brier_sum / nullif(total_positives + total_negatives, 0) end as "brier"
    from evalsql_totals
