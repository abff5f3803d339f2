import numpy as np
import pytest

import netrift

BUDGETS = {"attack": [2], "protect": [1, 1]}


@pytest.mark.parametrize(
    "name", ["attack", "compare", "detect", "info", "protect", "rank", "score", "validate"]
)
@pytest.mark.parametrize(("wrong", "right"), [("sed", "seed"), ("wieght", "weight")])
def test_a_misspelt_keyword_is_named_with_the_function_that_was_called(name, wrong, right):
    with pytest.raises(TypeError, match=rf"^{name}\(\) .* '{wrong}' \(did you mean '{right}'"):
        getattr(netrift, name)("absent.txt", *BUDGETS.get(name, []), **{wrong: 1})


def test_rank_refuses_the_runs_that_it_would_ignore(karate):
    with pytest.raises(TypeError, match=r"rank\(\) .* 'runs'"):
        netrift.rank(karate, runs=5)


@pytest.mark.parametrize("option", ["output", "report", "checkpoint"])
def test_a_file_to_write_must_be_a_path(karate, option):
    with pytest.raises(netrift.NetriftError, match=f"--{option} must be a file's path, not True"):
        netrift.compare(karate, 1, **{option: True})


def test_a_numpy_false_is_a_flag_left_off(karate, tmp_path):
    off = dict.fromkeys(("lowest", "exact"), np.False_)
    result = netrift.compare(karate, 1, by="degree", runs=3, checkpoint=tmp_path / "saved", **off)
    assert result.methods == ["network-greedy:degree"]
    assert netrift.validate(karate, remove=[0], lowest=np.False_, runs=3).nodes == ["0"]
