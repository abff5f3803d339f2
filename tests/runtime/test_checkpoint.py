import pickle
import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from netrift import NetriftError
from netrift.runtime.checkpoint import Checkpoint, open_checkpoint

IDENTITY = {"graph": "9c33f2e525e7c7de", "seed": 0, "k": (1, 2)}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.checkpoint"


def test_values_come_back_exactly_and_as_json_gives_them(path):
    value = {"floats": (0.1 + 0.2, 5e-324), "big": 2**62 + 1, "text": "a\nb\u2028é"}
    expected = value | {"floats": list(value["floats"])}
    assert Checkpoint(path, IDENTITY).remember("key", lambda: value) == expected
    reopened = Checkpoint(path, IDENTITY)
    assert reopened.remember("key", pytest.fail) == expected
    assert reopened.get("other") is None


def test_a_version_1_file_keeps_opening(path):
    shutil.copy(Path(__file__).with_name("version-1.checkpoint"), path)
    saved = Checkpoint(path, IDENTITY)
    assert (saved.get("pass"), saved.get("bars")) == ({"sets": 20}, [0.25, -0.5])


def test_a_file_cut_anywhere_after_its_header_keeps_every_finished_put(path):
    saved, ends = Checkpoint(path, IDENTITY), []
    for number in range(4):
        saved.put("count", number)
        ends.append(path.stat().st_size)
    whole = path.read_bytes()
    for length in range(ends[0], len(whole) + 1):
        path.write_bytes(whole[:length])
        Checkpoint(path, IDENTITY).put("later", True)
        resumed = Checkpoint(path, IDENTITY)
        assert resumed.get("count") == sum(end <= length for end in ends) - 1
        assert resumed.get("later")


def test_outdated_values_do_not_pile_up(path):
    saved = Checkpoint(path, IDENTITY)
    for number in range(100):
        saved.put("state", [number, "x" * 100_000])
    assert path.stat().st_size < 2_000_000
    assert Checkpoint(path, IDENTITY).get("state")[0] == 99
    assert list(path.parent.iterdir()) == [path]


def test_a_file_deleted_during_the_run_is_written_again_whole(path):
    saved = Checkpoint(path, IDENTITY)
    saved.put("first", 1)
    path.unlink()
    saved.put("second", 2)
    assert Checkpoint(path, IDENTITY).get("first") == 1


def test_threads_can_put_at_once(path):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(Checkpoint(path, IDENTITY).put, map(str, range(200)), range(200)))
    saved = Checkpoint(path, IDENTITY)
    assert [saved.get(str(number)) for number in range(200)] == list(range(200))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"1 2\n2 3\n", "not a netrift checkpoint"),
        (b'{"nodes": []}', "not a netrift checkpoint"),
        (b"[" * 100_000, "not a netrift checkpoint"),
        (pickle.dumps({"format": "netrift checkpoint"}), "not a netrift checkpoint"),
        (b'{"format":"netrift checkpoint","version":2}\n', "format version 2"),
        (b'{"format":"netrift checkpoint","version":1,"identity":{}}\n["a",\n', "line 2"),
        (
            b'{"format":"netrift checkpoint","version":1,"identity":{"seed":3}}\n',
            "seed 3 there, null here",
        ),
    ],
    ids=["edges", "json", "nested", "pickle", "newer", "damaged", "other run"],
)
def test_other_files_are_refused_and_left_as_they_are(path, content, message):
    path.write_bytes(content)
    with pytest.raises(NetriftError, match=message), open_checkpoint(path, dict):
        pass
    assert path.read_bytes() == content


def test_a_refusal_names_only_what_differs(path):
    Checkpoint(path, IDENTITY).put("key", 1)
    with pytest.raises(NetriftError, match=r"another run \(seed 0 there, 1 here\)"):
        Checkpoint(path, IDENTITY | {"seed": 1})
