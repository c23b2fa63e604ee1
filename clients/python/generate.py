"""Writes src/cardhall/v1 from proto/, so that installing the package needs no protoc.

With --check it writes nothing, and fails if the two differ. It needs the `dev` extra.
"""

import argparse
import os
import shutil
import subprocess
import sys
import sysconfig
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
PROTO = HERE.parents[1] / "proto"
STUBS = HERE / "src/cardhall/v1"


def generate(out: Path) -> Path:
    plugins = {"PATH": sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]}
    outputs = [f"--python_out={out}", f"--mypy_out=quiet:{out}"]
    service_outputs = [f"--grpc_python_out={out}", f"--mypy_grpc_out=quiet:{out}"]
    for options, pattern in [(outputs, "*.proto"), (service_outputs, "*_service.proto")]:
        files = sorted(PROTO.rglob(pattern))
        command = [sys.executable, "-m", "grpc_tools.protoc", f"-I{PROTO}", *options, *map(str, files)]
        subprocess.run(command, check=True, env=os.environ | plugins)
    (out / "cardhall/v1/__init__.py").write_text('"""Generated from proto/ by generate.py."""\n')
    return out / "cardhall/v1"


def contents(folder: Path) -> dict[str, str]:
    return {path.name: path.read_text(encoding="utf-8") for path in folder.glob("*.py*")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    check = parser.parse_args().check
    with tempfile.TemporaryDirectory() as folder:
        fresh = generate(Path(folder))
        if not check:
            shutil.rmtree(STUBS, ignore_errors=True)
            shutil.copytree(fresh, STUBS)
        elif contents(fresh) != contents(STUBS):
            sys.exit("the Python stubs differ from proto/; run clients/python/generate.py")


if __name__ == "__main__":
    main()
