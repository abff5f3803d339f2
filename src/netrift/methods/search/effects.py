"""Estimating each candidate's effect from the detections of `screening`, by empirical Bayes.

The damage around a candidate is measured in three nested regions: its part of its community, its
community, and the whole network. The narrowest is the most precise and the widest the most
complete. So the estimate starts from a guess and widens step by step. Each step expects a multiple
of the one before, and believes what is measured beyond that as far as it stands out from its noise.
"""

from dataclasses import dataclass

import numpy as np

from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices, Integers

REGIONS = 3
_WIDENING = (
    1.0,
    2.5,
)  # The range allowed for an effect's usual ratio to that in the region inside.
# How far one node's ratio strays from the usual, as a share. This is a rough choice: an estimate
# would be inflated, since the candidates that stay in are those whose noise was lucky.
_SPREAD = 0.2
_TINY = 1e-30  # Far below any squared score. It keeps a noiseless detector from dividing by zero.


@dataclass(frozen=True, eq=False)
class Evidence:
    """The sums for regressing the damage around each candidate on whether it was removed."""

    nodes: Indices  # Sorted.
    guesses: Floats  # Each one's likely effect before any detection, up to a factor.
    draws: Floats  # The detections that it took part in, removed or not.
    # For each, the products of (removed, damage in each region) with each other, less their means.
    products: Floats

    @classmethod
    def none(cls, ranked: Indices = NO_NODES) -> Evidence:
        """Start from a ranking. Effects fall slowly along one, so the guess is 1 / root(rank)."""
        order, count = np.argsort(ranked), len(ranked)
        products = np.zeros((count, REGIONS + 1, REGIONS + 1))
        return cls(ranked[order], 1 / np.sqrt(order + 1), np.zeros(count), products)

    def add(self, places: Integers, removed: Flags, damage: Floats) -> None:
        """Add one round of the candidates at `places`, with a row for each detection.

        A round is centred by itself, since rounds remove different numbers of nodes.
        """
        values = np.array([removed, *damage])
        values -= values.mean(axis=1, keepdims=True)
        self.products[places] += np.einsum("idc,jdc->cij", values, values)
        self.draws[places] += len(removed) - 1

    def merged(self, other: Evidence) -> Evidence:
        both = Evidence.none(np.union1d(self.nodes, other.nodes))
        both.guesses[:] = 0.0
        for each in (self, other):
            places = np.searchsorted(both.nodes, each.nodes)
            both.guesses[places] = np.maximum(both.guesses[places], each.guesses)
            both.draws[places] += each.draws
            both.products[places] += each.products
        return both

    def ranking(self, allowed: Flags) -> Integers:
        """Return the places of the allowed candidates, the most damaging first."""
        order = np.lexsort((-self.guesses, -self.effects().round(12)))
        return order[allowed[self.nodes[order]]]

    def effects(self) -> Floats:
        """Return each candidate's estimated damage in the whole network, or 0 if never removed."""
        effects, tried = np.zeros(len(self.nodes)), self.draws > 0
        if tried.any():
            effects[tried] = _estimate(self.guesses[tried], self.draws[tried], self.products[tried])
        return effects


def _estimate(guesses: Floats, draws: Floats, products: Floats) -> Floats:
    information = products[:, 0, 0]
    slopes = products[:, 0, 1:] / information[:, None]
    residuals = products[:, 1:, 1:] - slopes[:, :, None] * products[:, None, 0, 1:]
    noise = residuals / (np.maximum(draws - 1, 1) * information)[:, None, None]  # Of the slopes.
    weights = guesses * information
    expected = guesses * max(0.0, _ratio(slopes[:, 0], guesses, weights))
    # The guess is rough, so how far the effects stray from it is estimated too.
    straying = _ratio((slopes[:, 0] - expected) ** 2 - noise[:, 0, 0], guesses, information)
    effects = expected + _shrunk(slopes[:, 0] - expected, noise[:, 0, 0], straying * guesses)
    for wide in range(1, REGIONS):
        narrow = wide - 1
        ratio = float(np.clip(_ratio(slopes[:, wide], slopes[:, narrow], weights), *_WIDENING))
        beyond = slopes[:, wide] - ratio * slopes[:, narrow]
        variance = (
            noise[:, wide, wide]
            - 2 * ratio * noise[:, wide, narrow]
            + ratio**2 * noise[:, narrow, narrow]
        )
        spread = _SPREAD * ratio * (np.abs(effects) + np.abs(effects).mean())
        effects = ratio * effects + _shrunk(beyond, variance, spread**2)
    return np.asarray(effects)


def _ratio(these: Floats, those: Floats, weights: Floats) -> float:
    return float((weights * these).sum() / ((weights * those).sum() or 1.0))


def _shrunk(measured: Floats, noise: Floats, signal: Floats) -> Floats:
    """Return the posterior means of values that vary around 0 by `signal`. Both are variances."""
    signal = np.maximum(signal, _TINY)
    return np.asarray(measured * signal / (signal + np.maximum(noise, 0)))
