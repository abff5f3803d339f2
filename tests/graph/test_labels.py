import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from netrift import NetriftError
from netrift.graph.labels import Labels, label_key, order_labels

TEXTS = st.text("-+.0129aB", max_size=4)
WHOLE = st.integers(-(10**20), 10**20)


@given(
    st.one_of(
        st.lists(kind, min_size=1, unique=True)
        for kind in (TEXTS, WHOLE, WHOLE.map(str), TEXTS | WHOLE | st.tuples(WHOLE, TEXTS))
    )
)
def test_every_kind_of_label_takes_the_one_order_and_is_found(values):
    labels, order = order_labels(values)
    assert labels.take() == sorted(values, key=label_key) == [values[at] for at in order]
    assert labels.take(labels.locate(values, "")) == values


def test_numbers_come_first_and_by_value():
    labels, _ = order_labels(["b", "10", "7", "B", "007", "-1", "2.5"])
    assert labels.take() == ["-1", "2.5", "007", "7", "10", "B", "b"]


def test_whole_numbers_are_found_only_by_their_exact_spelling():
    labels = Labels(np.array([-3, 7, 10]), as_text=True)
    assert labels.find_all(["7", 7, "007", "7.0", "11", "-3", "9" * 30]) == [
        1,
        1,
        None,
        None,
        None,
        0,
        None,
    ]
    with pytest.raises(NetriftError, match=r"--remove: unknown node '8' .*from -3 to 10"):
        labels.locate(["8"], "--remove")
