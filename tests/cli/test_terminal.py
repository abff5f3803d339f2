import itertools
import unicodedata

from hypothesis import given
from hypothesis import strategies as st

from netrift.cli import terminal
from netrift.runtime.progress import notice, track


@given(st.text(st.characters(max_codepoint=0x2100)))
def test_no_control_character_reaches_the_terminal(text):
    assert all(unicodedata.category(each) != "Cc" for each in terminal.line(text).plain)


def test_quick_work_shows_nothing(capsys):
    with terminal.showing_progress(), track("Quick", 2) as advance:
        advance(1)
    assert tuple(capsys.readouterr()) == ("", "")


def test_long_work_logs_the_time_left_on_standard_error(capsys, monkeypatch):
    monkeypatch.setattr(terminal, "monotonic", itertools.count(step=60).__next__)
    with terminal.showing_progress(), track("[b]Long", 4) as advance:
        advance(1)
        notice("[b]Note")
    assert tuple(capsys.readouterr()) == ("", "[b]Long: 25%, about 0:03:00 left\n[b]Note\n")
