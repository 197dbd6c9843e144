with evalsql_input as (
    select `g` as evalsql_key_1, `y` as evalsql_label, `s` as evalsql_score
    from `predictions`
),
evalsql_numbers as (
    select *, case when try_cast(evalsql_score as double) between -1.7976931348623157e308 and 1.7976931348623157e308
            then try_cast(evalsql_score as double) end as score
    from evalsql_input
),
evalsql_rows as (
    select evalsql_key_1 as key_1, evalsql_label as label,
        case when typeof(evalsql_label) like 'string collate%' then cast(evalsql_label as string) end as label_exact, score, 1 as copies,
        case when score is not null then 1 end as mass, case
            when case when score is null then lower(trim(cast(evalsql_score as string))) not in ('nan', '-nan') end
                then 'score "s" holds "' || cast(evalsql_score as string) || '", which is not a finite number'
        end as problem
    from evalsql_numbers
),
evalsql_classes as (
    select *, case case when not typeof(label) like 'string%'
            then try_cast(label as double)
            else case lower(cast(label as string)) when 'false' then 0 when 'true' then 1 else try_cast(cast(label as string) as double) end end when 1 then 1 when 0 then 0 end as actual,
        case when score >= cast(0.5e0 as double) then 1 when score < cast(0.5e0 as double) then 0 end as answer
    from evalsql_rows
),
evalsql_outcomes as (
    select *, mass * actual as positives, mass * (1 - actual) as negatives, answer as predicted, score as rank_score,
        mass * -ln(abs(1 - actual - least(greatest(score, 2.220446049250313e-16), 0.9999999999999998e0))) as log_loss_sum,
        mass * (1 - abs(1 - actual - least(greatest(score, 0), 1))) * (1 - abs(1 - actual - least(greatest(score, 0), 1))) as brier_sum,
        case when actual is null then case when typeof(label) like 'string%' or not isnan(try_cast(label as double))
                then nullif(cast(label as string), '') end end as other_label
    from evalsql_classes
),
evalsql_spans as (
    select key_1, count(*) > least(greatest(sum(count(*)) over () / 50, 5e4), 5e6) as is_large,
        min(rank_score) / 2 as rank_score_start, max(rank_score) / 2 - min(rank_score) / 2 as rank_score_width
    from evalsql_outcomes
    group by key_1
),
evalsql_ranged as (
    select /*+ broadcast(spans) */ scored.*,
        coalesce(200000 + sign(rank_score) * floor(64 * (ln(greatest(abs(rank_score), 1e-300)) + 700))
            + floor(-64 * ln(greatest(1 - rank_score, 1e-17)))
            + floor(least(greatest(rank_score / 2 - rank_score_start, 0), rank_score_width) / nullif(rank_score_width, 0) * 1024),
            0) as rank_score_range
    from evalsql_outcomes as scored
    left join (select * from evalsql_spans where is_large) as spans on scored.key_1 is not distinct from spans.key_1
),
evalsql_running_totals as (
    select *,
        cast(sum(positives) over (partition by key_1, rank_score_range order by rank_score desc) as double) as inner_positives_so_far,
        cast(sum(negatives) over (partition by key_1, rank_score_range order by rank_score desc) as double) as inner_negatives_so_far
    from evalsql_ranged
),
evalsql_steps as (
    select key_1, rank_score_range, sum(copies) as all_rows, sum(case when positives is not null then copies end) as counted_rows,
        sum(positives * predicted) as tp_mass, sum(positives * (1 - predicted)) as fn_mass,
        sum(negatives * predicted) as fp_mass, sum(negatives * (1 - predicted)) as tn_mass,
        sum(log_loss_sum) as log_loss_sum, sum(brier_sum) as brier_sum, problem as problem, other_label as highest_other_label,
        min(rank_score) as lowest_score, max(rank_score) as highest_score, sum(positives) as positives, sum(negatives) as negatives,
        max(inner_positives_so_far) as inner_positives_so_far, max(inner_negatives_so_far) as inner_negatives_so_far,
        sum(positives * inner_negatives_so_far - negatives * inner_positives_so_far) as inner_misordered_pairs,
        sum(positives * (inner_positives_so_far / nullif(inner_positives_so_far + inner_negatives_so_far, 0))) as inner_precision_sum,
        sum(positives) as inner_ranked_positives
    from evalsql_running_totals
    group by key_1, rank_score_range, case when rank_score_range > 0 and positives > 0 then rank_score end, problem, other_label
),
evalsql_range_totals as (
    select *, row_number() over (partition by key_1, rank_score_range order by rank_score_range asc) = 1 as speaks_for_range,
        sum(positives) over (partition by key_1, rank_score_range) as positives_in_range,
        sum(negatives) over (partition by key_1, rank_score_range) as negatives_in_range
    from evalsql_steps
),
evalsql_other_ranges as (
    select *,
        sum(positives_in_range) over (partition by key_1, case when not speaks_for_range then rank_score_range end order by rank_score_range desc
            rows between unbounded preceding and 1 preceding) as outer_positives_so_far,
        sum(negatives_in_range) over (partition by key_1, case when not speaks_for_range then rank_score_range end order by rank_score_range desc
            rows between unbounded preceding and 1 preceding) as outer_negatives_so_far
    from evalsql_range_totals
),
evalsql_offset_totals as (
    select *,
        inner_positives_so_far + coalesce(max(case when speaks_for_range
            then outer_positives_so_far end) over (partition by key_1, rank_score_range), 0) as positives_so_far,
        inner_negatives_so_far + coalesce(max(case when speaks_for_range
            then outer_negatives_so_far end) over (partition by key_1, rank_score_range), 0) as negatives_so_far
    from evalsql_other_ranges
),
evalsql_counts as (
    select key_1, sum(all_rows) as all_rows, sum(counted_rows) as counted_rows, sum(tp_mass) as tp_mass, sum(fn_mass) as fn_mass,
        sum(fp_mass) as fp_mass, sum(tn_mass) as tn_mass, sum(log_loss_sum) as log_loss_sum, sum(brier_sum) as brier_sum,
        min(problem) as problem, min(lowest_score) as lowest_score, max(highest_score) as highest_score,
        max(highest_other_label) as highest_other_label,
        (sum(case when rank_score_range = 0 then inner_misordered_pairs else inner_misordered_pairs + positives * (negatives_so_far - inner_negatives_so_far)
            - negatives * (positives_so_far - inner_positives_so_far) end) + cast(sum(positives) as double) * sum(negatives)) / 2 as misordered_pairs,
        sum(case when rank_score_range = 0 then inner_precision_sum else positives * (positives_so_far / nullif(positives_so_far + negatives_so_far, 0)) end) as precision_sum,
        sum(case when rank_score_range = 0 then inner_ranked_positives else positives end) as ranked_positives
    from evalsql_offset_totals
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
    where case when first_problem is not null then cast(raise_error('evalsql: ' || first_problem || ' [end]') as integer) else 1 end = 1
),
evalsql_totals as (
    select *, cast(coalesce(counted_rows, 0) as double) as n, cast(coalesce(all_rows, 0) - coalesce(counted_rows, 0) as double) as n_missing,
        case when are_probabilities then cast(coalesce(tp_mass, 0) as double) end as tp, case when are_probabilities then cast(coalesce(fp_mass, 0) as double) end as fp,
        case when are_probabilities then cast(coalesce(fn_mass, 0) as double) end as fn, case when are_probabilities then cast(coalesce(tn_mass, 0) as double) end as tn,
        cast(coalesce(tp_mass + fn_mass, 0) as double) as total_positives, cast(coalesce(fp_mass + tn_mass, 0) as double) as total_negatives,
        case when are_probabilities then cast(0.5e0 as double) end as threshold
    from (select *, coalesce(overall_lowest_score >= -1e-4 and overall_highest_score <= 1.0001e0, true) as are_probabilities from evalsql_checked) as checked
)
    select key_1 as `g`,
        cast(n as bigint) as `n`,
        cast(n_missing as bigint) as `n_missing`,
        threshold as `threshold`,
        cast(tp as bigint) as `tp`,
        cast(fp as bigint) as `fp`,
        cast(fn as bigint) as `fn`,
        cast(tn as bigint) as `tn`,
        (tp + tn) / nullif(tp + fp + fn + tn, 0) as `accuracy`,
        (fp + fn) / nullif(tp + fp + fn + tn, 0) as `error_rate`,
        tp / nullif(tp + fn, 0) as `recall`,
        fp / nullif(fp + tn, 0) as `false_positive_rate`,
        tn / nullif(fp + tn, 0) as `specificity`,
        tp / nullif(tp + fp, 0) as `precision`,
        (tp + fn) / nullif(tp + fp + fn + tn, 0) as `prevalence`,
        2 * tp / nullif(2 * tp + fp + fn, 0) as `f1`,
        ((tp / nullif(tp + fn, 0)) + (tn / nullif(fp + tn, 0))) / 2 as `balanced_accuracy`,
        (tp * tn - fp * fn) / nullif(sqrt((tp + fp) * (tp + fn)) * sqrt((tn + fp) * (tn + fn)), 0) as `mcc`,
        1 - misordered_pairs / nullif(total_positives * total_negatives, 0) as `roc_auc`,
        precision_sum / nullif(ranked_positives, 0) as `average_precision`,
        case when are_probabilities then log_loss_sum / nullif(total_positives + total_negatives, 0) end as `log_loss`,
        case when are_probabilities then brier_sum / nullif(total_positives + total_negatives, 0) end as `brier`
    from evalsql_totals
