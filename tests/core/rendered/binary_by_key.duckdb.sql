with evalsql_input as materialized (
    select "g" as evalsql_key_1, "y" as evalsql_label, "s" as evalsql_score
    from "predictions"
),
evalsql_tie_share as materialized (
    select coalesce(power(count_if(times = 1), 2) / 2e6 <= count_if(times = 2), true) as are_tied
    from (select count(*) as times from (from evalsql_input limit 50000) group by evalsql_key_1, evalsql_score)
),
evalsql_tied as materialized (
    select input.*, count(*) as repeats
    from evalsql_input as input, (from evalsql_tie_share where are_tied)
    group by evalsql_key_1, evalsql_label, evalsql_score,
        case when regexp_matches(typeof(evalsql_key_1), '^(VARCHAR|ENUM)') then hash(encode(cast(evalsql_key_1 as varchar))) else 0 end,
        case when regexp_matches(typeof(evalsql_label), '^(VARCHAR|ENUM)') then hash(encode(cast(evalsql_label as varchar))) else 0 end
),
evalsql_tied_or_not as not materialized (
    select *, true as is_tied from evalsql_tied
    union all
    select input.*, 1, false from evalsql_input as input, (from evalsql_tie_share where not are_tied)
),
evalsql_numbers as not materialized (
    select *, case when (isfinite(try_cast(evalsql_score as double)) and try_cast(evalsql_score as double) between -1.7976931348623157e308 and 1.7976931348623157e308)
            then try_cast(evalsql_score as double) end as score
    from evalsql_tied_or_not
),
evalsql_rows as not materialized (
    select evalsql_key_1 as key_1,
        case when regexp_matches(typeof(evalsql_key_1), '^(VARCHAR|ENUM)') then hash(encode(cast(evalsql_key_1 as varchar))) else 0 end as key_1_exact,
        evalsql_label as label,
        case when regexp_matches(typeof(evalsql_label), '^(VARCHAR|ENUM)') then hash(encode(cast(evalsql_label as varchar))) else 0 end as label_exact,
        score, is_tied, repeats as copies, case when score is not null then repeats end as mass, case
            when case when score is null then lower(trim(cast(evalsql_score as varchar))) not in ('nan', '-nan') end
                then 'score "s" holds "' || (cast(evalsql_score as varchar) collate "C") || '", which is not a finite number'
        end as problem
    from evalsql_numbers
),
evalsql_labelled as not materialized (
    select *, case case when not regexp_matches(typeof(label), '^(VARCHAR|ENUM)')
            then case when typeof(label) like '%INT' or isfinite(try_cast(label as double)) then try_cast(label as double) end
            else case lower(cast(label as varchar)) when 'false' then 0 when 'true' then 1 else try_cast(cast(label as varchar) as double) end end when 1 then 1 when 0 then 0 end as actual
    from evalsql_rows
),
evalsql_cells as materialized (
    select key_1, key_1_exact, label, label_exact,
        case when score >= cast(0.5e0 as double) then 1 when score < cast(0.5e0 as double) then 0 else 2 end as is_flagged,
        sum(copies) as copies, sum(kept.mass) as mass,
        sum(kept.mass * -ln(abs(1 - actual - case when score < 2.220446049250313e-16 then 2.220446049250313e-16
            when score > 0.9999999999999998e0 then 0.9999999999999998e0
            else score end))) as cell_log_loss_sum,
        sum(kept.mass * (1 - abs(1 - actual - case when score < 0 then 0 when score > 1 then 1 else score end))
            * (1 - abs(1 - actual - case when score < 0 then 0 when score > 1 then 1 else score end))) as cell_brier_sum,
        min(problem) as problem, min(score) as lowest_score, max(score) as highest_score
    from evalsql_labelled as kept
    group by key_1, key_1_exact, label, label_exact,
        case when score >= cast(0.5e0 as double) then 1 when score < cast(0.5e0 as double) then 0 else 2 end,
        case when kept.mass is null then 0 else 1 end
),
evalsql_classes as not materialized (
    select *, case case when not regexp_matches(typeof(label), '^(VARCHAR|ENUM)')
            then case when typeof(label) like '%INT' or isfinite(try_cast(label as double)) then try_cast(label as double) end
            else case lower(cast(label as varchar)) when 'false' then 0 when 'true' then 1 else try_cast(cast(label as varchar) as double) end end when 1 then 1 when 0 then 0 end as actual,
        nullif(is_flagged, 2) as answer
    from evalsql_cells
),
evalsql_outcomes as not materialized (
    select *, mass * actual as positives, mass * (1 - actual) as negatives, answer as predicted,
        cell_log_loss_sum as log_loss_sum,
        cell_brier_sum as brier_sum,
        case when actual is null then case when regexp_matches(typeof(label), '^(VARCHAR|ENUM)') or
                not (typeof(label) in ('FLOAT', 'DOUBLE') and not (isfinite(try_cast(label as double)) or isinf(try_cast(label as double))))
                then nullif((cast(label as varchar) collate "C"), '') end end as other_label
    from evalsql_classes
),
evalsql_counts as materialized (
    select key_1, key_1_exact, sum(copies) as all_rows, sum(case when positives is not null then copies end) as counted_rows,
        sum(positives * predicted) as tp_mass, sum(positives * (1 - predicted)) as fn_mass,
        sum(negatives * predicted) as fp_mass, sum(negatives * (1 - predicted)) as tn_mass,
        sum(log_loss_sum) as log_loss_sum, sum(brier_sum) as brier_sum, min(problem) as problem, min(lowest_score) as lowest_score,
        max(highest_score) as highest_score, max(other_label) as highest_other_label
    from evalsql_outcomes
    group by key_1, key_1_exact
),
evalsql_overall as not materialized (
    select *, min(problem) over () as overall_problem, min(lowest_score) over () as overall_lowest_score,
        max(highest_score) over () as overall_highest_score, max(highest_other_label) over () as overall_highest_other_label
    from evalsql_counts
),
evalsql_checked as not materialized (
    select * from (
        select *, coalesce(overall_problem, case
            when overall_highest_other_label is not null then 'label "y" holds "' || overall_highest_other_label || '", not 0, 1 or a boolean; name the positive class with positive'
        end) as first_problem from evalsql_overall
    ) as judged -- Invalid data fails the query here, whichever rows and columns are selected from it.
    where case when first_problem is not null then error('evalsql: ' || first_problem || ' [end]') else 1 end = 1
),
evalsql_totals as not materialized (
    select *, cast(coalesce(counted_rows, 0) as double) as n, cast(coalesce(all_rows, 0) - coalesce(counted_rows, 0) as double) as n_missing,
        case when are_probabilities then cast(coalesce(tp_mass, 0) as double) end as tp, case when are_probabilities then cast(coalesce(fp_mass, 0) as double) end as fp,
        case when are_probabilities then cast(coalesce(fn_mass, 0) as double) end as fn, case when are_probabilities then cast(coalesce(tn_mass, 0) as double) end as tn,
        cast(coalesce(tp_mass + fn_mass, 0) as double) as total_positives, cast(coalesce(fp_mass + tn_mass, 0) as double) as total_negatives,
        case when are_probabilities then cast(0.5e0 as double) end as threshold
    from (select *, coalesce(overall_lowest_score >= -1e-4 and overall_highest_score <= 1.0001e0, true) as are_probabilities from evalsql_checked) as checked
),
evalsql_classes_2 as not materialized (
    select *, case case when not regexp_matches(typeof(label), '^(VARCHAR|ENUM)')
            then case when typeof(label) like '%INT' or isfinite(try_cast(label as double)) then try_cast(label as double) end
            else case lower(cast(label as varchar)) when 'false' then 0 when 'true' then 1 else try_cast(cast(label as varchar) as double) end end when 1 then 1 when 0 then 0 end as actual,
        case when score >= cast(0.5e0 as double) then 1 when score < cast(0.5e0 as double) then 0 end as answer
    from evalsql_rows
),
evalsql_outcomes_2 as not materialized (
    select *, mass * actual as positives, mass * (1 - actual) as negatives, answer as predicted, score as rank_score,
        case when actual is null then case when regexp_matches(typeof(label), '^(VARCHAR|ENUM)') or
                not (typeof(label) in ('FLOAT', 'DOUBLE') and not (isfinite(try_cast(label as double)) or isinf(try_cast(label as double))))
                then nullif((cast(label as varchar) collate "C"), '') end end as other_label
    from evalsql_classes_2
),
evalsql_spans as materialized (
    select *,
        cast(row_number() over () - 1 as integer) as group_number,
        count(*) over () // 65536 + 1 as bucket_size,
        cast(group_number // bucket_size as usmallint) as bucket,
        2147483648 // bucket_size as cell_count,
        cast(group_number % bucket_size * cell_count - 1073741824 as integer) as first_cell,
        lowest_score / 2 as score_start, 1 / greatest(highest_score / 2 - score_start, 1e-300) as score_scale,
        sum(total_positives) over (rows unbounded preceding) - total_positives as earlier_positives,
        sum(total_negatives) over (rows unbounded preceding) - total_negatives as earlier_negatives
    from (select unnest(one_group) from (select unnest(list(each_group)) as one_group from evalsql_totals as each_group))
),
evalsql_scored as not materialized (
    select scored.*, group_number, bucket, first_cell, cell_count, score_start, score_scale
    from evalsql_outcomes_2 as scored
    inner join evalsql_spans as spans on scored.key_1 is not distinct from spans.key_1
        and scored.key_1_exact is not distinct from spans.key_1_exact
    where positives + negatives > 0
),
evalsql_cells_2 as materialized (
    select group_number, bucket, rank_score,
        (rank_score * 0.5e0 - score_start) * score_scale as share, sqrt(sqrt(case when share < 0 then 0 when share > 1 then 1 else share end)) as height,
        (first_cell + cast((1 - height) * (cell_count - 1) as integer)) * 2 + cast(positives = 0 as integer) as sort_key
    from evalsql_scored where not is_tied
),
evalsql_placed as not materialized (
    select *, row_number() over () as place,
        lag(sort_key) over () as key_before, lead(sort_key) over () as key_after
    from (select bucket, sort_key from evalsql_cells_2 order by bucket asc, sort_key asc)
),
evalsql_placed_positives as materialized (
    select bucket, sort_key >> 1 as cell, 1 as positives,
        row_number() over () as all_positives,
        place - all_positives as all_negatives,
        (key_before >> 1 = cell or key_after >> 1 = cell) is true as shares_cell
    from evalsql_placed where sort_key & 1 = 0
),
evalsql_within_group as not materialized (
    select group_number, cell, shares_cell, positives, positives as positives_tied, 0e0 as negatives_tied,
        all_positives - earlier_positives as positives_so_far, all_negatives - earlier_negatives as negatives_so_far
    from (select *, bucket * bucket_size + (cell + 1073741824) // cell_count as group_number
        from evalsql_placed_positives, (select bucket_size, cell_count from evalsql_spans limit 1))
    inner join evalsql_spans using (group_number)
),
evalsql_shared_cells as materialized (
    select group_number, cell, min(positives_so_far - positives) as positives_above, min(negatives_so_far) as negatives_above
    from evalsql_within_group where shares_cell
    group by group_number, cell
),
evalsql_shared_steps as materialized (
    select group_number, sum(mass * (1 - (sort_key & 1))) as positives, positives as positives_tied, sum(mass * (sort_key & 1)) as negatives_tied,
        positives_above + sum(positives) over by_score as positives_so_far,
        negatives_above + sum(negatives_tied) over by_score as negatives_so_far
    from (select *, sort_key >> 1 as cell, 1e0 as mass from evalsql_cells_2)
    inner join evalsql_shared_cells using (group_number, cell)
    group by group_number, cell, rank_score, positives_above, negatives_above
    window by_score as (partition by group_number, cell order by rank_score desc rows unbounded preceding)
),
evalsql_tied_steps as materialized (
    select group_number, cast(sum(scored.positives) as double) as positives_tied, cast(sum(negatives) as double) as negatives_tied,
        positives_tied as positives, sum(positives_tied) over by_score as positives_so_far, sum(negatives_tied) over by_score as negatives_so_far
    from evalsql_scored as scored where is_tied
    group by group_number, rank_score
    window by_score as (partition by group_number order by rank_score desc rows unbounded preceding)
),
evalsql_areas as materialized (
    select group_number,
        sum(positives * (negatives_so_far - negatives_tied / 2)) as misordered_pairs,
        sum(positives * (positives_so_far / nullif(positives_so_far + negatives_so_far, 0))) as precision_sum,
        sum(positives) as ranked_positives
    from (select * from evalsql_within_group where not shares_cell
        union all by name select * from evalsql_shared_steps
        union all by name select * from evalsql_tied_steps)
    group by group_number
),
evalsql_measured as not materialized (
    select * from evalsql_spans left join evalsql_areas using (group_number)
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
    from evalsql_measured
