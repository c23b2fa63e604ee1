// A whole bot in Go. Once: ./generate.sh && go mod tidy. Then: go run . birdhead
package main

import (
	"context"
	"fmt"
	"log"
	"math/rand"
	"os"

	"google.golang.org/grpc"

	pb "cardhall.example/bot/gen"
)

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// `cardhall arena` hands out a seat. Otherwise takeSeat takes seat 0 against `random`.
func takeSeat(ctx context.Context, games pb.GameServiceClient, name string) (gameID, token string) {
	if token := os.Getenv("CARDHALL_TOKEN"); token != "" {
		return os.Getenv("CARDHALL_GAME_ID"), token
	}
	for _, info := range must(games.ListGameKinds(ctx, &pb.ListGameKindsRequest{})).Kinds {
		if info.Name == name {
			seats := []*pb.SeatSpec{{}}
			for len(seats) < int(info.UsualSeats) {
				seats = append(seats, &pb.SeatSpec{Occupant: &pb.SeatSpec_Bot{Bot: "random"}})
			}
			game := must(games.CreateGame(ctx, &pb.CreateGameRequest{Kind: info.Kind, Seats: seats}))
			return game.GameId, game.Seats[0].GetToken()
		}
	}
	log.Fatal("there is no such game")
	return
}

func main() {
	server, name := os.Getenv("CARDHALL_SERVER"), append(os.Args, "birdhead")[1]
	if server == "" {
		server = "127.0.0.1:50051"
	}
	ctx, games := context.Background(), pb.NewGameServiceClient(must(grpc.Dial(server, grpc.WithInsecure())))
	gameID, token := takeSeat(ctx, games, name)
	for {
		view := must(games.GetView(ctx, &pb.GetViewRequest{GameId: gameID, Token: token, Wait: true})).View
		if view.Result != nil {
			fmt.Printf("seat %d finished in place %d\n", view.GetSeat(), view.Result.Places[view.GetSeat()])
			return
		}
		if decision := view.Decision; decision != nil {
			// Your bot's thinking goes here.
			choice := &pb.SubmitActionRequest_Index{Index: uint32(rand.Intn(len(decision.LegalActions)))}
			answer := &pb.SubmitActionRequest{GameId: gameID, Token: token, DecisionId: decision.Id, Choice: choice}
			must(games.SubmitAction(ctx, answer))
		}
	}
}
