"""What holds for every command: labels stay text, and neither input nor finished work is lost."""

import errno
import json
import os
import subprocess
from unittest.mock import Mock

import pytest
from support import COMMAND, command_environment

from netrift.cli.main import run

LABELS = ["[bold]a[/]", ":smile:", "x\x1b[2Jy", "</script>", "[/nope]", "\u202eb"]
SHOWN = ["[bold]a[/]", ":smile:", r"x\x1b[2Jy", "</script>", "[/nope]", r"\u202eb"]
PAIRS = [(0, 1), (1, 2), (2, 0), (2, 3), (3, 4), (4, 5), (5, 3)]
GREEDY = ["-k", "2", "--method", "network-greedy", "--by", "degree", "--runs", "3"]
CALLS = {
    "info": [],
    "detect": [],
    "rank": [],
    "attack": GREEDY,
    "score": ["--remove", LABELS[2], "--runs", "3"],
    "compare": GREEDY,
    "validate": GREEDY,
    "protect": ["-k", "1", "-p", "2", "--effort", "quick", "--runs", "3"],
}


@pytest.fixture
def edges(tmp_path):
    path = tmp_path / "[b]\x1b[2J.csv"
    path.write_text("".join(f"{LABELS[a]},{LABELS[b]}\n" for a, b in PAIRS), encoding="utf-8")
    return str(path)


@pytest.mark.parametrize("name", CALLS)
def test_labels_and_file_names_stay_text(name, edges, capsys):
    assert run([name, edges, *CALLS[name]]) == 0
    printed = "".join(capsys.readouterr())
    assert "\x1b" not in printed and "\u202e" not in printed and "😄" not in printed
    assert r"[b]\x1b[2J.csv" in printed
    assert name == "compare" or any(label in printed for label in SHOWN)


@pytest.mark.parametrize("name", ["detect", "attack", "score", "compare", "rank", "protect"])
def test_a_full_disk_loses_no_result(name, edges, tmp_path, capsys, monkeypatch):
    call = [name, edges, *CALLS[name], "--json"]
    assert run(call) == 0
    expected = json.loads(capsys.readouterr().out)
    monkeypatch.setattr(os, "fsync", Mock(side_effect=OSError(errno.ENOSPC, "No space left")))
    assert run([*call, "--output", str(tmp_path / "out.csv")]) == 2
    printed, complaint = capsys.readouterr()
    assert json.loads(printed) == expected
    assert "No space left" in complaint and len(list(tmp_path.iterdir())) == 1


@pytest.mark.skipif(os.name != "posix", reason="needs /dev/stdin")
def test_the_file_behind_standard_input_is_not_overwritten(tmp_path):
    path = tmp_path / "edges.csv"
    path.write_text("1,2\n2,3\n")
    with path.open() as file:
        command = [*COMMAND, "detect", "-", "--output", path]
        done = subprocess.run(command, env=command_environment(), stdin=file, capture_output=True)
    assert done.returncode == 2 and b"would overwrite" in done.stderr
    assert path.read_text() == "1,2\n2,3\n"
