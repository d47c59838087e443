"""Each command is a function that gives what the command does."""

import doctest
import inspect
import io
import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import handmill
from handmill import InputError, bridge, mahjong

GAMES = {"bridge": bridge, "mahjong": mahjong}


def test_every_command_is_a_function_and_every_flag_a_keyword(command):
    for game, module in GAMES.items():
        names = re.findall(r"^  ([a-z]+)  ", command(game, "--help"), re.MULTILINE)
        assert len(names) > 7
        for name in set(names) - {"help"}:
            flags = re.findall(
                r"^  (?:-\w,|   ) --([\w-]+)", command(game, name, "-h"), re.MULTILINE
            )
            keywords = set(inspect.signature(getattr(module, name)).parameters)
            # `n` and the systems that `diff` compares come first, without a keyword.
            missing = (
                {flag.replace("-", "_") for flag in flags}
                - keywords
                - {"help", "version", "threads"}
            )
            assert missing <= {"gen": {"count"}, "diff": {"system"}}.get(name, set()), name


@pytest.mark.parametrize("module", [handmill, bridge, mahjong, handmill._reports])
def test_the_docstrings_examples_run(module):
    failed, tried = doctest.testmod(module)
    assert failed == 0 and tried > 0


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_the_manuals_examples_run(page, tmp_path, monkeypatch):
    checkout = Path(__file__).parents[2]
    manual = (checkout / page).read_text()
    (tmp_path / "data").symlink_to(checkout / "data")
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(manual.replace("```", "\n"), {}, "manual", None, 0)
    failed, tried = doctest.DocTestRunner(optionflags=doctest.NORMALIZE_WHITESPACE).run(test)
    assert failed == 0 and tried > 3


def test_functions_give_what_the_commands_print(command, tmp_path):
    deals = tmp_path / "deals.pbn"
    assert bridge.gen("1k", seed=3, deals=True, output=deals) is None
    assert deals.read_bytes().decode() == command("bridge", "gen", "-n1k", "--seed=3", "--deals")
    rows = bridge.bid(files=[deals, str(deals)], seat="east", where="hcp > 9", format="csv")
    assert rows == command(
        "bridge", "bid", deals, deals, "--seat=east", "--where=hcp > 9", "--format=csv"
    )
    report = bridge.stats(files=deals, system="sayc", threads=1)
    printed = command("bridge", "stats", deals, "--system=sayc", "--format=json")
    assert report.to_dict() == json.loads(printed)
    assert mahjong.explain("11z") == command("mahjong", "explain", "11z")
    assert bridge.gen(2, seed=1, format="parquet")[:4] == b"PAR1"


def test_a_changed_system_file_is_read_again(tmp_path):
    system = tmp_path / "mine.toml"
    for bid in ["1 Clubs", "2 Hearts"]:
        system.write_text(f"name = 'mine'\n[[rule]]\nname = 'all'\nbid = '{bid}'")
        assert bridge.bid("A2.KJT92.3.KQ743", system=system)["bid"].tolist() == [bid]
    system.write_text(system.read_text() + "\n[[rule]]\nname = 'dead'\nbid = '1C'")
    assert ["dead" in finding for finding in bridge.check(system)] == [True]


def test_a_fresh_seed_is_told():
    hands = bridge.gen(np.int64(5))
    assert bridge.gen(5.0, seed=hands.seed)["hand"].tolist() == hands["hand"].tolist()


def test_reports_merge_save_and_pickle(tmp_path):
    whole = mahjong.stats(random=1e4, seed=2, seats=True)
    first, second = (
        mahjong.stats(random=10**4, seed=2, seats=True, shard=f"{n}/2") for n in (1, 2)
    )
    second.save(tmp_path / "second.json")
    assert handmill.merge([pickle.loads(pickle.dumps(first)), tmp_path / "second.json"]) == whole
    assert (whole.cases, whole.verdict, whole["seat"]["count"].sum()) == (10_000, "fair", 10_000)
    assert "<html" in whole._repr_html_() and repr(whole).startswith("Mahjong: 10,000 walls")
    with pytest.raises(InputError, match=r"report 2 .* counted twice"):
        handmill.merge([first, first])
    with pytest.raises(KeyError, match="seat, turn"):
        whole["bid"]


def test_exact_counts_stay_exact(command):
    rows = [line.split(",") for line in command("mahjong", "odds", "--format=csv").splitlines()]
    counts = [int(row[2]) for row in rows if row[0] == "win_by_turn"]
    assert mahjong.odds()["win_by_turn"]["count"].tolist() == counts and max(counts) > 2**64


def test_errors_say_what_is_wrong(tmp_path):
    path = tmp_path / "hands.txt"
    path.write_text("11z\n\n11111z\n")
    with pytest.raises(InputError, match=r"hands\.txt:3:5: fifth copy") as raised:
        mahjong.shanten(files=path)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert (copy.file, copy.line, copy.index) == (str(path), 3, None)
    with pytest.raises(FileNotFoundError, match="missing"):
        mahjong.shanten(files=tmp_path / "missing")
    for output in [io.StringIO(), b"rows.csv", {}]:
        with pytest.raises(TypeError, match="a path, not"):
            mahjong.shanten("1z", output=output)
    for call, message in [
        (lambda: bridge.bid(), "either cases or files"),
        (lambda: bridge.bid(files=[]), "either cases or files"),
        (lambda: mahjong.shanten("1z", files=path), "either cases or files"),
        (lambda: mahjong.stats("1z", random=5), "either cases or a number"),
        (lambda: mahjong.play([], dead_wall=99), "'dead_wall': a dead wall has"),
        (lambda: bridge.stats(random=5, seat="north"), "'random' cannot be used with 'seat'"),
        (lambda: bridge.odds(where="hpc > 3"), "did you mean `hcp`"),
        (lambda: bridge.gen(-1), "whole number"),
        (lambda: mahjong.shanten(files=path, output=path), "also an input"),
    ]:
        with pytest.raises(InputError, match=message):
            call()
