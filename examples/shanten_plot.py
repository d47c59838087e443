"""A million mahjong hands, from an array to a dataframe to a plot.

It needs pandas and matplotlib.
"""

import matplotlib.pyplot as plt
import numpy as np

from handmill import mahjong

# Thirteen tiles from four of each kind, as counts of the 34 kinds.
rng = np.random.default_rng(1)
counts = rng.multivariate_hypergeometric([4] * 34, 13, size=1_000_000, method="count")

hands = mahjong.shanten(counts, useful=True).to_pandas()
live = hands.groupby("shanten")["useful_count"].mean()
exact = mahjong.odds()["shanten13"].to_pandas()

figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.5), layout="constrained")
shares = hands["shanten"].value_counts(normalize=True)
left.bar(shares.index, shares, label="a million hands")
left.plot(exact["value"].astype(int), exact["share"], "k_", markersize=25, label="exact")
left.set(xlabel="shanten as dealt", ylabel="share of hands")
left.legend()
right.bar(live.index, live)
right.set(xlabel="shanten as dealt", ylabel="live useful tiles, on average")
figure.savefig("shanten.png")
