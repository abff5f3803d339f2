"""Combining each node's noisy measurement with what nodes like it do, by empirical Bayes.

This is the small-area model of Fay and Herriot (1979). A node's true value is a linear function of
its predictors plus a departure of its own, whose usual size is fitted too. A few nodes depart far
more than the rest, so the departures are a mixture of normal distributions (Stephens, 2017). A
precise or a surprising measurement then stands, and a vague one gives way to the prediction.
"""

from typing import NamedTuple

import numpy as np
lazy from scipy.optimize import nnls

from netrift.runtime.arrays import Floats, Integers

_SIZES = np.array([0.25, 1.0, 4.0, 16.0, 64.0, 256.0])[:, None]  # Multiples of the usual variance.
_FITS, _MIXTURE_STEPS = 4, 25
_LEAST_DEPARTURE = 0.3  # As a share of the prediction. Measurements too noisy to tell suggest 0.
# Standard deviations before any measurement, in units of a guide's size: of the ratio to the guide,
# and of what each other predictor adds. These are rough choices.
_RATIO_DOUBT, _SLOPE_DOUBT = 0.3, 0.05
_TINY = 1e-30  # Far below any variance. It keeps a noiseless detector from dividing by zero.


class Estimates(NamedTuple):
    means: Floats
    variances: Floats  # Infinite where nothing is known.

    def plus(self, other: Estimates) -> Estimates:
        return Estimates(self.means + other.means, self.variances + other.variances)

    def updated(self, measured: Estimates) -> Estimates:
        """Return what is known after an independent measurement."""
        variances = self.variances + _TINY
        gain = variances / (variances + measured.variances)
        means = self.means + gain * (measured.means - self.means)
        return Estimates(means, (1 - gain) * variances)


def shrink(measured: Estimates, predictors: Floats, sample: Integers) -> Estimates:
    """Return every node's posterior. The model is fitted to the nodes of `sample`."""
    sample = sample[np.isfinite(measured.variances[sample])]
    values, noise = measured.means[sample], measured.variances[sample] + _TINY
    slopes, spreads = _fit(values, noise, predictors[:, sample])
    expected = slopes @ predictors
    usual = np.maximum(spreads @ predictors**2, (_LEAST_DEPARTURE * expected) ** 2)
    return _posterior(measured, Estimates(expected, usual), sample)


def shrink_toward(
    measured: Estimates, guide: Estimates, ratio: float, predictors: Floats, sample: Integers
) -> Estimates:
    """Do the same for values that are likely to be about `ratio` times those of the `guide`.

    Their measurements may be nearly all noise, which a free fit would follow. So the guide sets the
    size of the departures, and the slopes are drawn toward that ratio (ridge regression).
    """
    sample = sample[np.isfinite(measured.variances[sample])]
    sizes = guide.means**2 + guide.variances
    scales = np.sqrt(sizes.mean() / np.maximum(np.mean(predictors**2, axis=1), _TINY))[:, None]
    terms = np.r_[[_RATIO_DOUBT * guide.means], _SLOPE_DOUBT * scales * predictors]
    usual = _LEAST_DEPARTURE**2 * sizes + np.sum(terms[1:] ** 2, axis=0)
    surprises = (measured.means - ratio * guide.means)[sample]
    weighted = terms[:, sample] / (measured.variances + usual + _TINY)[sample]
    slopes = np.linalg.solve(
        weighted @ terms[:, sample].T + np.eye(len(terms)), weighted @ surprises
    )
    return _posterior(measured, Estimates(ratio * guide.means + slopes @ terms, usual), sample)


def _posterior(measured: Estimates, model: Estimates, sample: Integers) -> Estimates:
    expected, usual = model
    departures, noise = (measured.means - expected)[sample], measured.variances[sample] + _TINY
    shares = _mixture(departures, noise, usual[sample])
    known = np.isfinite(measured.variances)
    weights = np.repeat(shares, len(expected), axis=1)
    weights[:, known] *= _likelihoods(
        (measured.means - expected)[known], measured.variances[known] + _TINY, usual[known]
    )
    weights /= weights.sum(axis=0)
    each = Estimates(expected, _SIZES * usual).updated(measured)
    means = (weights * each.means).sum(axis=0)
    return Estimates(means, (weights * (each.variances + (each.means - means) ** 2)).sum(axis=0))


def _fit(values: Floats, noise: Floats, predictors: Floats) -> tuple[Floats, Floats]:
    """Return the coefficients of the mean, and those of the departures' variance.

    Each fit weights the nodes by the variance that the one before gave them.
    """
    variances = noise + np.mean(values**2) * np.mean(predictors**2, axis=0)
    for _ in range(_FITS):
        weights = 1 / np.sqrt(variances)
        slopes = np.linalg.lstsq((predictors * weights).T, values * weights, rcond=1e-9)[0]
        expected = slopes @ predictors
        beyond_noise = (values - expected) ** 2 - noise
        squares = predictors**2 / variances
        sizes = np.maximum(squares.max(axis=1, initial=0), _TINY)
        spreads = nnls(squares.T / sizes, beyond_noise / variances, maxiter=1000)[0] / sizes
        variances = noise + np.maximum(spreads @ predictors**2, (_LEAST_DEPARTURE * expected) ** 2)
    return slopes, spreads


def _mixture(departures: Floats, noise: Floats, usual: Floats) -> Floats:
    """Return the share of nodes that has each of the sizes, by expectation maximisation.

    It starts from shares that keep the variance near the usual, and they count as one node.
    """
    likelihoods, first = _likelihoods(departures, noise, usual), np.minimum(1, _SIZES**-1.5)
    shares = first = first / first.sum()
    for _ in range(_MIXTURE_STEPS):
        weights = shares * likelihoods
        counts = (weights / weights.sum(axis=0)).sum(axis=1, keepdims=True) + first
        shares = counts / counts.sum()
    return np.asarray(shares)


def _likelihoods(departures: Floats, noise: Floats, usual: Floats) -> Floats:
    """Return a row for each size, relative to each node's likeliest."""
    variances = _SIZES * usual + noise
    logarithms = -0.5 * (departures**2 / variances + np.log(variances))
    return np.asarray(np.exp(logarithms - logarithms.max(axis=0)))
