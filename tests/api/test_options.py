import inspect
import pydoc
import re

import networkx as nx
import numpy as np
import pytest

import netrift

BUDGETS = {"attack": [2], "protect": [1, 1]}
FUNCTIONS = [name for name in netrift.__all__ if name.islower() and name != "__version__"]


@pytest.mark.parametrize("name", FUNCTIONS)
def test_help_shows_every_keyword_what_is_returned_and_an_example(name):
    function = getattr(netrift, name)
    signature, text = inspect.signature(function), pydoc.render_doc(function)
    assert all(each.kind != each.VAR_KEYWORD for each in signature.parameters.values())
    assert name == "load" or signature.parameters["seed"].default == 0
    assert re.findall(r"^ +(\w+) : ", text, re.MULTILINE) == list(signature.parameters)
    returned = function.__wrapped__.__annotations__["return"]
    assert getattr(netrift, signature.return_annotation) is returned
    assert ">>> " in text and not re.search(r"\s--\w", text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"k": 40}, "`k` is 40, but"),
        ({"community_by": "conductance"}, '`community_by` has no effect with `method="search"`'),
        ({"community_by": "density"}, "did you mean 'link-density'"),
        ({"adaptive": True}, "`adaptive=True` has no effect"),
        ({"header": "yes"}, "`header` must be True or False, not 'yes'"),
        ({"objective": "a --seed b"}, "unknown `objective` 'a --seed b':"),
        ({"candidates": ["it's --by"]}, "it's --by"),
        ({"output": "run --seed 3.txt"}, "`output` run --seed 3.txt must end in"),
        ({"by": "degree"}, 'to `method="network-greedy"` or `method="community-greedy"`'),
        ({"output": "--seed.txt"}, "`output` --seed.txt must end in"),
    ],
)
def test_errors_name_keywords_and_leave_the_user_s_text_alone(karate, options, message):
    with pytest.raises(netrift.NetriftError, match=re.escape(message)):
        netrift.attack(karate, **{"k": 2} | options)


def test_false_is_no_number_and_a_numpy_scalar_can_be_a_node(karate):
    with pytest.raises(netrift.NetriftError, match="`p_inside` must be a number"):
        netrift.validate(karate, remove=[0], task="diffusion", p_inside=False)
    day = np.datetime64("2020-01-01T00:00:00", "ns")
    graph = nx.relabel_nodes(nx.karate_club_graph(), {0: day})
    assert netrift.score(graph, day, runs=3).nodes == [day]


def test_a_refused_table_gets_keywords_that_read_it(tmp_path):
    (tmp_path / "ties.csv").write_text("Boss,Aide\nann,bo\nbo,cy\n")
    with pytest.raises(netrift.NetriftError, match="pass `header=True` or `header=False`"):
        netrift.load(tmp_path / "ties.csv")
    assert netrift.load(tmp_path / "ties.csv", source=1, target=2, header=True).edge_count == 2


@pytest.mark.parametrize(
    "name", ["attack", "compare", "detect", "info", "protect", "rank", "score", "validate"]
)
@pytest.mark.parametrize(("wrong", "right"), [("sed", "seed"), ("wieght", "weight")])
def test_a_misspelt_keyword_is_named_with_the_function_that_was_called(name, wrong, right):
    with pytest.raises(TypeError, match=rf"^{name}\(\) .* '{wrong}'\. Did you mean '{right}'"):
        getattr(netrift, name)("absent.txt", *BUDGETS.get(name, []), **{wrong: 1})


def test_rank_refuses_the_runs_that_it_would_ignore(karate):
    with pytest.raises(TypeError, match=r"rank\(\) .* 'runs'"):
        netrift.rank(karate, runs=5)


@pytest.mark.parametrize("option", ["output", "report", "checkpoint"])
def test_a_file_to_write_must_be_a_path(karate, option):
    with pytest.raises(netrift.NetriftError, match=f"`{option}` must be a file's path, not True"):
        netrift.compare(karate, 1, **{option: True})


def test_a_numpy_false_is_a_flag_left_off(karate, tmp_path):
    off = dict.fromkeys(("lowest", "exact"), np.False_)
    result = netrift.compare(karate, 1, by="degree", runs=3, checkpoint=tmp_path / "saved", **off)
    assert result.methods == ["network-greedy:degree"]
    assert netrift.validate(karate, remove=[0], lowest=np.False_, runs=3).nodes == ["0"]
