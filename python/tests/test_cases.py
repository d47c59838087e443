"""Every form of cases gives the same rows, or an error that names the row."""

import subprocess
import sys

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from handmill import InputError, bridge, mahjong

HAND = "A2.KJT92.3.KQ743"

COLUMNS = {
    "list": list,
    "tuple": tuple,
    "generator": iter,
    "objects": lambda hands: np.array(hands, dtype=object),
    "pandas": pd.Series,
    "pandas objects": lambda hands: pd.Series(hands, dtype=object, index=range(5, 5 + len(hands))),
    "pandas categories": lambda hands: pd.Series(hands, dtype="category"),
    "polars": pl.Series,
    "polars categories": lambda hands: pl.Series(hands, dtype=pl.Categorical),
    "arrow": pa.array,
    "arrow chunks": lambda hands: pa.chunked_array([hands[:1], [], hands[1:]], pa.large_string()),
    "dict": lambda hands: {"Hand": hands, "n": range(len(hands))},
    "pandas frame": lambda hands: pd.DataFrame({"hand": hands, "odd": [{}] * len(hands)}),
    "polars frame": lambda hands: pl.DataFrame({"hand": hands, "odd": [[1]] * len(hands)}),
    "arrow table": lambda hands: pa.table({"hand": hands}),
    "duckdb": lambda hands: duckdb.from_arrow(pa.table({"hand": hands})),
}

ARRAYS = {
    **{
        kind: lambda a, kind=kind: a.astype(kind)
        for kind in ["u1", "i1", "u2", "i2", "u4", "i4", "u8", "i8", ">i4"]
    },
    "fortran": np.asfortranarray,
    "wider": lambda a: np.pad(a, ((0, 0), (2, 3)))[:, 2:-3],
    "every other": lambda a: np.repeat(a, 2, axis=1)[:, ::2],
    "backwards": lambda a: a[::-1, ::-1].copy()[::-1, ::-1],
    "unaligned": lambda a: np.frombuffer(b"\0" + a.tobytes(), a.dtype, offset=1).reshape(a.shape),
    "unmasked": np.ma.MaskedArray,
    "lists": lambda a: a.tolist(),
    "polars arrays": pl.Series,
    "pandas frame": pd.DataFrame,
}


@pytest.mark.parametrize("form", COLUMNS.values(), ids=COLUMNS)
def test_columns_and_tables(form, tiles):
    hands, _ = tiles
    assert mahjong.shanten(form(hands))["hand"].tolist() == hands
    for bad in [None, "", "# 11z", "11111z"]:
        with pytest.raises(InputError, match=r"^row 3 \(index 2\): ") as raised:
            mahjong.shanten(form(["1z", "2z", bad, "3z"]))
        assert raised.value.index == 2


@pytest.mark.parametrize("form", ARRAYS.values(), ids=ARRAYS)
def test_arrays_of_any_type_and_layout(form, tiles):
    hands, counts = tiles
    assert mahjong.shanten(form(counts))["hand"].tolist() == hands


@pytest.mark.parametrize(
    ("number", "cause"),
    [(-1, "is -1"), (256, "is 256"), (257, "is 257"), (2**40 + 1, "is 1099"), (5, "fifth copy")],
)
@pytest.mark.parametrize("form", [np.array, np.asfortranarray, ARRAYS["wider"]])
def test_a_bad_count_names_its_row(tiles, number, cause, form):
    counts = tiles[1].copy()
    counts[20_000, 3] = number
    with pytest.raises(InputError, match=rf"row 20001 \(index 20000\): .*{cause}"):
        mahjong.shanten(form(counts))
    with pytest.warns(UserWarning, match="row 20001|skipped 1 invalid"):
        cases = mahjong.shanten(form(counts), skip_invalid=True)["case"]
    assert cases.tolist() == [case for case in range(1, 30_001) if case != 20_001]


def test_nothing_is_cast(tiles):
    counts = tiles[1][:3]
    fraction, nothing = counts.astype(float), counts.tolist()
    fraction[1, 0], nothing[2][0] = 0.5, None
    for cases, message in [
        (counts.astype(float), "row 1 .*float64"),
        (fraction, "row 2 .*float64"),
        (nothing, "row 3 .*missing"),
        ([counts[0], None], "row 2 .*missing"),
        ([counts[0].tolist(), [1.0] * 34], "row 2 .*1.0"),
        ([counts[0], counts[1][:33]], "row 2 .*not 34 numbers"),
        (np.ma.masked_array(counts, np.eye(3, 34, -2)), "row 3 .*missing"),
        (counts[:, :33], "row 1 .*33 numbers, but a case has 34"),
        (counts[:, :0], "row 1 .*0 numbers"),
        (counts[0], r"row 1 .*shape \(34,\)"),
        (counts[None], r"shape \(1, 3, 34\)"),
        (counts.astype(str), "integers or booleans"),
        (np.zeros((1, 34), int), "row 1 .*but this has 0"),
        (["1z", 11], "row 2"),
        (["1z", "\ud800"], "row 2"),
        ({"hand": ["1z"], "id": []}, "equally long"),
        ({"tiles": ["1z"]}, "columns that we know"),
        (b"1z", "not bytes"),
        (7, "not int"),
    ]:
        with pytest.raises(InputError, match=message):
            mahjong.shanten(cases)


def test_bridge_hands_and_walls_as_arrays():
    ranks = "AKQJT98765432"
    held = [[rank in holding for holding in HAND.split(".") for rank in ranks]]
    assert bridge.bid(np.array(held))["hand"].tolist() == [HAND]
    kinds = np.random.default_rng(1).permuted(np.tile(np.arange(136) // 4, (200, 1)), axis=1)
    walls = ["".join(f"{kind % 9 + 1}{'mpsz'[kind // 9]}" for kind in wall) for wall in kinds]
    assert pa.table(mahjong.play(kinds, seats=True)) == pa.table(mahjong.play(walls, seats=True))
    assert mahjong.stats(kinds) == mahjong.stats(walls)


def test_no_cases_give_an_empty_table_with_its_types():
    for cases in [[], np.zeros((0, 34), np.uint8), pa.table({"hand": pa.array([], pa.string())})]:
        table = mahjong.shanten(cases, useful=True)
        assert (len(table), table["shanten"].dtype, table["useful"].shape) == (0, "int64", (0, 34))
        assert pa.table(table).schema == pa.table(mahjong.shanten("1z", useful=True)).schema


def test_one_string_is_a_case_or_a_whole_file():
    assert len(bridge.bid(HAND + "\n")) == 1
    for notation in ["pbn", "lin", "dotted"]:
        for boards in [1, 3]:
            assert (
                len(bridge.bid(bridge.gen(boards, seed=1, deals=True, format=notation)))
                == 4 * boards
            )
    with pytest.raises(InputError, match="row 1"):
        bridge.bid("")


@pytest.mark.parametrize("frame", [dict, pd.DataFrame, pl.DataFrame, pa.table])
def test_kept_columns_keep_their_types(frame):
    kept = {"id": [7, -1], "weight": [0.5, 1.0], "won": [True, False], "note": ["a\nb", None]}
    rows = bridge.bid(frame({"hand": [HAND, HAND], "board": [3, 4], **kept}), keep=list(kept))
    assert rows.columns[:6] == [*kept, "case", "board"]
    assert pa.table(rows).select([*kept, "board"]) == pa.table({**kept, "board": ["3", "4"]})


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        ([2**63 + 1, 1], [2**63 + 1, 1]),
        ([2**70, 1], [str(2**70), "1"]),
        (pa.array([1, None]), [1, None]),
        (pl.Series([True, None]), [True, None]),
        (["a", float("nan")], ["a", None]),
        ([1, 2.5], [1.0, 2.5]),
        (list(np.arange(2)), [0, 1]),
    ],
)
def test_kept_values_stay_what_they_are(cells, expected):
    kept = mahjong.shanten({"hand": ["1z", "2z"], "x": cells}, keep="x")["x"].tolist()
    assert (kept, list(map(type, kept))) == (expected, list(map(type, expected)))


def test_an_index_and_binary_ids_can_be_kept():
    frame = pd.DataFrame({"hand": ["1z"]}, index=pd.Index([7], name="id"))
    assert mahjong.shanten(frame, keep="id")["id"].tolist() == [7]
    table = pa.table({"hand": [b"1z"], "id": pa.array([b"a\xff"], pa.binary(2))})
    assert mahjong.shanten(table, keep="id")["id"].tolist() == ["61ff"]


def test_pandas_needs_no_pyarrow():
    script = """
import sys
sys.modules["pyarrow"] = None
import pandas as pd
from handmill import mahjong
frame = pd.DataFrame({"hand": ["11z", "1z"], "id": pd.array([1, None], dtype="Int64")})
assert mahjong.shanten(frame["hand"]).to_pandas()["shanten"].tolist() == [-1, 0]
assert mahjong.shanten(frame, keep="id")["id"].tolist() == [1, None]
"""
    subprocess.run([sys.executable, "-c", script], check=True)
