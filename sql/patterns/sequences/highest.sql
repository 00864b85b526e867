{# out: confidence, lift, of the most confident rule #}
select confidence, lift from {{ rules }} order by confidence desc, lift desc limit 1
