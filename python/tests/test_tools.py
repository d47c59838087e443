"""Data tools take our tables and files with the right types, and we take theirs."""

import pickle

import duckdb
import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from handmill import bridge, mahjong


@pytest.fixture(scope="module")
def late():
    """Hands whose first 50,000 rows have empty cells in a column of integers and one of text."""
    return ["11z"] * 50_000 + mahjong.gen(3000, seed=5, tiles=14)["hand"].tolist()


def test_a_table_has_the_columns_of_our_parquet(late, tmp_path):
    path = tmp_path / "rows.parquet"
    mahjong.shanten(late, useful=True, output=path)
    fresh = mahjong.shanten(late, useful=True)
    for table in [fresh, pickle.loads(pickle.dumps(fresh))]:
        assert pa.table(table) == pq.read_table(path)
        assert pl.DataFrame(table).equals(pl.read_parquet(path))
        pd.testing.assert_frame_equal(table.to_pandas(), pd.read_parquet(path))
        assert duckdb.sql('from "table"').fetchall() == duckdb.read_parquet(str(path)).fetchall()

        assert table["seven_pairs"].tolist() == pa.table(table)["seven_pairs"].to_pylist()
        assert table["discard"][[0, -1]].tolist() == [None, pa.table(table)["discard"][-1].as_py()]
        names = np.array([f"{kind % 9 + 1}{'mpsz'[kind // 9]}" for kind in range(34)])
        useful = pa.table(table)["useful"][-1].as_py()
        assert "".join(name[0] for name in names[table["useful"][-1]]) == "".join(
            filter(str.isdigit, useful)
        )
    assert pd.read_parquet(path)["seven_pairs"].dtype == "Int64"


@pytest.mark.parametrize("name", ["a.csv", "a.csv.gz", "a.tsv", "a.parquet", "a.jsonl"])
def test_every_format_loads(late, tmp_path, name):
    path, suffix = tmp_path / name, name.split(".")[1]
    hands = late[::-1] if suffix == "jsonl" else late
    mahjong.shanten(hands, useful=True, output=path)
    expected = pa.table(mahjong.shanten(hands, useful=True))
    frames = {
        "csv": lambda: (pl.read_csv(path), pd.read_csv(path)),
        "tsv": lambda: (pl.read_csv(path, separator="\t"), pd.read_table(path)),
        "parquet": lambda: (pl.read_parquet(path), pd.read_parquet(path)),
        "jsonl": lambda: (pl.read_ndjson(path), pd.read_json(path, lines=True)),
    }[suffix]()
    for frame in [*frames, duckdb.sql(f"from '{path}'").pl()]:
        for column in ["case", "hand", "shanten"]:
            assert frame[column].to_list() == expected[column].to_pylist()
        # A tool that guesses from the first rows of a text file may take numbers for text.
        counts = [
            None if pd.isna(count) else int(count) for count in frame["useful_count"].to_list()
        ]
        assert counts == expected["useful_count"].to_pylist()


@pytest.mark.parametrize(
    "write",
    [
        lambda table, path: table.to_pandas().to_parquet(path),
        lambda table, path: pl.DataFrame(table).write_parquet(path),
        lambda table, path: duckdb.from_arrow(pa.table(table)).write_parquet(str(path)),
        *(
            lambda table, path, codec=codec: pq.write_table(
                pa.table(table), path, 999, compression=codec
            )
            for codec in ["gzip", "brotli", "lz4", "none"]
        ),
    ],
)
def test_we_read_their_parquet(write, tmp_path):
    bids = bridge.bid(bridge.gen(5000, seed=1, deals=True))
    write(bids, tmp_path / "bids.parquet")
    assert pa.table(bridge.bid(files=tmp_path / "bids.parquet")) == pa.table(bids)


def test_a_page_with_a_wrong_checksum_is_an_error(tmp_path):
    path = tmp_path / "hands.parquet"
    pq.write_table(pa.table({"hand": ["11z"]}), path, compression="none", write_page_checksum=True)
    path.write_bytes(path.read_bytes().replace(b"11z", b"12z"))
    with pytest.raises(ValueError, match="damaged"):
        mahjong.shanten(files=path)
