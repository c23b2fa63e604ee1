import os
import socket
from collections.abc import Iterator
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

import cardhall
from online import Launch, Program, Serve, Served, new_name
from proxy import Proxy
from support import BINARY, OH_HELL_BINARY, Connect, Mortal, awaited


@pytest.fixture(autouse=True)
def own_environment(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    """Each test is a new user, and none reads the settings of whoever runs the tests."""
    for name in [name for name in os.environ if name.startswith("CARDHALL_")]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("CARDHALL_CONFIG_DIR", str(tmp_path / "config"))
    monkeypatch.setenv("CARDHALL_BIN", BINARY)


@pytest.fixture(scope="session")
def server() -> Iterator[str]:
    with cardhall.LocalServer(binary=BINARY) as local:
        yield local.address


@pytest.fixture(scope="session")
def oh_hell_server() -> Iterator[str]:
    """It hosts the built-in games, and one that the package has never heard of."""
    with cardhall.LocalServer(binary=OH_HELL_BINARY) as local:
        yield local.address


@pytest.fixture
def client(server: str) -> Iterator[cardhall.Client]:
    with cardhall.Client(server) as client:
        yield client


@pytest.fixture(params=["sync", "asyncio"])
def connect(request: pytest.FixtureRequest) -> Connect:
    """Makes clients. A test that takes it runs with each form."""
    return cardhall.Client if request.param == "sync" else awaited


@pytest.fixture
def proxy(server: str) -> Iterator[Proxy]:
    proxy = Proxy(server)
    yield proxy
    proxy.close()


@pytest.fixture
def mortal(tmp_path: Path) -> Iterator[Mortal]:
    mortal = Mortal(tmp_path / "cardhall.db")
    yield mortal
    mortal.server.close()


@pytest.fixture
def dead_address() -> Iterator[str]:
    """Ours, so that nothing else listens there."""
    with socket.socket() as bound:
        bound.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{bound.getsockname()[1]}"


@pytest.fixture
def name() -> str:
    return new_name()


@pytest.fixture
def serve() -> Iterator[Serve]:
    """Puts a bot online, in a thread, until the test ends."""
    with ExitStack() as bots:
        yield lambda *args, **kwargs: bots.enter_context(closing(Served(*args, **kwargs))).online()


@pytest.fixture
def launch() -> Iterator[Launch]:
    """Starts a program, and kills it when the test ends."""
    with ExitStack() as programs:
        yield lambda *args, **kwargs: programs.enter_context(closing(Program(*args, **kwargs)))
