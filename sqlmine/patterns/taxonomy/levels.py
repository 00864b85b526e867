"""Puts each item's ancestors into its baskets, and holds each level to its own threshold."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, TypeVar

from sqlmine.core.relation import Relation
from sqlmine.errors import InputError
from sqlmine.patterns.lines import Lines, group_table
from sqlmine.patterns.mining import Found
from sqlmine.patterns.taxonomy.options import TaxonomyOptions

if TYPE_CHECKING:
    from sqlmine.patterns.taxonomy.paths import Paths

_Options = TypeVar("_Options", bound=TaxonomyOptions)


@dataclass(frozen=True)
class Taxonomy:
    lines: Lines
    """With ancestors among the items."""
    concepts: Relation
    """item, level: the data's items and their ancestors."""
    ancestry: Relation
    """item, other: a concept, and one of its ancestors."""
    level_support: list[float]

    def frequent(self, found: Found) -> Found:
        """The sets that reach the lowest threshold among their own levels."""
        if not self.level_support:
            return found
        run = self.lines.run
        sets = run.store(
            "patterns/taxonomy/level_frequent",
            sets=found.sets,
            dictionary=found.dictionary,
            concepts=self.concepts,
            sizes=group_table(run, baskets=found.sizes),
            supports=self.level_support,
        )
        return replace(found, sets=sets)

    def explains_empty(self, found: Found) -> bool:
        """For an empty result: whether a note now points to `level_support`."""
        if self.level_support and any(found.sizes.values()):
            self.lines.run.note(
                f"Nothing was found at level_support={self.level_support}. With min_support in "
                "its place, an empty result names a threshold that would give rows."
            )
            return True
        return False


def at_lowest_support(options: _Options) -> _Options:
    """The options to search with. `Taxonomy.frequent` then applies the higher thresholds."""
    if not options.level_support:
        return options
    return options.model_copy(update={"min_support": min(options.level_support)})


def with_taxonomy(lines: Lines, options: TaxonomyOptions) -> tuple[Lines, Taxonomy | None]:
    if not options.has_taxonomy:
        return lines, None
    if lines.coding and lines.coding.absent:
        raise InputError("absent cannot be combined with a taxonomy. Leave one of them out.")
    from sqlmine.patterns.taxonomy.paths import read_paths  # loads the hierarchies

    run = lines.run
    run.progress("reading the taxonomy")
    paths = read_paths(run, options)
    level = None if options.level is None else paths.number(options.level)
    if options.level_support and len(options.level_support) != len(paths.levels) + 1:
        raise InputError(
            f"level_support needs {len(paths.levels) + 1} values: for the items, then for "
            f"{', '.join(map(repr, paths.levels))}."
        )
    lineages = _lineages(lines, paths, level)
    depth = len(paths.levels)
    members = run.store("patterns/taxonomy/members", lineages=lineages, depth=depth)
    concepts = run.store("patterns/taxonomy/concepts", members=members)
    ancestry = run.store("patterns/taxonomy/ancestry", lineages=lineages, depth=depth)

    extended = run.query(
        "patterns/taxonomy/lines", members=members, level=level, **lines.parameters
    )
    lines = replace(lines, relation=extended)
    if level is None and options.cross_level:
        lines = lines.with_conflicts(ancestry)
    elif level is None:
        lines = lines.with_conflicts(run.query("patterns/taxonomy/mixtures", concepts=concepts))
    return lines, Taxonomy(lines, concepts, ancestry, options.level_support)


def _lineages(lines: Lines, paths: "Paths", level: int | None) -> Relation:
    run, type, depth = lines.run, lines.item_type, len(paths.levels)
    items = run.store("patterns/taxonomy/items", lines=lines.relation, type=type)
    lineages = run.store(
        "patterns/taxonomy/lineages",
        items=items,
        paths=paths.relation,
        levels=paths.levels,
        as_numbers=paths.item.is_number and type.kind in ("integer", "decimal", "float"),
        type=paths.item.type,
    )
    for clash in run.rows("patterns/taxonomy/namesakes", lineages=lineages, depth=depth):
        raise InputError(
            f"Two different things in the taxonomy would both be written {clash['name']!r}. "
            "Rename one of them."
        )
    facts = run.row("patterns/taxonomy/facts", lineages=lineages, depth=depth)
    if facts["unmapped"]:
        fate = "They are in no level above 0." if level else "They are kept as they are."
        run.note(
            f"{facts['unmapped']:,} of {len(items):,} items have no ancestor in the taxonomy, "
            f"such as {facts['first_unmapped']!r}. {fate}"
        )
    if facts["shared"]:
        run.note(
            f"{facts['shared']:,} of {len(items):,} items have several lines of ancestors, such "
            f"as {facts['first_shared']!r}. Each counts for all of them."
        )
    return lineages
