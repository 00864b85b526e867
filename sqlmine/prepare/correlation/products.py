"""Sums of products of a relation's columns v0, v1, ..., in a shape that suits their number."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from sqlmine.core.operation import Run
from sqlmine.core.relation import Relation

Matrix = NDArray[np.float64]
Term = tuple[int, ...]
"""The columns to multiply. No columns make the number 1."""

MOST_AGGREGATES = 1000
"""Past this, an aggregate for each product takes longer to plan than it saves."""


def sum_products(
    run: Run, relation: Relation, blocks: Sequence[tuple[Sequence[Term], Sequence[Term]]]
) -> list[Matrix]:
    """For each block of left and right terms, the matrix of sum(left * right)."""
    products = [
        [[tuple(sorted(left + right)) for right in rights] for left in lefts]
        for lefts, rights in blocks
    ]
    distinct = sorted({product for block in products for row in block for product in row})
    if len(distinct) > MOST_AGGREGATES:
        return [_by_groups(run, relation, lefts, rights) for lefts, rights in blocks]
    found = run.row("prepare/correlation/products", relation=relation, products=distinct)
    sums = {product: found[f"s{i}"] or 0.0 for i, product in enumerate(distinct)}
    return [
        np.array([[sums[product] for product in row] for row in block], dtype=float)
        for block in products
    ]


def _by_groups(
    run: Run, relation: Relation, lefts: Sequence[Term], rights: Sequence[Term]
) -> Matrix:
    found = run.fetch(
        "prepare/correlation/product_rows", relation=relation, lefts=lefts, rights=rights
    )
    sums = np.zeros((len(lefts), len(rights)))
    positions, *columns = (column.to_numpy() for column in found.columns)
    sums[positions] = np.column_stack(columns)
    return sums
