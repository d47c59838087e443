"""Times the Python package: `python benches/package.py [WORD]...` runs the rows with these words.

It needs `pip install . pyarrow pandas polars`, and for the peer `xiangting`.
"""

import importlib
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from handmill import bridge, mahjong

Job = Callable[[], object]
RNG = np.random.default_rng(1)


def seconds(*jobs: Job) -> list[float]:
    """The median time of each job. They take turns, and quick ones run many times in a turn."""

    def turn(job: Job, calls: int) -> float:
        start = time.perf_counter()
        for _ in range(calls):
            job()
        return (time.perf_counter() - start) / calls

    first = [turn(job, 1) for job in jobs]
    if max(first) > 2:
        return first
    first = [turn(job, 1) for job in jobs]
    turns = [
        [turn(job, int(0.01 / once) + 1) for job, once in zip(jobs, first, strict=True)]
        for _ in range(1 if max(first) > 0.1 else 7)
    ]
    return [statistics.median(times) for times in zip(*turns, strict=True)]


def spelt(time: float) -> str:
    unit, size = next(u for u in [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 0)] if time >= u[1])
    return f"{time / (size or 1e-9):.3g} {unit}"


def heading(*names: str) -> None:
    print(f"\n| {' | '.join(names)} |\n|{'---|' * len(names)}")


def ratio(one: float, other: float) -> str:
    return f"{one / other:.3g} ({spelt(one)} / {spelt(other)})"


def is_wanted(name: str) -> bool:
    return all(word in name for word in sys.argv[1:])


def counts(hands: int, tiles: int) -> NDArray[np.uint8]:
    return RNG.multivariate_hypergeometric([4] * 34, tiles, hands, method="count").astype(np.uint8)


def shuffled(row: NDArray[Any], rows: int) -> NDArray[np.uint8]:
    return RNG.permuted(np.tile(row.astype(np.uint8), (rows, 1)), axis=1)


def peer() -> None:
    xiangting = importlib.import_module("xiangting")
    four = xiangting.PlayerCount.FOUR
    heading("One thread, as a multiple of a loop over `xiangting`", "Measured", "Target")
    hands = counts(1_000_000, 13)
    few = hands[:20_000].tolist()
    for name, theirs, useful, column, target in [
        ("shanten", xiangting.calculate_replacement_number, False, "shanten", 40),
        ("useful tiles", xiangting.calculate_necessary_tiles, True, "useful", 12),
    ]:
        for kind in ["uint8", "int64"]:
            ours = partial(mahjong.shanten, hands.astype(kind), useful=useful, threads=1)
            loop, call = seconds(
                lambda: [theirs(hand, four) for hand in few],  # noqa: B023
                lambda: ours()[column],  # noqa: B023
            )
            loop, call = loop / len(few), call / len(hands)
            print(f"| {name}, `{kind}` | {ratio(loop, call)} | {target} |")


def against_the_command(folder: Path) -> None:
    heading("1 GB, Python against the command", "Measured")
    bridge.gen(25_000_000, seed=1, output=folder / "hands")
    command = [sys.executable, "-m", "handmill", "bridge", "stats", str(folder / "hands")]
    run = partial(subprocess.run, stdout=subprocess.DEVNULL, check=True)
    ours, theirs, start = seconds(
        partial(bridge.stats, files=folder / "hands"),
        partial(run, command),
        partial(run, [*command[:3], "--version"]),
    )
    print(f"| `bridge.stats(files=...)` | {ratio(ours, theirs - start)} |")


def forms(
    array: NDArray[np.uint8], column: pl.Series, folder: Path
) -> Iterator[tuple[str, dict[str, Any]]]:
    path = folder / "cases"
    yield "array", {"cases": array}
    yield "strings", {"cases": column.to_list()}
    yield "Arrow column", {"cases": column}
    yield "Arrow table", {"cases": column.to_frame()}
    column.to_frame().write_csv(path, include_header=False)
    yield "text file", {"files": path}
    column.to_frame().write_parquet(path)
    yield "Parquet file", {"files": path}


def grid(folder: Path) -> None:
    # Ten million walls would take 3 GB as strings.
    kinds: list[tuple[str, int, Callable[[int], Any], Callable[[int], Any], list[Any]]] = [
        (
            "hand",
            10**7,
            partial(shuffled, np.arange(52) < 13),
            bridge.gen,
            [bridge.bid, bridge.stats],
        ),
        (
            "hand",
            10**7,
            partial(counts, tiles=14),
            partial(mahjong.gen, tiles=14),
            [mahjong.shanten, mahjong.discards, mahjong.stats],
        ),
        (
            "wall",
            10**6,
            partial(shuffled, np.arange(136) // 4),
            mahjong.gen,
            [mahjong.play, mahjong.stats],
        ),
    ]
    heading("One call", "1 case", "1,000", "10M hands or 1M walls")
    for case, most, array, gen, functions in kinds:
        times: dict[str, list[float]] = {}
        names = {f: f"`{f.__module__.split('.')[1]}.{f.__name__}`, {case}s" for f in functions}
        for size in [1, 1000, most] if any(map(is_wanted, names.values())) else []:
            rows = gen(size)
            for form, cases in forms(array(size), pl.DataFrame(rows)[case], folder):
                for function, name in names.items():
                    times.setdefault(f"{name}, {form}", []).extend(
                        seconds(partial(function, **cases))
                    )
        for name, row in sorted(times.items()):
            print(f"| {name} | {' | '.join(map(spelt, row))} |", flush=True)


def boards_and_logs(folder: Path) -> None:
    heading("One call", "1 board or game", "100,000 boards or 1,000 games", "Ten times that")
    game = (Path(__file__).parent.parent / "data/logs/one.mjlog").read_bytes()
    boards, logs = folder / "boards.pbn", folder / "games.mjlog"
    jobs: dict[str, Job] = {
        "`bridge.deals`": partial(bridge.deals, files=boards, column=["ns(aces)"]),
        "`bridge.stats`": partial(bridge.stats, files=boards, table=["ns(spades)"]),
        "`mahjong.score`": partial(mahjong.score, files=logs),
        "`mahjong.review`": partial(mahjong.review, files=logs),
        "`mahjong.stats`": partial(mahjong.stats, files=logs),
    }
    rows: dict[str, list[float]] = {name: [] for name in jobs}
    for deals, games in [(1, 1), (10**5, 10**3), (10**6, 10**4)]:
        bridge.gen(deals, seed=1, deals=True, output=boards)
        logs.write_bytes(game * games)
        for name, job in jobs.items():
            rows[name] += seconds(job)
    for name, row in rows.items():
        print(f"| {name} | {' | '.join(map(spelt, row))} |")


def results() -> None:
    heading("A million rows of `bridge.bid`", "Time")
    table = bridge.bid(shuffled(np.arange(52) < 13, 10**6))
    jobs: dict[str, Job] = {
        f'`t["{name}"]`': partial(table.__getitem__, name) for name in ["hcp", "bid", "hand"]
    }
    jobs |= {
        "`polars.DataFrame(t)`": partial(pl.DataFrame, table),
        "`t.to_pandas()`": table.to_pandas,
    }
    for name, job in jobs.items():
        print(f"| {name} | {spelt(seconds(job)[0])} |")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        command = partial(against_the_command, Path(scratch))
        parts: dict[str, Job] = {"peer": peer, "results": results, "command": command}
        parts["boards and logs"] = partial(boards_and_logs, Path(scratch))
        for name in filter(is_wanted, parts):
            parts[name]()
        grid(Path(scratch))
