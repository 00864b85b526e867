"""Files as tables."""

import os
from pathlib import Path
from typing import Any

from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse


def read(warehouse: Warehouse, path: str | os.PathLike[str], **options: Any) -> Table:
    query = f"select * from read_parquet({warehouse.engine.quote_text(str(path))})"
    return Table(warehouse, Relation(query, inputs=frozenset([Path(path).resolve()])))
