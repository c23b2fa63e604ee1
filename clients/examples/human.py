"""Lets a person play any game against built-in bots. It knows no game: all that it shows is the server's words."""

import argparse, os, sys  # noqa: E401, I001
import grpc
from cardhall.v1 import game_service_pb2 as pb, game_service_pb2_grpc

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("game")
parser.add_argument("--server", default=os.environ.get("CARDHALL_SERVER", "127.0.0.1:50051"), help="HOST:PORT")
parser.add_argument("--against", default="random", help="a built-in bot")
parser.add_argument("--lang", default="en", help="en or ja")
args = parser.parse_args()
games = game_service_pb2_grpc.GameServiceStub(grpc.insecure_channel(args.server))
words = (("accept-language", args.lang),)

try:
    kinds = {kind.name: kind for kind in games.ListGameKinds(pb.ListGameKindsRequest(), metadata=words).kinds}
    kind = kinds.get(args.game) or sys.exit(f"choose a game from {', '.join(kinds)}")
    print(kind.title, kind.goal, sep="\n")
    seats = [pb.SeatSpec()] + [pb.SeatSpec(bot=args.against)] * (kind.usual_seats - 1)
    game = games.CreateGame(pb.CreateGameRequest(kind=kind.kind, seats=seats))
    game_id, token, answered = game.game_id, game.seats[0].token, 0
    for step in games.WatchGame(pb.WatchGameRequest(game_id=game_id, token=token), metadata=words):
        print("".join(f"{event.sentence}\n" for event in step.events if event.sentence), end="")
        view = step.view
        if view.HasField("result"):
            print(view.words.text)
        elif view.decision.id > answered:  # While others act at the same time, one decision comes in several steps.
            labels = {str(number): label for number, label in enumerate(view.words.labels, 1)}
            print("", view.words.text, view.words.question, *(f"  {n}) {labels[n]}" for n in labels), sep="\n")
            while (typed := input("> ").strip()) not in labels:
                print(f"1-{len(labels)}?")
            answered, index = view.decision.id, int(typed) - 1
            games.SubmitAction(pb.SubmitActionRequest(game_id=game_id, token=token, decision_id=answered, index=index))
except grpc.RpcError as error:
    sys.exit(error.details())
except (EOFError, KeyboardInterrupt):
    sys.exit(1)
