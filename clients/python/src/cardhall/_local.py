from __future__ import annotations

import os
import shutil
import subprocess
import tempfile
import weakref
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from typing_extensions import Self

GREETING = "listening on "


class LocalServer:
    """Runs `cardhall serve` on this machine until the `with` block, or the program, ends.

    Args:
        db: The database. By default a temporary one, which goes with the server.
        listen: By default a free port, which `address` then gives.
        binary: By default CARDHALL_BIN, or `cardhall` on the PATH.
        args: More arguments, such as ["--cards", "mine.json"].
    """

    address: str
    process: subprocess.Popen[str]

    def __init__(
        self,
        db: str | os.PathLike[str] | None = None,
        *,
        listen: str = "127.0.0.1:0",
        binary: str | os.PathLike[str] | None = None,
        args: Sequence[str] = (),
    ) -> None:
        wanted = os.fspath(binary or os.environ.get("CARDHALL_BIN") or "cardhall")
        if not (found := shutil.which(wanted)):
            raise FileNotFoundError(f"there is no program {wanted!r}; install it, or set CARDHALL_BIN to its path")
        folder = Path(tempfile.mkdtemp(prefix="cardhall-"))
        command = [found, "serve", "--listen", listen, "--db", os.fspath(db or folder / "cardhall.db"), *args]
        with open(folder / "log", "w+", encoding="utf-8", errors="replace") as log:
            self.process = subprocess.Popen(
                command, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=log, text=True
            )
            self._stop = weakref.finalize(self, stop, self.process, folder, os.getpid())
            line = self.process.stdout.readline() if self.process.stdout else ""
            if not line.startswith(GREETING):
                log.seek(0)
                problem = log.read().strip()
                self.close()
                raise RuntimeError(f"the server did not start: {problem}")
        self.address = line.removeprefix(GREETING).strip()
        # `LocalServer().address` alone must stay usable.
        RUNNING.add(self)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._stop()
        RUNNING.discard(self)


RUNNING: set[LocalServer] = set()


def stop(process: subprocess.Popen[str], folder: Path, owner: int) -> None:
    if os.getpid() != owner:
        return
    with process:
        process.terminate()
        try:
            process.wait(10)
        except subprocess.TimeoutExpired:
            process.kill()
    shutil.rmtree(folder, ignore_errors=True)
