"""Counts given sets, by walking their prefix tree with the search's own projections."""

from dataclasses import replace
from itertools import count

from sqlmine.core.relation import Relation
from sqlmine.patterns.kernel.baskets import Encoder
from sqlmine.patterns.kernel.projection import Projection, project_heads
from sqlmine.patterns.kernel.threshold import Threshold
from sqlmine.patterns.lines import Lines


class SetCounter:
    """Encodes the baskets once, for any number of calls."""

    def __init__(self, lines: Lines, dictionary: Relation) -> None:
        """`dictionary` has the code and item of everything that the sets will hold."""
        self._run = lines.run
        baskets = Encoder(lines.only(dictionary)).encode(Threshold())
        items = self._run.store(
            "patterns/kernel/recode_items", items=baskets.items, dictionary=dictionary
        )
        self.baskets = replace(baskets, items=items)

    def count(self, sets: Relation) -> Relation:
        """Each of the sets (grp, items) once, with its count."""
        run, baskets = self._run, self.baskets
        sets = run.store("patterns/kernel/number_sets", sets=sets)
        steps = run.store("patterns/kernel/set_steps", sets=sets, items=baskets.items)
        counts = []
        projection, numbering = Projection(baskets.relation, baskets.words), None
        if not baskets.words:
            counts.append(
                run.store(
                    "patterns/kernel/count_singles", steps=steps, counted=baskets.item_counts()
                )
            )
            links = run.store("patterns/kernel/step_links", steps=steps)
            projection, numbering = project_heads(baskets, links, least_items=1)
        words, projected = projection.words, projection.relation
        steps = run.store(
            "patterns/kernel/step_masks", steps=steps, numbering=numbering, words=words
        )

        moves = None
        for depth in count(1):
            moves = run.store(
                "patterns/kernel/moves", steps=steps, before=moves, depth=depth, words=words
            )
            counts.append(
                run.store(
                    "patterns/kernel/count_moves", moves=moves, projected=projected, words=words
                )
            )
            projected = run.store(
                "patterns/kernel/project",
                projected=projected,
                branches=run.query("patterns/kernel/move_branches", moves=moves, words=words),
                words=words,
            )
            if not len(projected):
                break
        return run.store("patterns/kernel/counted_sets", sets=sets, counts=run.union(counts))
