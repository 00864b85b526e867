"""Adds a batch of baskets to a mining state.

The state keeps some sets with exact counts, and a bound on the count of every other set. A batch
raises the bound by the highest count, in the batch, on the border of the kept sets. While the
bound is under the threshold, the kept sets settle the answer.
"""

import math
import os
from copy import copy
from dataclasses import replace
from pathlib import Path

from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.engines.base import SqlType
from sqlmine.errors import InputError
from sqlmine.patterns.kernel.threshold import Threshold
from sqlmine.patterns.layout import read_lines
from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import MiningOptions
from sqlmine.patterns.updates.border import Border, Counted, complete
from sqlmine.patterns.updates.miner import LOWERED, CountedMiner, plain_search
from sqlmine.patterns.updates.options import UpdateOptions
from sqlmine.patterns.updates.state import FOLDER, MiningState, Settings, Summary, open_state


class StateMiner(CountedMiner):
    def __init__(self, lines: Lines, options: MiningOptions, update: UpdateOptions) -> None:
        super().__init__(lines, options)
        run, before = self.run, self._open(update)
        settings = self._settings(lines)
        if before:
            _refuse_other_settings(before.summary.settings, settings)
            lines = replace(lines, relation=run.materialize(lines.relation, "batch"))
        self._batch = lines
        self._types = [column.type for column in run.columns(options.basket)]
        ids = run.store("patterns/updates/basket_ids", types=self._types, **lines.parameters)
        if before:
            packed = run.data.warehouse.adopt(before.packed).relation
            dictionary, sets, held = (
                run.query("patterns/updates/unpack", packed=packed, **{part: True})
                for part in ("dictionary", "sets", "ids")
            )
            self._refuse_overlap(ids, held)
            ids = run.query("patterns/updates/merged_ids", ids=run.union([held, ids]))

        old = before.summary if before else _nothing_yet(settings)
        added = lines.sizes().get(0, 0)
        baskets = old.baskets + added
        least = self.threshold.of(baskets)
        floor = math.ceil(LOWERED * least)
        run.info["read_history"] = False
        if not old.baskets:
            kept, bound = self._first(floor), floor - 1
        else:
            kept, bound = self._add(Counted(sets, dictionary), old, added)
            if bound >= least:
                whole = self._with_history(update, old, bound, least)
                kept, bound = complete(self, self.searched(whole), kept, floor), floor - 1
                run.info["read_history"] = True

        summary = Summary(
            settings=settings,
            baskets=baskets,
            batches=old.batches + bool(added),
            bound=bound,
            fingerprint=str(int(old.fingerprint) + self._fingerprint(lines)),
        )
        packed = run.query(
            "patterns/updates/pack", dictionary=kept.dictionary, sets=kept.sets, ids=ids
        )
        run.model = MiningState(summary, Table(run.data.warehouse, packed))
        run.info.update(new_baskets=added, batches=summary.batches, headroom=least - 1 - bound)
        # No output may replace the history, even on a night when it is not read.
        inputs = kept.dictionary.inputs | _inputs_of(update.history)
        protected = Counted(kept.sets, replace(kept.dictionary, inputs=inputs))
        self.serve(protected, baskets, bound + 1)

    def _open(self, update: UpdateOptions) -> MiningState | None:
        given = update.state
        if given is None or isinstance(given, MiningState):
            return given
        if not isinstance(given, str | os.PathLike):
            raise InputError("state must be a folder, or the model of a result that kept a state.")
        if not FOLDER.is_saved(given):
            if update.start_state:
                return None
            raise InputError(f"{str(given)!r} holds no mining state. Start one with start_state.")
        try:
            return open_state(Path(given).expanduser(), self.run.data.warehouse)
        except (InputError, OSError) as error:
            raise InputError(f"Cannot load {str(given)!r}. {error}") from error

    def _settings(self, lines: Lines) -> Settings:
        return Settings(
            basket_types=[_family(c.type) for c in lines.run.columns(self.options.basket)],
            item_type=_family(lines.item_type),
            weighted=self.options.weight is not None,
            max_length=self.options.max_length,
            exclude=sorted(set(map(str, self.options.exclude))),
        )

    def _refuse_overlap(self, ids: Relation, held: Relation) -> None:
        found = self.run.row("patterns/updates/overlap", batch=ids, held=held)
        if found["held"] and found["held"] == found["baskets"]:
            raise InputError(
                "The state already holds every basket of this batch. Give only new baskets, or "
                "no rows to see the state's result again."
            )
        if found["held"]:
            raise InputError(
                f"The state already holds {found['held']:,} of this batch's {found['baskets']:,} "
                "baskets. A basket cannot be split across batches: cut them between baskets."
            )

    def _first(self, floor: int) -> Counted:
        run, options = self.run, self.options
        lines = self.searched(self._batch)
        found = plain_search(lines, options, Threshold(count=floor), options.max_results)
        counts = run.query(
            "patterns/updates/single_counts", sets=found.sets, dictionary=found.dictionary
        )
        ranked = run.store("patterns/updates/ranked_items", counts=counts, least=floor)
        return found.recoded(run, ranked)

    def _add(self, kept: Counted, old: Summary, added: int) -> tuple[Counted, int]:
        """The kept sets with the batch's counts, and the new bound."""
        if not added:
            return kept, old.bound
        run, lines = self.run, self.searched(self._batch)
        unnoticed = old.bound * added // old.baskets  # rarer pairs are bounded, not listed
        border = Border(self, lines, kept.dictionary, unnoticed + 1)
        counted = border.count(kept.sets, border.missing(kept.sets, kept.sets))
        highest = run.row(
            "patterns/updates/highest_unkept",
            batch=run.union([counted, border.short]),
            sets=kept.sets,
            dictionary=kept.dictionary,
            **lines.parameters,
        )["count"]
        sets = run.store("patterns/updates/added", sets=kept.sets, batch=counted)
        return Counted(sets, kept.dictionary), old.bound + max(highest, unnoticed)

    def _with_history(self, update: UpdateOptions, old: Summary, bound: int, least: int) -> Lines:
        """The lines of all batches, this one included."""
        run, batch = self.run, self._batch
        if update.history is None:
            raise InputError(
                f"This update needs the old baskets: a set that the state does not keep may be in "
                f"up to {bound:,} baskets, and the threshold is {least:,}. Give them as history."
            )
        reader = copy(run)
        reader.data = run.table(update.history)
        history = read_lines(reader, self.options)
        _refuse_other_settings(old.settings, self._settings(history), "the history")
        earlier = run.query(
            "patterns/updates/other_baskets", batch=batch.relation, **history.parameters
        )
        if self._fingerprint(replace(batch, relation=earlier)) != int(old.fingerprint):
            raise InputError(
                f"The history has changed: it is not the {old.baskets:,} baskets that the state "
                "took in. Give exactly those, with or without this batch, or start a new state."
            )
        return replace(batch, relation=run.union([earlier, batch.relation]))

    def _fingerprint(self, lines: Lines) -> int:
        found = self.run.row(
            "patterns/updates/fingerprint",
            types=self._types,
            item_type=lines.item_type,
            **lines.parameters,
        )
        return int(found["fingerprint"])


def _inputs_of(data: object) -> frozenset[Path]:
    if isinstance(data, str | os.PathLike):
        return frozenset([Path(data).expanduser().resolve()])
    return data.relation.inputs if isinstance(data, Table) else frozenset()


def _nothing_yet(settings: Settings) -> Summary:
    return Summary(settings=settings, baskets=0, batches=0, bound=0, fingerprint="0")


def _family(of: SqlType) -> str:
    """Types of one family spell equal values alike."""
    return of.kind if of.kind in ("integer", "text") else of.sql.lower().replace(" ", "")


def _refuse_other_settings(kept: Settings, given: Settings, what: str = "this run") -> None:
    for name, value in kept:
        if getattr(given, name) != value:
            raise InputError(
                f"The state was started with {name}={value!r}, but {what} has "
                f"{getattr(given, name)!r}. Use the same, or start a new state."
            )
