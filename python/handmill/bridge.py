"""Bridge: opening bids and bidding systems.

Hands in memory are strings in any notation, a table with the columns of a sheet, or an array
`(N, 52)` of ones and zeros: spades first, ace first. `handmill bridge COMMAND --help` describes
each keyword as a flag.
"""

from __future__ import annotations

from handmill._native import call

TYPE_CHECKING = False  # Importing `typing` would double the start-up of the command.
if TYPE_CHECKING:
    from typing import Any

    from handmill._types import Cases, Count, Counts, Files, Names, Path, Rows, Text


def bid(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    system: Path | None = None,
    where: str | None = None,
    opens: str | None = None,
    seat: str | None = None,
    keep: Names | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """The opening bid of every hand.

    >>> bid(["A2.KJT92.3.KQ743", "KQ.T84.KQJ8.AQT5"], system="sayc")["bid"].tolist()
    ['1 Hearts', '1 No Trump']
    """
    return call("bridge bid", locals())


def stats(
    cases: Cases | None = None,
    *,
    files: Files | None = None,
    random: Count | None = None,
    seed: int | None = None,
    shard: str | None = None,
    system: Path | None = None,
    where: str | None = None,
    opens: str | None = None,
    seat: str | None = None,
    input_format: str | None = None,
    skip_invalid: bool = False,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Counts:
    """How often each bid, rule, point count and shape occurs, beside the exact odds.

    >>> stats(random=100_000, seed=1, where="hcp >= 12").verdict
    'fair'
    """
    return call("bridge stats", locals())


def gen(
    n: Count,
    *,
    seed: int | None = None,
    shard: str | None = None,
    deals: bool = False,
    system: Path | None = None,
    where: str | None = None,
    opens: str | None = None,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Rows:
    """`n` random hands or deals. Without a seed, the table's `seed` says which it got.

    >>> gen(3, seed=7, deals=True).columns
    ['case', 'board', 'dealer', 'vulnerable', 'deal']
    >>> set(bid(gen(100, seed=7, opens="1NT"))["bid"])
    {'1 No Trump'}
    """
    options = dict(locals())
    return call("bridge gen", {"count": options.pop("n"), **options})


def odds(
    *,
    system: Path | None = None,
    where: str | None = None,
    opens: str | None = None,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Counts:
    """Exact counts by bid, rule, points and shape, over all hands.

    >>> odds(where="hcp == 37").cases
    4
    """
    return call("bridge odds", locals())


def check(
    system: Path,
    *,
    output: Path | None = None,
    threads: int | None = None,
) -> list[str] | Any:
    """The dead rules and gaps in a bidding system, each in words.

    >>> check("sayc")
    []
    """
    return call("bridge check", locals())


def diff(
    old: Path,
    new: Path,
    *,
    output: Path | None = None,
    format: str | None = None,
    threads: int | None = None,
) -> Counts:
    """Which hands change bid from one system to another, exactly.

    >>> len(diff("sayc", "sayc")["change"])
    0
    """
    options = dict(locals())
    return call("bridge diff", {"words": [options.pop("old"), options.pop("new")], **options})


def explain(
    hand: str,
    *,
    system: Path | None = None,
    output: Path | None = None,
) -> Text:
    """Why one hand gets its bid.

    >>> "1 Hearts" in explain("A2.KJT92.3.KQ743", system="sayc")
    True
    """
    return call("bridge explain", {"words": hand, "system": system, "output": output})


def systems(
    name: str | None = None,
    *,
    output: Path | None = None,
) -> list[str] | Text:
    """The names of the built-in systems, or the file of one.

    >>> systems()
    ['contest', 'sayc', 'acol', 'precision']
    """
    return call("bridge systems", {"words": name, "output": output})
