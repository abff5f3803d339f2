import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from netrift.damage.assessment import Trials
from netrift.damage.baselines import default_runs
from netrift.damage.changes import _discoveries, _fisher_tails, changed_fates
from netrift.damage.precision import fewest_runs, most_runs, runs_needed
from netrift.damage.statistics import Interval, crossed_samples, prediction_bound, worse_than_random


def trials(runs, fate_counts):
    return Trials(
        np.zeros((runs, 5)), np.zeros((runs, 1, 5)), np.array(fate_counts), None, None, []
    )


@given(st.integers(2, 200), st.integers(0, 1000))
def test_intervals_are_student_s(count, seed):
    samples = np.random.default_rng(seed).normal(size=count)
    interval = Interval.of(samples)
    expected = stats.ttest_1samp(samples, 0).confidence_interval()
    assert (interval.low, interval.high) == pytest.approx(tuple(expected))
    assert interval.mean == pytest.approx(samples.mean())


def test_constant_samples_give_a_point_and_never_a_negative_zero():
    assert Interval.of(np.full(5, 0.1)) == Interval(0.1, 0.1, 0.1)
    assert "-" not in repr(Interval.of(np.full(3, -1e-17)))


@pytest.mark.parametrize(
    ("distribution", "count"), [("normal", 5), ("normal", 99), ("lognormal", 19), ("lognormal", 99)]
)
def test_one_more_sample_passes_the_prediction_bound_about_one_time_in_twenty(distribution, count):
    draws = getattr(np.random.default_rng(0), distribution)(size=(6000 // count, count + 1))
    rate = np.mean(
        [row[at] > prediction_bound(np.delete(row, at)) for row in draws for at in range(count + 1)]
    )
    assert 0.03 < rate < 0.06


def test_the_verdict_needs_both_baselines_beaten_by_more_than_rounding():
    low, high = np.array([0.0, 0.01, 0.02]), np.array([0.5, 0.51, 0.52])
    assert worse_than_random(Interval.around(0.3, 0.1), low)
    assert not worse_than_random(Interval.around(0.3, 0.4), low)
    assert not worse_than_random(Interval.around(0.3, 0.1), high)
    assert not worse_than_random(Interval.around(1e-11, 0), np.zeros(5))


@pytest.mark.parametrize(("runs", "references"), [(10, 4), (50, 12), (90, 32), (3, 32)])
@pytest.mark.parametrize("spreads", [(1, 0, 0), (0, 1, 0), (1, 0.5, 1.5)])
def test_intervals_cover_both_the_runs_and_the_references(runs, references, spreads):
    generator, shapes = np.random.default_rng(0), [(runs, 1), (1, references), (runs, references)]
    scores = sum(
        s * generator.normal(size=(*it, 1000)) for s, it in zip(spreads, shapes, strict=True)
    )
    intervals = map(Interval.of, crossed_samples(scores, np.arange(references)).T)
    assert 0.92 < np.mean([each.low < 0 < each.high for each in intervals]) < 0.99


def test_the_pilot_asks_for_more_runs_the_noisier_it_is():
    noise, cost = np.tile([-1.0, 1.0], 50), 5e-4
    runs = [runs_needed(0.04 + spread * noise, 3, cost) for spread in (0, 0.015, 0.02, 1)]
    assert runs == [fewest_runs(cost), 220, 390, most_runs(cost)]  # (1.96 spread / 0.002) squared.


def test_a_change_can_show_among_thousands_of_communities_on_the_largest_graphs():
    runs = fewest_runs(cost=100.0)
    before = np.tile([runs, 0, 0, 0], (50_000, 1))
    after = np.r_[[[0, runs, 0, 0]], before[1:]]
    assert changed_fates(trials(runs, after), trials(runs, before))[:2] == ["split", None]


def test_default_runs_fall_with_cost_from_hundreds_to_three():
    runs = [default_runs(cost) for cost in np.logspace(-7, 3, 50)]
    assert runs == sorted(runs, reverse=True)
    assert runs[0] >= 200 and runs[-1] == 3


@given(st.integers(3, 800), st.data())
def test_fisher_s_test_is_scipy_s(runs, data):
    after, before = (data.draw(st.integers(0, runs)) for _ in range(2))
    expected = stats.fisher_exact([[after, runs - after], [before, runs - before]], "greater")
    assert _fisher_tails(after, before, runs)[0] == pytest.approx(expected.pvalue, abs=1e-12)


@given(st.integers(1, 40), st.integers(0, 1000))
def test_discoveries_are_benjamini_and_hochberg_s(count, seed):
    chances = np.random.default_rng(seed).random(count) ** 4
    assert np.array_equal(_discoveries(chances), stats.false_discovery_control(chances) <= 0.05)


def test_a_community_that_is_unstable_anyway_is_not_claimed():
    before = trials(100, [[30, 70, 0, 0], [98, 0, 2, 0], [100, 0, 0, 0], [10, 90, 0, 0]])
    after = trials(100, [[25, 75, 0, 0], [20, 5, 75, 0], [100, 0, 0, 0], [100, 0, 0, 0]])
    assert changed_fates(after, before) == [None, "merged", None, None]
