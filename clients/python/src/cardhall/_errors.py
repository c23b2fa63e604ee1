import grpc
from google.rpc import error_details_pb2, status_pb2

from ._describe import describe, plain
from .v1.game_pb2 import View
from .v1.game_service_pb2 import PlayRefusal
from .v1.sim_service_pb2 import SimRefusal

CODES = {code.value[0]: code for code in grpc.StatusCode}


class Error(Exception):
    """The server refused a call, or could not be reached."""

    code: grpc.StatusCode
    reason: str
    """A stable name for the cause, such as ILLEGAL_ACTION. Empty if the server gave none."""

    def __init__(self, code: grpc.StatusCode, reason: str, message: str) -> None:
        super().__init__(code, reason, message)
        self.code, self.reason, self.message = code, reason, message

    def __str__(self) -> str:
        return f"{plain(self.message)} ({self.reason or self.code.name})"


class BotError(Exception):
    """A bot raised an exception, which is this one's `__cause__`, or chose something that is not legal."""

    view: View
    """What the bot was given."""

    def __init__(self, problem: str, view: View) -> None:
        super().__init__(problem, view)
        self.problem, self.view = problem, view

    def __str__(self) -> str:
        return f"{self.problem}\n\n{describe(self.view)}"


def from_refusal(refusal: PlayRefusal | SimRefusal) -> Error:
    return Error(CODES.get(refusal.code, grpc.StatusCode.UNKNOWN), refusal.reason, refusal.message)


def from_rpc(error: grpc.RpcError) -> Error:
    info = error_details_pb2.ErrorInfo()
    for name, value in error.trailing_metadata() or ():  # type: ignore[misc]
        if name == "grpc-status-details-bin":  # type: ignore[has-type]
            for detail in status_pb2.Status.FromString(value).details:  # type: ignore[has-type]
                detail.Unpack(info)
    return Error(error.code(), info.reason, error.details() or "")


def is_transient(error: Error) -> bool:
    """The connection broke or the server asks for a retry, as against a refusal of the request itself."""
    broken = error.code.name in ("CANCELLED", "DEADLINE_EXCEEDED", "INTERNAL", "UNKNOWN") and not error.reason
    return broken or error.code == grpc.StatusCode.UNAVAILABLE or error.reason == "TOO_FAST"


def can_pass(error: Error) -> bool:
    """It is transient, or the server has no room just now."""
    return is_transient(error) or error.reason == "TOO_MANY"
