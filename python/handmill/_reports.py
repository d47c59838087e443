from __future__ import annotations

from handmill import _native
from handmill._errors import InputError

TYPE_CHECKING = False  # Importing `typing` would double the start-up of the command.
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

    from handmill._types import Counts, Path


class Report:
    """Named tables of counts. It prints as text, and shows as a page in a notebook.

    >>> from handmill import bridge
    >>> report = bridge.stats(random=100_000, seed=1)
    >>> report.cases, report.verdict, report.tables
    (100000, 'fair', ['bid', 'rule', 'hcp', 'shape'])
    >>> report["bid"].columns
    ['table', 'value', 'count', 'share', 'expected']
    >>> round(report.mean("hcp"))
    10
    """

    __module__ = "handmill"

    def __init__(self, native: _native.Report) -> None:
        self._native = native

    def to_dict(self) -> dict[str, Any]:
        """All that its JSON form holds."""
        import json

        return dict(json.loads(self._native.json()))

    @property
    def cases(self) -> int:
        """How many cases were counted."""
        return int(self.to_dict()["cases"])

    @property
    def verdict(self) -> str | None:
        """`fair`, `suspicious`, `too_few_cases` or `dealt_to_order`; `None` if there is no test."""
        verdict = self.to_dict()["verdict"]
        return str(verdict["result"]) if verdict else None

    @property
    def tables(self) -> list[str]:
        """The names of the tables."""
        return [table["name"] for table in self.to_dict()["tables"]]

    def __iter__(self) -> Iterator[str]:
        return iter(self.tables)

    def __getitem__(self, name: str) -> _native.Table:
        """The table with this name, with the columns of a report's CSV."""
        table = self._native.table(name)
        if table is None:
            raise KeyError(f"no table {name!r}; there are {', '.join(self.tables)}")
        return table

    def mean(self, name: str) -> float | None:
        """The mean of the table with this name, or `None` if its values are not numbers."""
        mean = {table["name"]: table for table in self.to_dict()["tables"]}[name].get("mean")
        return float(mean["value"]) if mean else None

    def save(self, path: Path, *, format: str | None = None) -> None:
        """Writes it in the format that the extension names. `merge` reads JSON back."""
        merge([self], output=path, format=format)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and self._native.json() == other._native.json()

    def __repr__(self) -> str:
        return str(merge([self], format="text")).rstrip()

    def _repr_html_(self) -> str:
        # In a frame, the page's styles leave the notebook's alone.
        page = str(merge([self], format="html")).replace("&", "&amp;").replace('"', "&quot;")
        return f'<iframe sandbox srcdoc="{page}" style="width:100%;height:40rem;border:0"></iframe>'


def merge(
    reports: Report | Path | Iterable[Report | Path],
    *,
    output: Path | None = None,
    format: str | None = None,
) -> Counts:
    """Adds up reports, or the JSON files of reports. With one file, this opens it.

    >>> import handmill
    >>> parts = [handmill.mahjong.stats(random=1000, seed=1, shard=f"{n}/2") for n in (1, 2)]
    >>> handmill.merge(parts) == handmill.mahjong.stats(random=1000, seed=1)
    True
    """
    is_one = isinstance(reports, str | Report | dict) or hasattr(reports, "__fspath__")
    several: Any = [reports] if is_one else reports
    words = [report._native if isinstance(report, Report) else report for report in several]
    if not words:
        raise InputError("there is no report to merge")
    return _native.call("merge", {"words": words, "output": output, "format": format})
