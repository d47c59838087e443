"""Brings cases in memory into one of the forms that the native module reads."""

import sys
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from handmill import _native
from handmill._errors import InputError, in_row

# Integers in two dimensions, and which of them are missing.
Numbers = tuple[NDArray[Any], NDArray[np.bool_] | None]


def simplified(cases: Any) -> object:
    """A list of strings, `Numbers`, or a capsule with an Arrow stream."""
    if is_from(cases, "pandas", "DataFrame"):
        if cases.shape[1] and all(dtype.kind in "iub" for dtype in cases.dtypes):
            return array(cases.to_numpy())
        return sheet(cases.reset_index(allow_duplicates=True) if any(cases.index.names) else cases)
    if isinstance(cases, Mapping):
        return sheet(cases)
    if is_from(cases, "polars", "LazyFrame"):
        cases = cases.collect()
    if is_from(cases, "pandas", "Series", "Index"):
        return pandas_column(cases)
    # A lone column without a name holds a case in each row.
    if is_from(cases, "polars", "Series"):
        if cases.dtype.is_nested():
            return sequence(cases.to_list())
        cases = cases.to_frame("")
    elif is_from(cases, "pyarrow", "Array", "ChunkedArray"):
        if cases.type.num_fields:
            return sequence(cases.to_pylist())
        cases = sys.modules["pyarrow"].table({"": cases})

    if hasattr(cases, "__arrow_c_stream__"):
        return cases.__arrow_c_stream__()
    if hasattr(cases, "__array__"):
        return array(np.asanyarray(cases))
    if isinstance(cases, Iterable) and not isinstance(cases, bytes | bytearray):
        return sequence(list(cases))
    kind = type(cases).__name__
    raise InputError(f"cases are strings, an array or a table, not {kind}; paths go in files=")


def is_from(value: object, library: str, *classes: str) -> bool:
    """Whether it is of one of a library's classes. This does not import the library."""
    module = sys.modules.get(library)
    return module is not None and isinstance(value, tuple(getattr(module, c) for c in classes))


def pandas_column(cases: Any) -> object:
    if getattr(cases.dtype, "storage", None) == "pyarrow":
        return simplified(sys.modules["pyarrow"].array(cases.array))
    return sequence(cases.to_numpy(dtype=object, na_value=None).tolist())


def sequence(rows: list[Any]) -> list[Any] | Numbers:
    first = next((row for row in rows if row is not None), None)
    if isinstance(first, bytes):
        return [row.decode(errors="replace") if isinstance(row, bytes) else row for row in rows]
    if not isinstance(first, list | tuple | np.ndarray):
        return rows
    rows = [[None] * len(first) if row is None else row for row in rows]
    for index, row in enumerate(rows):
        if not isinstance(row, list | tuple | np.ndarray) or len(row) != len(first):
            raise in_row(index, f"this is not {len(first)} numbers, as the first row is")
    try:
        numbers = np.array(rows)
    except ValueError:
        numbers = np.empty(0, dtype=object)
    # NumPy would turn a whole array into floats or text for the sake of one cell.
    return array(numbers if numbers.dtype.kind in "iub" else np.array(rows, dtype=object))


def array(cases: NDArray[Any]) -> list[Any] | Numbers:
    if cases.ndim == 1 and cases.dtype.kind in "OUST":
        return sequence(cases.tolist())
    if cases.ndim != 2:
        raise in_row(0, f"an array has a case in each row, but this has the shape {cases.shape}")
    missing = np.ma.getmaskarray(cases) if np.ma.is_masked(cases) else None
    cases = np.asarray(cases)
    if cases.dtype.kind == "O":
        return objects(cases, missing)
    if cases.dtype.kind == "b":
        cases = cases.view(np.uint8)
    elif cases.dtype.kind not in "iu":
        # Every row is wrong, but one that is not even whole is the likeliest cause.
        odd = np.nonzero(cases != np.floor(cases))[0] if cases.dtype.kind == "f" else np.empty(0)
        index = int(odd[0]) if len(odd) else 0
        raise in_row(index, f"an array holds integers or booleans, but this holds {cases.dtype}")
    return np.require(cases, cases.dtype.newbyteorder("="), "A"), missing


def objects(cases: NDArray[Any], missing: NDArray[np.bool_] | None) -> Numbers:
    missing = np.zeros(cases.shape, bool) if missing is None else missing.copy()
    numbers = np.zeros(cases.shape, np.int64)
    for place, cell in np.ndenumerate(cases):
        if cell is None or missing[place]:
            missing[place] = True
        elif isinstance(cell, int | np.integer | np.bool_) and abs(int(cell)) < 2**63:
            numbers[place] = cell
        else:
            raise in_row(place[0], f"an array holds small integers, but this has {cell!r:.60}")
    return numbers, missing


def sheet(columns: Any) -> object:
    """The Arrow stream of a dict or a pandas frame. It needs no pyarrow."""
    named = [(str(name), column(cells)) for name, cells in columns.items()]
    if len({len(cells) for _, cells in named}) != 1:
        raise InputError("a table has one or more columns, which are equally long")
    return _native.stream(named)


def column(cells: Any) -> Any:
    """A masked array of 64-bit numbers or booleans, or else a list with `None` in its gaps."""
    missing, present = split(cells)
    if present.dtype.kind == "O" and len(present) and not isinstance(present[0], str):
        present = as_numbers(present)
    wide = {"i": np.int64, "u": np.int64, "f": np.float64, "b": np.bool_}.get(present.dtype.kind)
    if wide is None:
        texts = np.full(len(missing), None)
        texts[~missing] = np.datetime_as_string(present) if present.dtype.kind == "M" else present
        return texts.tolist()
    numbers: NDArray[Any] = np.zeros(
        len(missing), np.uint64 if present.dtype == np.uint64 else wide
    )
    numbers[~missing] = present
    return np.ma.MaskedArray(numbers, missing)


def split(cells: Any) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Which of a column's cells are missing, and the others."""
    if is_from(cells, "pandas", "Series"):
        missing = cells.isna().to_numpy()
        return missing, (cells[~missing] if missing.any() else cells).to_numpy()
    if is_from(cells, "pyarrow", "Array", "ChunkedArray"):
        cells = cells.to_pylist()
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        raise InputError(f"a column is a list or an array, not {type(cells).__name__}")
    values = cells if isinstance(cells, np.ndarray) else np.fromiter(cells, object)
    if values.ndim != 1:
        raise InputError(f"a column has one dimension, but this has the shape {values.shape}")
    missing = np.ma.getmaskarray(values).copy()
    if values.dtype.kind == "O":
        missing |= np.fromiter((c is None or (type(c) is float and c != c) for c in values), bool)
    return missing, np.asarray(values)[~missing]


def as_numbers(cells: NDArray[Any]) -> NDArray[Any]:
    """Objects as the first type of number that holds them all exactly, if there is one."""
    if all(isinstance(cell, bool | np.bool_) for cell in cells):
        return cells.astype(bool)
    if all(isinstance(cell, int | np.integer) for cell in cells):
        least, most = int(cells.min()), int(cells.max())
        types = [
            t for t in (np.int64, np.uint64) if np.iinfo(t).min <= least <= most <= np.iinfo(t).max
        ]
        return cells.astype(types[0]) if types else cells
    is_exact = (
        isinstance(c, float | np.floating) or (isinstance(c, int) and abs(c) < 2**53) for c in cells
    )
    return cells.astype(float) if all(is_exact) else cells
