"""Spearman's coefficient for pairs whose columns are missing in different rows.

A pair with few values is ranked from the counts of its combinations. For the others, columns are
taken in blocks. The pairs between two blocks are a tile, which costs one sort for each of its
columns, however many partners the column has there.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import pyarrow as pa

from sqlmine.core.columns import Column
from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation
from sqlmine.prepare.correlation.pairs import Pair, Row, batches, measure_pairs

WORD_BITS = 63
LEAST_ROWS_TO_A_COMBINATION = 16


def rank_sums(
    run: Run, columns: Sequence[Column], pairs: Sequence[Pair], rows: int
) -> dict[Pair, Row]:
    """For each pair that shares a row: n, and the sums xx, yy, xy of products of centred ranks.

    No column has more than `rows` values.
    """
    given = {"relation": run.data.relation, "columns": columns}

    def from_counts(wanted: Relation) -> list[Row]:
        paired = run.query("prepare/correlation/number_pairs", pairs=wanted, **given)
        return run.rows("prepare/correlation/pair_ranks", paired=paired)

    levels = list(run.row("prepare/correlation/rough_levels", **given).values())
    most = rows / LEAST_ROWS_TO_A_COMBINATION
    found = measure_pairs(
        run, [(i, j) for i, j in pairs if levels[i] * levels[j] <= most], rows, from_counts
    )
    if varied := [(i, j) for i, j in pairs if levels[i] * levels[j] > most]:
        found.update(_by_blocks(run, columns, varied, rows))
    return found


def _by_blocks(
    run: Run, columns: Sequence[Column], pairs: Sequence[Pair], rows: int
) -> Iterator[tuple[Pair, Row]]:
    bits = (2 * rows).bit_length()
    width = WORD_BITS // bits
    places = list(range(len(columns)))
    presence = run.query(
        "prepare/correlation/presence",
        relation=run.data.relation,
        columns=columns,
        blocks=[places[start : start + width] for start in places[::width]],
        bits=bits,
    )
    presence = run.materialize(presence, "prepare/correlation/presence")
    tiles: dict[Pair, list[Pair]] = defaultdict(list)
    for i, j in pairs:
        tiles[i // width, j // width].append((i, j))

    def side(entries: Iterable[tuple[int, int, int]]) -> Relation:
        fields = zip(*sorted(set(entries)), strict=True)
        return run.upload(pa.table(dict(zip(("tile", "place", "block"), fields, strict=True))))

    for batch in batches(list(tiles.values()), rows * width * width):
        tile_of = {pair: tile for tile, held in enumerate(batch) for pair in held}
        for row in run.rows(
            "prepare/correlation/block_ranks",
            presence=presence,
            lefts=side((tile, i, j // width) for (i, j), tile in tile_of.items()),
            rights=side((tile, j, i // width) for (i, j), tile in tile_of.items()),
            width=width,
            bits=bits,
            rows=rows,
            bias=sum(rows << (bits * field) for field in range(width)),
        ):
            if (pair := (row["x_place"], row["y_place"])) in tile_of:
                yield pair, row
