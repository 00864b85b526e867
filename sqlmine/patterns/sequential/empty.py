"""Says why there are no patterns or rules, and what would give some."""

from sqlmine.core.relation import Relation
from sqlmine.patterns.empty import rounded
from sqlmine.patterns.sequential.events import SQL, Events
from sqlmine.patterns.sequential.options import SequenceOptions


def why_empty(events: Events, options: SequenceOptions, any_rules: Relation | None) -> str:
    """`any_rules` are the rules of any confidence and lift."""
    run, total = events.run, events.sequences
    if not total:
        return "The data holds no sequences."
    most = run.row(SQL + "commonest", lines=events.lines)["count"]
    if not most:
        return "The sequences hold no items."
    asked = f"a count of {events.least:,} (from min_support and min_count)"
    if most < events.least:
        return (
            f"No patterns at {asked}. The most frequent item is in {most:,} of {total:,} "
            f"sequences, which min_support={rounded(most / total)} or min_count={most} would reach."
        )
    for best in run.rows(SQL + "highest", rules=any_rules) if any_rules is not None else []:
        failed = [name for name in best if best[name] < getattr(options, f"min_{name}")]
        given = " and ".join(f"min_{name}={getattr(options, f'min_{name}'):g}" for name in failed)
        advice = " and ".join(f"min_{name}={rounded(best[name])}" for name in failed)
        return f"No rules at {given}. The most confident rule would pass {advice}."

    names = ("min_length", "max_length", "min_gap", "max_gap", "max_span")
    fixes = [f"loosen {name}" for name in names if name in options.model_fields_set]
    if events.least > 1:
        fixes.insert(0, f"set min_count below {events.least:,}")
    wanted = "several events" if options.rules else f"{options.min_length} or more items"
    advice = f" Try to {' or '.join(fixes)}." if fixes else ""
    return f"No pattern of {wanted} reaches {asked}.{advice}"
