import inspect
import json
import os
import re
import subprocess
import sys
from unittest.mock import Mock

import pytest
from support import COMMAND, command_environment, run_process

import netrift
from netrift.cli.main import PRINTERS, run

NAMES = list(PRINTERS)
HEAVY = {"numpy", "numba", "scipy", "polars", "igraph", "altair", "dask", "distributed", "pandas"}
DEGREE = ["attack", "karate", "-k", "2", "--method", "network-greedy", "--by", "degree"]


def heavy_libraries_after(program):
    program += "\nimport sys; print(*{name.partition('.')[0] for name in sys.modules})"
    printed = subprocess.check_output([sys.executable, "-c", program], env=command_environment())
    return HEAVY & set(printed.decode().splitlines()[-1].split())


def test_help_loads_no_numeric_library():
    lines = [[], ["--version"], *([name, "--help"] for name in NAMES)]
    program = f"from netrift.cli.main import PRINTERS, run\nassert not any(map(run, {lines}))"
    assert heavy_libraries_after(program) == set()


@pytest.mark.parametrize("flag", ["--help", "-h"])
@pytest.mark.parametrize("command", [[], *([name] for name in NAMES)])
def test_help_shows_no_flag_as_taking_a_value(capsys, command, flag):
    assert run([*command, flag]) == 0
    printed = capsys.readouterr().out
    assert " ".join(["Usage: netrift", *command]) in printed
    assert printed.count("--help") == 1 and "<bool>" not in printed


def test_version(capsys):
    assert run(["--version"]) == 0
    assert capsys.readouterr().out == f"netrift {netrift.__version__}\n"


def test_the_main_job_loads_no_chart_or_cluster_library():
    program = f"from netrift.cli.main import PRINTERS, run\nassert not run({DEGREE})"
    assert {"numpy", "numba"} <= heavy_libraries_after(program) <= HEAVY - {"altair", "distributed"}


@pytest.mark.parametrize("name", NAMES)
def test_a_command_s_options_are_exactly_the_keywords_of_its_function(capsys, monkeypatch, name):
    monkeypatch.setenv("COLUMNS", "500")
    run([name, "--help"])
    listed = re.findall(r"^│ \*? *--?([a-z-]+)", capsys.readouterr().out, re.MULTILINE)
    keywords = {each.replace("-", "_") for each in listed} - {"json", "help"}
    assert keywords == inspect.signature(getattr(netrift, name)).parameters.keys() - {"graph"}


def test_json_is_the_function_s_result_and_alone_on_standard_output(capsys):
    assert run([*DEGREE, "--json", "--seed", "3", "--runs", "9"]) == 0
    printed = json.loads(capsys.readouterr().out)
    options = {"method": "network-greedy", "by": "degree", "seed": 3, "runs": 9}
    assert printed == netrift.attack("karate", 2, **options).to_dict()
    assert printed["graph"] == {"nodes": 34, "edges": 78, "weighted": False}
    assert printed["nodes"] == ["33", "0"]
    assert {"version", "seed", "runs", "method", "detector", "resolution"} <= {*printed["settings"]}
    for group in ("scores", "no_removal", "random_removal"):
        assert list(printed[group]) == ["modularity_drop", "nmi", "ari", "displaced"]
        assert all(each["low"] <= each["mean"] <= each["high"] for each in printed[group].values())


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["info", "karate"], ["34 nodes, 78 edges", "1 component"]),
        (["detect", "karate"], ["4 communities, modularity 0.4198"]),
        (["score", "karate", "--remove", "0"], ["6 survivors", "Nothing removed", "Random nodes"]),
        (
            ["attack", "karate", "-k", "1", "--method", "exhaustive"],
            ["Runners-up", "beyond chance"],
        ),
    ],
)
def test_answers_are_short_and_readable(capsys, arguments, phrases):
    assert run(arguments) == 0
    printed = capsys.readouterr().out
    assert all(phrase in printed for phrase in phrases), printed
    assert printed.count("\n") < 40


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["attack", "karate"], "-k"),
        (["atack"], "atack"),
        (["info", "karate", "--colour"], "--colour"),
        (["info", "karate", "--seed", "x"], "--seed"),
        (["info", "karate", "--jobs", "0"], "--jobs"),
        (["info", "absent.txt"], "absent.txt"),
        (["score", "karate", "--remove", "a\nb"], "unknown node"),
        (["score", "karate", "--remove-file", "absent.txt"], "absent.txt"),
        ([*DEGREE, "--output", "absent/out.json"], "does not exist"),
    ],
)
def test_bad_input_exits_2_with_one_line(capsys, arguments, cause):
    assert run(arguments) == 2
    printed, complaint = capsys.readouterr()
    lines = [line for line in complaint.splitlines() if not line.startswith("Compiling")]
    assert (printed, len(lines)) == ("", 1)
    assert lines[0].startswith("netrift: ") and cause in lines[0]


def test_an_interrupted_command_prints_its_best_result_if_it_has_one(capsys, monkeypatch):
    interrupt, result = KeyboardInterrupt(), netrift.score("karate", [0], runs=3)
    monkeypatch.setattr(netrift.attack, "__wrapped__", Mock(side_effect=interrupt))
    assert (run([*DEGREE, "--json"]), capsys.readouterr().out) == (130, "")
    interrupt.result = result
    assert run([*DEGREE, "--json"]) == 130
    assert json.loads(capsys.readouterr().out) == result.to_dict()


def test_labels_stay_text_on_a_terminal_that_lacks_their_characters(tmp_path):
    labels = ["[bold]a[/]", ":smile:", "x\x1b[2Jy", "é"]
    rows = "".join(f"{labels[at - 1]} {label}\n" for at, label in enumerate(labels))
    (tmp_path / "edges.txt").write_text(rows, encoding="utf-8")
    done = run_process("info", tmp_path / "edges.txt", env={"PYTHONIOENCODING": "ascii"})
    assert "\x1b" not in done.stdout
    for shown in ("[bold]a[/]", ":smile:", r"x\x1b[2Jy", r"\xe9"):
        assert shown in done.stdout


@pytest.mark.parametrize("style", [[], ["--json"]])
def test_a_closed_pipe_ends_quietly(style):
    reading, writing = os.pipe()
    os.close(reading)
    command = [*COMMAND, "info", "karate", *style]
    done = subprocess.run(
        command, env=command_environment(), stdout=writing, stderr=subprocess.PIPE
    )
    os.close(writing)
    assert done.returncode == 1
    assert b"Broken" not in done.stderr
