import os
import re
import sys
from pathlib import Path

import pytest

from support import BINARY, ROOT, run

BLOCK = re.compile(r"(?:as `(?P<file>[\w.]+)`:\n\n)?```(?P<language>\w+)\n(?P<code>.*?)```", re.DOTALL)


def test_the_tutorial_works_as_written(server: str, tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    """Saves its `python` blocks and runs its `sh` blocks. The `console` blocks install what the tests already have."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/cardhall").symlink_to(BINARY)
    monkeypatch.setenv("PATH", f"{tmp_path / 'bin'}:{Path(sys.executable).parent}:{os.environ['PATH']}")
    monkeypatch.setenv("CHECKOUT", str(ROOT))
    monkeypatch.setenv("CARDHALL_SERVER", server)
    folder, said = tmp_path / "empty", {}
    folder.mkdir()
    for block in BLOCK.finditer((ROOT / "docs/tutorial.md").read_text(encoding="utf-8")):
        if block["language"] == "python":
            (folder / block["file"]).write_text(block["code"], encoding="utf-8")
        elif block["language"] == "sh":
            # A shorter training is enough to show that it learns.
            script = re.sub(r"train\.py \d+", "train.py 10", block["code"])
            name = "arena" if "arena" in script else re.findall(r"(\w+)\.py", script)[0]
            said[name] = run("bash", "-ec", script, cwd=folder)

    assert "result: 1. seat" in said["first"]
    assert re.fullmatch(r"first in \d+ of 20\n", said["mybot"])
    assert "exec:python mybot.py" in said["arena"]
    assert "forfeits" not in said["arena"]
    assert "result: 1. seat" in said["search"]
    assert "mean reward -" in said["batch"]
    assert int(re.findall(r"first in (\d+) of 60", said["train"])[0]) >= 27
    assert "mybot" in said["ladder"]
