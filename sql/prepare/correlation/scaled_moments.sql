{# Moments of each pair on a scale from 0 to 1, where nothing cancels, overflows or underflows.
   in: paired (pair, x, y)   out: pair, n, the bounds, means and variances of x and y, covariance #}
{% from "prepare/correlation/macros.sql" import scaled %}
with bounds as (
    select pair, min(x) as x_low, max(x) as x_high, min(y) as y_low, max(y) as y_high
    from {{ paired }}
    group by pair
),
scaled as (
    select bounds.*, {{ scaled("x", "x_low", "x_high") }} as u, {{ scaled("y", "y_low", "y_high") }} as v
    from {{ paired }} as paired join bounds on paired.pair = bounds.pair
)
select
    pair, count(*) as n, covar_pop(u, v) as covariance,
    min(x_low) as x_low, min(x_high) as x_high, avg(u) as x_mean, var_pop(u) as x_variance,
    min(y_low) as y_low, min(y_high) as y_high, avg(v) as y_mean, var_pop(v) as y_variance
from scaled
group by pair
