"""Players' keys, kept as the command line keeps them: one file a server, one key a line, for this user alone."""

import hmac
import os
import re
import secrets
import sys
import threading
import unicodedata
import urllib.parse
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

import grpc

from ._connection import Connection, authority, is_local
from ._errors import Error
from .v1.player_service_pb2 import GetPlayerRequest, RegisterRequest


class Player:
    """The user, or a named bot. Registers on first use."""

    def __init__(self, connection: Connection, bot_name: str | None, key: str | None) -> None:
        self._connection = connection
        self._bot_name = bot_name
        self._environment_key = os.environ.get("CARDHALL_KEY", "").strip()
        self._key = (key or "").strip() or ("" if bot_name else self._environment_key)
        self._lock = threading.Lock()
        self._anonymous = False
        self.is_chosen = bool(bot_name or self._key)
        """The caller has said who plays."""

    def key(self) -> str:
        with self._lock:
            if not self._key:
                self._key = self._sign_in()
            return self._key

    def key_if_possible(self) -> str:
        """Playing needs no key, so closed registration or a read-only home must not prevent it."""
        try:
            return "" if self._anonymous else self.key()
        except (Error, OSError) as error:
            if self.is_chosen or (isinstance(error, Error) and error.code != grpc.StatusCode.PERMISSION_DENIED):
                raise
            self._anonymous = True
            return ""

    def _sign_in(self) -> str:
        if self._environment_key and same_name(self._name_of(self._environment_key), self._bot_name):
            return self._environment_key
        folder = config_folder()
        if self._bot_name:
            folder /= "bot-" + urllib.parse.quote(self._bot_name, safe="")
        # The same servers in another order are the same player.
        path = folder / min(map(file_name, self._connection.addresses))
        with open_private(path) as file:
            known = file.read()
            for key in reversed([*self._keys_in_other_cases(path), *known.split()]):
                if self._name_of(key) is not None:
                    return key
            pending = path.with_suffix(".pending")
            key = self._register(kept_secret(pending))
            file.write(f"{key}\n" if known.endswith("\n") or not known else f"\n{key}\n")
            file.flush()
            os.fsync(file.fileno())
            pending.unlink(missing_ok=True)
            return key

    def _keys_in_other_cases(self, own: Path) -> Iterator[str]:
        """Those that are kept under the bot's name in another letter case."""
        for path in config_folder().glob(f"bot-*/{own.name}"):
            if path != own and same_name(urllib.parse.unquote(path.parent.name.removeprefix("bot-")), self._bot_name):
                yield from path.read_text(encoding="utf-8").split()

    def _name_of(self, key: str) -> str | None:
        try:
            return self._connection.call(lambda stubs: stubs.players.GetPlayer, GetPlayerRequest(), key).name
        except Error as error:
            if error.code != grpc.StatusCode.UNAUTHENTICATED:
                raise
            return None

    def _register(self, seed: bytes) -> str:
        """The same `seed` makes the same requests, so a later run gets the key whose answer this one lost."""
        chosen = self._bot_name or os.environ.get("CARDHALL_PLAYER")
        login = os.environ.get("USER") or os.environ.get("USERNAME") or "player"
        secret = os.environ.get("CARDHALL_REGISTRATION_SECRET", "")
        request = RegisterRequest(name=chosen or login, bot=bool(self._bot_name), secret=secret)
        while True:
            request.request_id = hmac.digest(seed, f"id {request.name}".encode(), "sha256")[:16].hex()
            try:
                return self._connection.call(lambda stubs: stubs.players.Register, request).key
            except Error as error:
                if chosen or error.code != grpc.StatusCode.ALREADY_EXISTS:
                    raise
                request.name = f"{login}-{hmac.digest(seed, f'after {request.name}'.encode(), 'sha256')[:3].hex()}"


def same_name(one: str | None, other: str | None) -> bool:
    """As the server compares names: in any letter case and Unicode form."""
    if one is None or other is None:
        return False
    return unicodedata.normalize("NFKC", one).lower() == unicodedata.normalize("NFKC", other).lower()


def kept_secret(path: Path) -> bytes:
    """A random secret, which stays the same while its file does."""
    with open_private(path) as file:
        if not (secret := file.read()):
            file.write(secret := secrets.token_hex(32))
        return secret.encode()


def config_folder() -> Path:
    if folder := os.environ.get("CARDHALL_CONFIG_DIR"):
        return Path(folder)
    if sys.platform == "win32":
        return Path(os.environ["APPDATA"], "cardhall")
    if sys.platform == "darwin":
        return Path.home() / "Library/Application Support/cardhall"
    base = Path(os.environ.get("XDG_CONFIG_HOME", ""))
    return (base if base.is_absolute() else Path.home() / ".config") / "cardhall"


def file_name(address: str) -> str:
    """All servers on this machine share a file, since a local server often comes back on another port."""
    return ("local" if is_local(address) else re.sub(r"[^A-Za-z0-9.-]", "_", authority(address))) + ".keys"


@contextmanager
def open_private(path: Path) -> Iterator[TextIO]:
    """Locked, so that two first uses at once register one player."""
    for folder in (config_folder(), path.parent):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    with open(path, "a+", encoding="utf-8", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
        if sys.platform != "win32":
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX)
        file.seek(0)
        yield file
