{# A summary has one row for each key, class and score bin. A second would be counted twice in every roll-up. #}
select model, period, count(*) as copies
from {{ ref('daily_summary') }}
group by model, period, summary_label, score_bin
having count(*) > 1
