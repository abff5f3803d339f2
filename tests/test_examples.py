"""The examples run as a user would run them, from another folder."""

import os
import shlex
import subprocess
import sys

from support import COMMAND, ROOT, command_environment


def run_example(command, folder, **env):
    done = subprocess.run(
        command, cwd=folder, env=command_environment(**env), capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_the_railway_example(tmp_path):
    launcher = tmp_path / "netrift"  # This checkout's command, whatever else is installed.
    launcher.write_text(f'#!/bin/sh\nexec {shlex.join(COMMAND)} "$@"\n')
    launcher.chmod(0o755)
    path = f"{tmp_path}{os.pathsep}{os.environ['PATH']}"
    printed = run_example(["sh", ROOT / "examples" / "railway.sh"], tmp_path, PATH=path)
    assert "Sandbar" in printed
    assert "The damage is beyond chance" in (tmp_path / "attack.html").read_text("utf-8")
    assert "<h1>Shielding 2 nodes" in (tmp_path / "protect.html").read_text("utf-8")


def test_the_networkx_example(tmp_path):
    printed = run_example([sys.executable, ROOT / "examples" / "networkx_session.py"], tmp_path)
    assert "The damage is beyond chance" in printed
    assert (tmp_path / "before_and_after.png").read_bytes().startswith(b"\x89PNG")
    assert "Valjean" in (tmp_path / "flow.svg").read_text("utf-8")
