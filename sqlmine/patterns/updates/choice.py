"""Picks the miner that `state` or `sample` asks for. Nothing else is loaded without them."""

from typing import TYPE_CHECKING

from sqlmine.patterns.lines import Lines
from sqlmine.patterns.options import MiningOptions
from sqlmine.patterns.updates.options import UpdateOptions

if TYPE_CHECKING:
    from sqlmine.patterns.updates.miner import CountedMiner


def counted_miner(lines: Lines, options: MiningOptions) -> "CountedMiner | None":
    assert isinstance(options, UpdateOptions)
    if options.keeps_state:
        from sqlmine.patterns.updates.batches import StateMiner

        return StateMiner(lines, options, options)
    if options.sample:
        from sqlmine.patterns.updates.miner import SampleMiner

        return SampleMiner(lines, options, options.sample, options.seed)
    return None
