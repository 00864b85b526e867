"""`sqlmine.recommend`"""

from itertools import count

from sqlmine.core.columns import HIDDEN, Name, SortKey, refuse_repeats
from sqlmine.core.operation import Run, operation
from sqlmine.core.options import option
from sqlmine.core.relation import Relation
from sqlmine.core.table import MAX_LIMIT, Table
from sqlmine.patterns.applying import ApplyingOptions, lines_and_rules, note_unseen
from sqlmine.patterns.given_rules import column_named
from sqlmine.patterns.layout import with_labels

COLUMNS = ["item", "confidence", "lift", "antecedent"]
ORDER = [SortKey("confidence", descending=True), SortKey("lift", descending=True), SortKey("item")]


class RecommendOptions(ApplyingOptions):
    per_basket: int = option(5, "The most items to give each basket.", ge=1, le=MAX_LIMIT)


@operation
def recommend(run: Run, options: RecommendOptions) -> Table:
    """Give each basket the best items that it lacks, from the rules whose antecedent it holds.

    Gives the basket columns (or row, its row number), item, and the confidence, lift and
    antecedent of the item's best rule. A basket's items come by confidence, lift, then item.

    Examples:
        sqlmine rules shop.duckdb --table sales --basket invoice --item product -o found.csv
        sqlmine recommend shop.duckdb --table sales --basket invoice --item product \
--rules found.csv --per-basket 3
    """
    keyless = not options.basket
    if keyless:
        options = _with_row_numbers(run, options)
    lines, given = lines_and_rules(run, options, with_confidence=True)
    basket = [Name("row")] if keyless else run.columns(options.basket)
    keys = [column.name for column in dict.fromkeys([*lines.by, *basket])]
    labelled = options.item_label is not None
    refuse_repeats(
        [*COLUMNS, *["label", "antecedent_labels"] * labelled, *keys], "Rename it in the data."
    )
    if given.without_confidence:
        run.note(f"{given.without_confidence:,} rules with no confidence were left out.")

    counts = run.store("patterns/kernel/item_counts", **lines.parameters)
    note_unseen(lines, given, counts)
    attributes = run.columns(options.columns if options.item and not options.one_hot else [])
    slots = run.store(
        "patterns/recommend/slots",
        dictionary=given.dictionary,
        counts=counts,
        attributes=attributes,
        absent=lines.coding.absent if lines.coding else [],
    )
    baskets = run.store(
        "patterns/recommend/baskets", slots=slots, groups=given.groups, **lines.parameters
    )
    offers = run.store("patterns/recommend/offers", rules=given.relation, slots=slots)
    prefixes = run.store("patterns/recommend/prefixes", offers=offers)
    node_offers = run.store("patterns/recommend/node_offers", offers=offers, prefixes=prefixes)
    hopeful = run.store(
        "patterns/recommend/hopeful",
        reached=_reached(run, baskets, prefixes),
        offers=node_offers,
        per_basket=options.per_basket,
    )
    chosen = run.store(
        "patterns/recommend/chosen",
        reached=hopeful,
        offers=node_offers,
        baskets=baskets,
        per_basket=options.per_basket,
    )
    if not len(chosen):
        run.note(
            "No basket holds a rule's antecedent and lacks an item of its consequent. "
            "Mine the rules at a lower min_support or min_confidence."
        )
    result = run.store(
        "patterns/recommend/result",
        chosen=chosen,
        baskets=baskets,
        offers=offers,
        basket=basket,
        dictionary=with_labels(lines, options, given.dictionary),
        labelled=labelled,
        by=lines.by,
        groups=given.groups,
    )
    run.info["rules"] = len(given.relation)
    return run.result(result, [*map(SortKey, keys), *ORDER])


def _with_row_numbers(run: Run, options: RecommendOptions) -> RecommendOptions:
    """Where a row is a basket, its number becomes the basket column."""
    data, name = run.data, "row"
    items = run.columns(options.item)
    if len(items) == 1 and items[0].kind != "list":
        return options  # one item to a row, which the layout refuses
    while column_named(data, name):
        name += "_"
    position = Name(f"{HIDDEN}position")
    numbered = run.store(
        "patterns/recommend/row_numbers",
        numbered=run.query("core/numbered", relation=data.output(), name=position),
        columns=data.columns,
        position=position,
        name=Name(name),
    )
    run.data = Table(data.warehouse, numbered, members=data.members)
    return options.model_copy(update={"basket": [name]})


def _reached(run: Run, baskets: Relation, prefixes: Relation) -> Relation:
    """Walks each basket down the antecedents' prefix tree, so it meets only what it can match."""
    tree = run.store("patterns/recommend/tree", prefixes=prefixes)
    levels: list[Relation] = []
    for depth in count(1):
        run.progress(f"antecedents of {depth} items")
        before = levels[-1] if levels else None
        levels.append(
            run.store(
                "patterns/recommend/walk", baskets=baskets, tree=tree, before=before, depth=depth
            )
        )
        if not len(levels[-1]):
            break
    return run.union(levels)
