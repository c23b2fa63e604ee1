"""A whole bot on the generated stubs alone. It plays one game, and carries on through a restart of the server."""

import argparse, itertools, os, random, sys, time, typing, uuid  # noqa: E401, I001
import grpc
from cardhall.v1 import deck_pb2, deck_service_pb2, deck_service_pb2_grpc, game_pb2, game_service_pb2_grpc
from cardhall.v1 import game_service_pb2 as pb

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("kind", choices=["duel", "algolike", "birdhead"])
parser.add_argument("--server", default=os.environ.get("CARDHALL_SERVER", "127.0.0.1:50051"))
parser.add_argument("--deck", type=argparse.FileType("rb"), help="a deck file, for the duel")
parser.add_argument("--seat", type=int, default=0, help="counted from 0")
parser.add_argument("--against", default="random", help="a built-in bot, or 'invite' to print invites")
parser.add_argument("--join", metavar="INVITE", help="take a seat in another's game")
args = parser.parse_args()
scheme, _, host = args.server.rpartition("://")
options = [("grpc.initial_reconnect_backoff_ms", 100), ("grpc.max_reconnect_backoff_ms", 500)]
options += [("grpc.enable_http_proxy", int(not host.startswith(("127.", "localhost:", "[::1]"))))]
tls = grpc.ssl_channel_credentials() if scheme == "https" else None
channel = grpc.secure_channel(host, tls, options) if tls else grpc.insecure_channel(host, options)
games, decks = game_service_pb2_grpc.GameServiceStub(channel), deck_service_pb2_grpc.DeckServiceStub(channel)


def call(method: typing.Callable[..., typing.Any], request: object, once: bool = False) -> typing.Any:  # noqa: ANN401
    for attempt in range(1) if once else itertools.count():  # Every call here is safe to repeat.
        try:
            return method(request, wait_for_ready=attempt > 0)
        except grpc.RpcError as error:
            if error.code().name not in ("UNAVAILABLE", "CANCELLED", "ABORTED", once and "FAILED_PRECONDITION"):
                sys.exit(error.details())
            print(f"waiting for {args.server}", file=sys.stderr)
            time.sleep(0.1)


deck, request_id = None, str(uuid.uuid4())
if args.deck:
    parsed = call(decks.ParseDeck, deck_service_pb2.ParseDeckRequest(file=args.deck.read()))
    if parsed.problems:
        sys.exit("\n".join(problem.message for problem in parsed.problems))
    deck = deck_pb2.DeckChoice(list=parsed.list)
if args.join:
    game = call(games.JoinGame, pb.JoinGameRequest(invite=args.join, deck=deck, request_id=request_id))
else:
    other = pb.SeatSpec(invite=True) if args.against == "invite" else pb.SeatSpec(bot=args.against)
    seats = [other] * (3 if args.kind == "birdhead" else 1)
    if not 0 <= args.seat <= len(seats):
        parser.error(f"--seat is from 0 to {len(seats)}")
    seats.insert(args.seat, pb.SeatSpec(deck=deck))
    kind = game_pb2.GameKind.Value(f"GAME_KIND_{args.kind.upper()}")
    game = call(games.CreateGame, pb.CreateGameRequest(kind=kind, seats=seats, request_id=request_id))
    print("".join(f"invite {access.invite}\n" for access in game.seats if access.invite), end="", flush=True)
seat = {"game_id": game.game_id, "token": game.token if args.join else game.seats[args.seat].token}

while not (view := call(games.GetView, pb.GetViewRequest(**seat, wait=True)).view).HasField("result"):
    if view.HasField("decision"):
        action = random.choice(view.decision.legal_actions)  # Your bot's thinking goes here.
        # If this fails, look again: after a database has gone back in time, the id may stand for another position.
        call(games.SubmitAction, pb.SubmitActionRequest(**seat, decision_id=view.decision.id, action=action), once=True)
print(f"seat {view.seat} finished in place {view.result.places[view.seat]}")
