"""Items that the data does not spell out: ranges of bins, and absences."""

from dataclasses import replace

import pyarrow as pa

from sqlmine.core.columns import Name
from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.lines import Lines


def with_ranges(lines: Lines) -> Lines:
    """Adds each range to the baskets of its bins. Overlapping ones never share an itemset."""
    run, coding = lines.run, lines.coding
    if not coding or not coding.ranges:
        return lines
    rows = [
        {"attribute": i, "item": f"{run.data.column(name).name}={label}", "low": low, "high": high}
        for i, name in enumerate(coding.ranges)
        for (low, high), label in coding.spans(name).items()
    ]
    spans = run.materialize(run.upload(pa.Table.from_pylist(rows)), "ranges")
    covers = run.store("patterns/attributes/covers", spans=spans)
    return replace(
        lines,
        relation=run.query("patterns/attributes/with_ranges", covers=covers, **lines.parameters),
        nested=run.query("patterns/attributes/related_ranges", spans=spans, nested=True),
    ).with_conflicts(run.store("patterns/attributes/related_ranges", spans=spans, nested=False))


def telling(lines: Lines, results: Relation, dictionary: Relation, sides: list[str]) -> Relation:
    """The itemsets or rules that no other outdoes with a wider or narrower range."""
    return lines.run.store(
        "patterns/attributes/telling",
        results=lines.run.materialize(results, "results") if results.rows is None else results,
        nested=lines.nested,
        dictionary=dictionary,
        sides=[Name(side) for side in sides],
    )


def with_absences(lines: Lines) -> Lines:
    """Adds the item "not X" to each basket that lacks X."""
    run, coding = lines.run, lines.coding
    if not coding or not coding.absent:
        return lines
    if not lines.keyed:
        lines = replace(lines, relation=run.materialize(lines.relation, "lines"), keyed=True)
    listed = lines.named_items("absent", coding.absent)
    for row in run.rows("patterns/attributes/unseen_items", listed=listed, lines=lines.relation):
        run.note(f"No basket holds {row['given']!r}, so every basket has its absence.")
    absences = run.store(
        "patterns/attributes/absences", listed=listed, type=lines.item_type, **lines.parameters
    )
    return joined(lines, absences, "the absence of another")


def joined(lines: Lines, further: Relation, what: str) -> Lines:
    """With further lines of the same baskets, whose items are text. All items become text."""
    run = lines.run
    own = run.query("patterns/attributes/as_text", type=lines.item_type, **lines.parameters)
    if lines.item_type.kind == "text":
        for row in run.rows("patterns/attributes/shared_item", one=further, other=own):
            raise InputError(f"The item {row['item']!r} would also stand for {what}. Rename it.")
    return replace(lines, relation=run.union([own, further]))
