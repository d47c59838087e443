"""Bridge hands and mahjong walls, analysed in bulk.

Each command of `handmill` is a function, and each flag a keyword.

>>> from handmill import bridge, mahjong
>>> bridge.bid("A2.KJT92.3.KQ743")["bid"].tolist()
['1 Hearts']
>>> mahjong.stats(random=10_000, seed=1).cases
10000

A function gives a `Table` or a `Report`. With `output=`, it writes that file instead of keeping
rows in memory. With only `format=`, it gives what the command would print.
"""

from handmill import bridge, mahjong
from handmill._errors import InputError
from handmill._native import VERSION, Table
from handmill._reports import Report, merge

__version__ = VERSION
__all__ = ["InputError", "Report", "Table", "bridge", "mahjong", "merge"]
