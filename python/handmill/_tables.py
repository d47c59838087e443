"""The parts of `Table` that are simpler in Python."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

    from handmill._native import Table


def to_pandas(table: Table) -> pd.DataFrame:
    import pandas as pd

    # Where pandas has found pyarrow it keeps text in Arrow's arrays, so making objects is a waste.
    pyarrow = sys.modules.get("pyarrow")
    columns = zip(table.columns, pyarrow.table(table).columns, strict=True) if pyarrow else []
    texts = {name: column for name, column in columns if column.type == "string"}

    def column(name: str) -> Any:
        if name in texts:
            return texts[name].to_pandas()
        cells = table._cells(name)
        if not isinstance(cells, np.ma.MaskedArray):
            return cells
        if cells.dtype.kind == "f":
            return cells.filled(np.nan)
        nullable = pd.arrays.BooleanArray if cells.dtype.kind == "b" else pd.arrays.IntegerArray
        return nullable(cells.data, np.ma.getmaskarray(cells))

    return pd.DataFrame({name: column(name) for name in table.columns}, copy=False)


def preview(table: Table, rows: int = 10) -> str:
    def column(name: str) -> list[str]:
        cells = ("" if cell is None else cell for cell in table._cells(name, rows).tolist())
        # Users' text can be long, and can hold what a terminal would obey.
        texts = [repr(str(cell))[1:-1] for cell in [name, *cells]]
        texts = [text if len(text) <= 40 else text[:37] + "..." for text in texts]
        return [text.ljust(max(map(len, texts))) for text in texts]

    lines = ["  ".join(line).rstrip() for line in zip(*map(column, table.columns), strict=True)]
    return "\n".join([*lines, f"({len(table):,} row{'s' * (len(table) != 1)})"])
