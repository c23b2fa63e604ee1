"""A gRPC proxy that loses answers, for the tests of retries."""

from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import grpc

from cardhall.v1.game_service_pb2 import SeekResponse


class Proxy(grpc.GenericRpcHandler):
    """Passes every call on to the real server. An answer that it loses has been given in full by that server."""

    def __init__(self, server: str) -> None:
        self.to_lose: Counter[str] = Counter()
        """How many more answers to lose, by method."""
        self.to_silence: Counter[str] = Counter()
        """How many more calls to keep open with none of their answers, by method."""
        self.lost: list[str] = []
        self._channel = grpc.insecure_channel(server, [("grpc.enable_http_proxy", 0)])
        self._server = grpc.server(ThreadPoolExecutor(16), [self])
        self.address = f"127.0.0.1:{self._server.add_insecure_port('127.0.0.1:0')}"
        self._server.start()

    def close(self) -> None:
        self._server.stop(None).wait()
        self._channel.close()

    def service(self, handler_call_details: grpc.HandlerCallDetails) -> "grpc.RpcMethodHandler[Any, Any]":
        path = handler_call_details.method
        name = path.rpartition("/")[2]

        def relay(requests: Iterator[bytes], context: grpc.ServicerContext) -> Iterator[bytes]:
            key = tuple(entry for entry in context.invocation_metadata() if entry[0] == "authorization")
            method: Any = self._channel.stream_stream(path)
            call = method(requests, metadata=key)
            context.add_callback(call.cancel)
            is_silent = self.to_silence[name] > 0
            self.to_silence[name] -= is_silent
            try:
                for answer in call:
                    if is_silent:
                        continue
                    is_heartbeat = name == "Seek" and not SeekResponse.FromString(answer).game_id
                    if self.to_lose[name] and not is_heartbeat:
                        self.to_lose[name] -= 1
                        self.lost.append(name)
                        context.abort(grpc.StatusCode.UNAVAILABLE, "the answer was lost")
                    yield answer
            except grpc.RpcError:
                context.set_trailing_metadata(call.trailing_metadata())
                context.abort(call.code(), call.details())

        return grpc.stream_stream_rpc_method_handler(relay)
