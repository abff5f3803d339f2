from collections import Counter

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from partitions import REMOVED, partition_of, scorer_of
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score, pair_confusion_matrix

from netrift.damage.objectives import ARI, DISPLACED, NMI
from netrift.damage.scoring import partition_sums, scores_of


def scores(scorer, found):
    return scorer.mean(scores_of(partition_sums(scorer, [partition_of(found)])))[0]


def check(reference, found):
    reference, found = np.asarray(reference), np.asarray(found)
    _, nmi, ari, cohesion, _ = scores(scorer_of(reference, target=0), found)
    survivors = found != REMOVED
    both = reference[survivors], found[survivors]
    if survivors.sum() < 2:
        assert np.isnan(nmi) and np.isnan(ari)
        return
    assert nmi == pytest.approx(normalized_mutual_info_score(*both), abs=1e-9)
    assert ari == pytest.approx(adjusted_rand_score(*both), abs=1e-9)
    targeted = found[survivors & (reference == reference[0])]
    if len(targeted) > 1:
        apart, together = pair_confusion_matrix(np.zeros_like(targeted), targeted)[1]
        assert cohesion == pytest.approx(together / (apart + together))


@given(
    st.lists(st.tuples(st.integers(0, 4), st.integers(REMOVED, 5)), min_size=1, max_size=40).filter(
        lambda pairs: any(found != REMOVED for _, found in pairs)
    )
)
@example([(0, 0)])
@example([(0, 0), (0, 0), (0, 0)])
@example([(0, 0), (0, 1), (0, 2)])
@example([(0, 0), (1, 0), (2, 0)])
@example([(0, 0), (1, 1), (2, 2)])
@example([(0, 0), (0, 1), (1, 0), (1, 1)])
@example([(0, REMOVED), (1, 0), (1, 0)])
@example([(0, REMOVED), (1, 0), (1, 1)])
def test_scores_on_the_survivors_are_scikit_learn_s(pairs):
    check(*zip(*pairs, strict=True))


@pytest.mark.parametrize("communities", [2, 3000])
def test_pair_counts_do_not_overflow_on_200_000_nodes(communities):
    generator = np.random.default_rng(0)
    reference, noise = generator.integers(communities, size=(2, 200_000))
    found = np.where(generator.random(200_000) < 0.3, noise, reference)
    found[1::50] = REMOVED
    check(reference, found)


@pytest.mark.parametrize("seed", range(20))
def test_scores_are_means_over_the_references_on_the_scored_survivors(seed):
    generator = np.random.default_rng(seed)
    first, *others = generator.integers(4, size=(4, 40))
    references = [first, *others, first]  # One that is drawn twice counts twice.
    found, scored = generator.integers(REMOVED, 5, size=40), generator.random(40) < 0.8
    row, kept = scores(scorer_of(*references, scored=scored), found), scored & (found != REMOVED)
    for objective, oracle in ((NMI, normalized_mutual_info_score), (ARI, adjusted_rand_score)):
        expected = np.mean([oracle(each[kept], found[kept]) for each in references])
        assert row[objective.column] == pytest.approx(expected, abs=1e-9)


def naive_displaced(reference, found):
    cells = Counter(pair for pair in zip(reference, found, strict=True) if pair[1] != REMOVED)
    matches = {}
    for (row, column), _ in cells.most_common():
        if row not in matches and column not in matches.values():
            matches[row] = column
    return cells.total() - sum(cells[match] for match in matches.items())


@pytest.mark.parametrize("seed", range(30))
def test_displaced_nodes_are_those_outside_a_greedy_one_to_one_match(seed):
    generator = np.random.default_rng(seed)
    shape = generator.integers(1, 6, size=2)
    sizes = generator.permutation(shape.prod())  # All different, so that no tie needs breaking.
    rows, columns = (np.repeat(each.ravel(), sizes + 1) for each in np.indices(shape))
    reference, found = np.r_[rows, 0], np.r_[columns, REMOVED]
    row = scores(scorer_of(reference, counts_displaced=True), found)
    assert row[DISPLACED.column] == naive_displaced(reference.tolist(), found.tolist())


def test_when_two_communities_merge_the_smaller_is_displaced():
    scorer = scorer_of([0, 0, 0, 1, 1], counts_displaced=True)
    assert scores(scorer, [0] * 5)[DISPLACED.column] == 2
