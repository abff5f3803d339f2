import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from partitions import REMOVED, partition_of
from sklearn.metrics import adjusted_rand_score, normalized_mutual_info_score, pair_confusion_matrix

from netrift.communities.detector import Detector
from netrift.damage.scoring import Scorer, score_partitions


def check(reference, found):
    reference, found = np.asarray(reference), np.asarray(found)
    scorer = Scorer(partition_of(reference), Detector(), target=0)
    _, nmi, ari, cohesion = score_partitions(scorer, [partition_of(found)])[0]
    survivors = found != REMOVED
    both = reference[survivors], found[survivors]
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
