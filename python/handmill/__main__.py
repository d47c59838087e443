"""The `handmill` command."""

import sys

from handmill import _native


def main() -> int:
    return _native.main(["handmill", *sys.argv[1:]])


if __name__ == "__main__":
    sys.exit(main())
