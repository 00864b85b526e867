"""Files as tables."""

import os
from pathlib import Path
from typing import Any

from sqlmine.core.reading.files import folder_tables, is_data_file
from sqlmine.core.reading.options import ReadOptions
from sqlmine.core.relation import Relation
from sqlmine.core.table import Table
from sqlmine.core.warehouse import Warehouse

__all__ = ["ReadOptions", "folder_tables", "is_data_file", "read"]


def read(warehouse: Warehouse, path: str | os.PathLike[str], **options: Any) -> Table:
    query = f"select * from read_parquet({warehouse.engine.quote_text(str(path))})"
    return Table(warehouse, Relation(query, inputs=frozenset([Path(path).resolve()])))
