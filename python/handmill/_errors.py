class InputError(ValueError):
    """Bad cases, or a bad option.

    >>> from handmill import mahjong
    >>> mahjong.shanten(["11z", "11111z"])
    Traceback (most recent call last):
    handmill.InputError: row 2 (index 1): fifth copy of a tile: `1z`
    """

    __module__ = "handmill"

    index: int | None = None
    """For cases in memory, the bad one's index, from 0."""

    file: str | None = None
    """For a file, its name."""

    line: int | None = None
    """For a file, the bad line or row, from 1."""


def in_row(index: int, cause: str) -> InputError:
    error = InputError(f"row {index + 1} (index {index}): {cause}")
    error.index = index
    return error


def in_file(file: str, line: int, message: str) -> InputError:
    error = InputError(message)
    error.file, error.line = file, line
    return error


def in_keywords(message: str) -> InputError:
    """The command line's complaint, with its flags spelt as keywords."""
    import re

    complaint = " ".join(message.removeprefix("error: ").split("\n\n")[0].split())
    flag = r"(?<![\w-])--([a-z-]+)(?: <[^>]+>)?"
    return InputError(re.sub(flag, lambda found: found[1].replace("-", "_"), complaint))
