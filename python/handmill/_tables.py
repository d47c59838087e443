"""The parts of `Table` that are simpler in Python."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    import pandas as pd

    from handmill._native import Table


def to_pandas(table: Table) -> pd.DataFrame:
    import pandas as pd

    def column(name: str) -> Any:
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
