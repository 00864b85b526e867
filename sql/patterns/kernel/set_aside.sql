{# Which long baskets stay out of the pair count: those longer than `longest`, whose total weight
   stays under the threshold, so that every frequent pair is still seen in the others.
   out: grp, longest, weight #}
with lengths as (
    select node as grp, {{ d.size("slots") }} as length, sum(weight) as weight
    from {{ baskets }}
    where {{ d.size("slots") }} > {{ long }}
    group by node, {{ d.size("slots") }}
),
running as (
    select s.*, sum(s.weight) over (partition by s.grp order by s.length desc) < l.min_count as aside
    from lengths as s
    join {{ limits }} as l on l.grp = s.grp
)
select grp, coalesce(max(case when not aside then length end), {{ long }}) as longest,
    cast(coalesce(sum(case when aside then weight end), 0) as bigint) as weight
from running
group by grp
