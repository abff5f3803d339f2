import pytest
from support import as_command, graph_of

import netrift


def test_karate_reaches_its_known_optimum_and_the_views_agree(karate):
    result = netrift.detect(karate)
    assert result.modularity == pytest.approx(0.41979, abs=1e-5)
    assert sorted(map(len, result.communities)) == [5, 6, 11, 12]
    assert result.membership == {
        node: number for number, members in enumerate(result.communities) for node in members
    }
    assert result.to_dict()["membership"] == result.membership


def test_more_runs_never_do_worse_and_seeds_matter(karate):
    single = [netrift.detect(karate, seed=seed, runs=1).modularity for seed in range(20)]
    assert len(set(single)) > 1
    for seed, quality in enumerate(single):
        assert netrift.detect(karate, seed=seed, runs=5).modularity >= quality - 1e-12


def test_it_is_the_reference_that_score_uses_whatever_the_jobs():
    ring = graph_of(3000, [(node, (node + 1) % 3000) for node in range(3000)])
    labels = netrift.detect(ring, seed=3, jobs=1).partition.labels
    assert (netrift.score(ring, [0], seed=3, runs=3, jobs=3).reference.labels == labels).all()
    assert (netrift.detect(ring, seed=4).partition.labels != labels).any()


def test_a_higher_resolution_finds_more_communities(karate):
    counts = [len(netrift.detect(karate, resolution=r).communities) for r in (0.01, 1, 100)]
    assert counts == [1, 4, 34]


@pytest.mark.parametrize("option", [{"runs": 0}, {"resolution": 0}, {"detector": "louvian"}])
def test_bad_options_are_refused(karate, option):
    with pytest.raises(netrift.NetriftError, match=f"--{next(iter(option))}"):
        as_command(netrift.detect)(karate, **option)
