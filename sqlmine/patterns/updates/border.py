"""The negative border: the sets that are not in a collection, though all their subsets are.

No set outside the collection is more frequent than the most frequent set of its border.
"""

from dataclasses import dataclass

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.patterns.kernel.counting import SetCounter
from sqlmine.patterns.kernel.search import Goal, Search
from sqlmine.patterns.kernel.sets import found_sets
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.mining import Miner
from sqlmine.patterns.options import MAX_RESULTS


@dataclass(frozen=True)
class Counted:
    """Sets with exact counts. Every subset of one is there too."""

    sets: Relation
    """grp, items (sorted codes), count"""
    dictionary: Relation
    """code, item"""

    def recoded(self, run: Run, dictionary: Relation) -> "Counted":
        sets = run.store(
            "patterns/updates/recode", sets=self.sets, old=self.dictionary, new=dictionary
        )
        return Counted(sets, dictionary)


def at_least(run: Run, sets: Relation, least: int, min_length: int = 1) -> Relation:
    return run.query("patterns/updates/select_sets", sets=sets, least=least, min_length=min_length)


class Border:
    """Counts sets of the dictionary's items, and their border, in some baskets."""

    def __init__(self, miner: Miner, lines: Lines, dictionary: Relation, least: int) -> None:
        self._run, self._max_length = lines.run, miner.options.max_length
        self._counter = SetCounter(lines, dictionary)
        # The border holds every pair of items, far too many to list. The kernel finds the few
        # that reach `least`.
        goal = Goal("all", 1, min(2, self._max_length or 2), 0, None, MAX_RESULTS, miner.runaway)
        short = found_sets(Search(self._counter.baskets, {0: least}, goal))
        self.short = self._run.materialize(at_least(self._run, short, least), "short sets")
        """The items and pairs that reach `least`, with their counts."""

    def missing(self, sets: Relation, counted: Relation) -> Relation:
        """The border of `sets` from three items up, less what is counted."""
        return self._run.store(
            "patterns/updates/border", sets=sets, counted=counted, max_length=self._max_length
        )

    def count(self, *parts: Relation) -> Relation:
        bare = [self._run.query("patterns/updates/bare_sets", sets=part) for part in parts]
        return at_least(self._run, self._counter.count(self._run.union(bare)), 0)


def complete(miner: Miner, lines: Lines, guess: Counted, least: int) -> Counted:
    """Every set that reaches `least`: counts the guess, and extends it until no border set does.

    A poor guess costs more rounds, and never changes the answer.
    """
    run = lines.run
    counts = run.query("patterns/kernel/item_counts", **lines.parameters)
    dictionary = run.store("patterns/updates/ranked_items", counts=counts, least=least)
    border = Border(miner, lines, dictionary, least)
    guessed = at_least(run, guess.recoded(run, dictionary).sets, 0, min_length=3)
    expected = run.materialize(run.union([border.short, guessed]), "expected sets")
    counted = [border.short]
    wanted = [guessed, border.missing(expected, expected)]
    while True:
        run.progress(f"verifying, round {len(counted)}")
        counted.append(border.count(*wanted))
        frequent = run.materialize(at_least(run, run.union(counted), least), "frequent sets")
        miner.check_size([frequent], "itemsets")
        wanted = [border.missing(frequent, run.union(counted))]
        if not len(wanted[0]):
            run.info["rounds"] = len(counted) - 1
            return Counted(frequent, dictionary)
