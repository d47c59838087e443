import subprocess
import sys

import numpy as np
import pytest

from handmill import mahjong


@pytest.fixture
def command(tmp_path):
    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-m", "handmill", *map(str, arguments)],
            capture_output=True,
            cwd=tmp_path,
            check=True,
        )
        return done.stdout.decode()

    return run


@pytest.fixture(scope="session")
def tiles():
    """Enough hands to need several threads, as strings and as counts."""
    hands = mahjong.gen(30_000, seed=1, tiles=14)["hand"].tolist()
    counts = np.zeros((len(hands), 34), dtype=np.int64)
    for row, hand in enumerate(hands):
        for letter in reversed(hand):
            if letter.isalpha():
                first = 9 * "mpsz".index(letter)
            else:
                counts[row, first + int(letter) - 1] += 1
    return hands, counts
