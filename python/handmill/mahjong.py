"""Mahjong: the first win with perfect foresight, and shanten.

Cases in memory are strings in any notation, a table with the columns of a sheet, or an array:
`(N, 34)` counts for hands, and `(N, 136)` kinds from 0 to 33 for walls. Tiles are in the order
1m to 9m, 1p to 9p, 1s to 9s, 1z to 7z. `handmill mahjong COMMAND --help` describes each keyword
as a flag.
"""

from __future__ import annotations

from handmill._native import call

TYPE_CHECKING = False  # Importing `typing` would double the start-up of the command.
if TYPE_CHECKING:
    from handmill._types import Cases, Count, Counts, Files, Names, Path, Rows, Text


def play(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    seats: bool = False,
    dead_wall: int | None = None,
    keep: Names | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """Who wins every wall, and when.

    >>> won = play("123456789m123456789p123456789s1234567z" * 4)
    >>> won["seat"].tolist(), won["turn"].tolist()
    (['South'], [10])
    """
    return call("mahjong play", locals())


def stats(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    random: Count | None = None,
    seed: int | None = None,
    shard: str | None = None,
    tiles: int | None = None,
    seats: bool = False,
    dead_wall: int | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Counts:
    """How often each seat wins, at which turn and in which forms; or the shanten of hands.

    >>> stats(random=1000, seed=1, tiles=13).tables
    ['shanten']
    """
    return call("mahjong stats", locals())


def gen(
    n: Count,
    *,
    seed: int | None = None,
    shard: str | None = None,
    tiles: int | None = None,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """`n` random walls or hands. Without a seed, the table's `seed` says which it got.

    >>> len(shanten(gen(5, seed=1, tiles=14)))
    5
    """
    options = dict(locals())
    return call("mahjong gen", {"count": options.pop("n"), **options})


def shanten(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    useful: bool = False,
    keep: Names | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """How far every hand is from a win, and which tiles help.

    >>> import numpy as np
    >>> counts = np.zeros((1, 34), dtype=np.uint8)
    >>> counts[0, :9] = [3, 1, 1, 1, 1, 1, 1, 1, 3]
    >>> gates = shanten(counts, useful=True)
    >>> gates["shanten"].tolist(), int(gates["useful"].sum())
    ([0], 9)
    """
    return call("mahjong shanten", locals())


def discards(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    keep: Names | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """Every discard of every hand, ranked.

    >>> discards("123m456p789s1122z9m")["discard"][0]
    '9m'
    """
    return call("mahjong discards", locals())


def odds(
    *,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Counts:
    """Exact odds: a seat's chance of a win by each turn, and shanten as dealt.

    >>> round(odds().mean("shanten13"), 2)
    3.58
    """
    return call("mahjong odds", locals())


def explain(
    tiles: str,
    *,
    dead_wall: int | None = None,
    output: Path | None = None,
) -> Text:
    """How one wall is won, or what to do with one hand.

    >>> explain("1112345678999m").splitlines()[0]
    '1112345678999m: shanten 0 (ready)'
    """
    return call("mahjong explain", {"words": tiles, "dead_wall": dead_wall, "output": output})
