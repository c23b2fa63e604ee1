import sys
from pathlib import Path

import pytest

from support import ROOT, run

PACKAGE = ROOT / "clients/python"
PIP = [sys.executable, "-m", "pip", "--quiet"]
OFFLINE = ["--no-deps", "--no-index", "--no-build-isolation"]


def test_the_stubs_are_those_of_the_proto_files() -> None:
    run(sys.executable, PACKAGE / "generate.py", "--check")


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_is_typed_and_plays_without_numpy(source: str, server: str, tmp_path: Path) -> None:
    if source == "wheel":
        run(*PIP, "wheel", *OFFLINE, "--wheel-dir", tmp_path, PACKAGE)
        [wanted] = map(str, tmp_path.glob("*.whl"))
    elif (ROOT / ".git").exists():
        wanted = f"git+{ROOT.as_uri()}#subdirectory=clients/python"
    else:
        pytest.skip("this is not a git checkout")
    run(*PIP, "install", *OFFLINE, "--target", tmp_path / "site", wanted)
    script = f"""
import sys
sys.modules["numpy"] = sys.modules["grpc_tools"] = None
import cardhall
cardhall.play(lambda view: 0, "algolike", server="{server}")
print(cardhall.__file__)
"""
    installed = Path(run(sys.executable, "-c", script, cwd=tmp_path / "site").strip()).parent
    assert installed == (tmp_path / "site/cardhall").resolve()
    assert (installed / "py.typed").exists()
    assert (installed / "v1/game_pb2.pyi").exists()
