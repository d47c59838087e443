"""Mahjong as it is played: visible tiles, scoring and logs."""

from pathlib import Path

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest

from handmill import InputError, mahjong

LOGS = Path(__file__).parents[2] / "data" / "logs"
HANDS, SEEN = ["23m11z", "23m11z"], ["1114m", None]


def counts(*rows, dtype=np.uint8):
    return np.array([np.bincount(row, minlength=34) for row in rows]).astype(dtype)


HAND_COUNTS, SEEN_COUNTS = counts([1, 2, 27, 27], [1, 2, 27, 27]), counts([0, 0, 0, 3], [33])


@pytest.mark.parametrize(
    "visible", [SEEN, pd.Series(SEEN), pa.array(SEEN), SEEN_COUNTS.astype(int)]
)
@pytest.mark.parametrize(
    "hands",
    [
        HANDS,
        HAND_COUNTS,
        HAND_COUNTS.astype(np.uint64),
        pl.Series(HANDS),
        {"hand": HANDS},
        pd.DataFrame({"hand": HANDS}),
        pl.DataFrame({"hand": HANDS}),
        pa.table({"hand": HANDS}),
    ],
)
def test_each_hand_has_its_own_visible_tiles(hands, visible):
    assert mahjong.shanten(hands, visible=visible, useful=True)["useful_count"].tolist() == [4, 8]


@pytest.mark.parametrize("visible", ["1114m", SEEN_COUNTS[0], SEEN_COUNTS[0].tolist()])
def test_all_hands_see_the_same_tiles(visible):
    assert mahjong.discards(HANDS, visible=visible)["useful_count"].tolist() == [4, 4]


def test_bad_visible_tiles_name_their_row():
    for hands, visible in [(HAND_COUNTS, counts([5], [27, 27, 27])), (HANDS, counts([5], [0] * 5))]:
        with pytest.raises(InputError) as error:
            mahjong.shanten(hands, visible=visible)
        assert error.value.index == 1
    with pytest.raises(InputError, match="2 hands"):
        mahjong.shanten(HAND_COUNTS, visible=SEEN_COUNTS[:1])


def test_a_frame_of_wins_keeps_its_columns():
    wins = pd.DataFrame({"id": [7], "hand": ["22p45667s+5s [456m] [456p]"], "win": ["tsumo"]})
    rows = mahjong.score(wins, seat="East", keep="id")
    assert (rows["id"].tolist(), rows["points"].tolist()) == ([7], [3000])
    assert mahjong.score(wins)["points"].tolist() == [2000]


def test_logs_are_files_a_folder_or_strings():
    files = sorted(LOGS.iterdir())
    by_folder = mahjong.review(files=LOGS).to_pandas()
    assert by_folder.equals(mahjong.review(files=files).to_pandas())
    texts = [path.read_text() for path in files]
    assert mahjong.review(texts)["rank"].tolist() == by_folder["rank"].tolist()
    report = mahjong.stats(files=LOGS)
    assert report.mean("rank") == pytest.approx(by_folder["rank"].mean())
    assert report.mean("points") == pytest.approx(mahjong.score(texts)["points"].mean())


def test_logs_in_memory_lose_only_their_bad_rounds():
    log = (Path(__file__).parents[2] / "data/logs/one.mjlog").read_text()
    with pytest.warns(match="skipped 1"):
        rows = mahjong.review([log.replace("<D", "<E", 1), log], skip_invalid=True)
    assert len(set(zip(rows["game"], rows["round"], strict=True))) == 6 + 7


def test_a_path_given_as_cases_points_to_files(tmp_path):
    with pytest.raises(InputError, match="paths go in files="):
        mahjong.review(str(tmp_path))
