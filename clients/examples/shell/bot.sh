#!/usr/bin/env bash
# A whole bot with grpcurl and jq: ./bot.sh birdhead. The server's reflection stands in for the proto files.
set -euo pipefail

call() {
  grpcurl -plaintext -emit-defaults -d @ "${CARDHALL_SERVER:-127.0.0.1:50051}" "cardhall.v1.GameService/$1" <<<"$2"
}

# `cardhall arena` hands out a seat. Otherwise take seat 0 against `random`.
if [[ -n ${CARDHALL_TOKEN:-} ]]; then
  seat=$(jq -n '{gameId: env.CARDHALL_GAME_ID, token: env.CARDHALL_TOKEN}')
else
  table=$(call ListGameKinds '{}' | jq --arg name "${1:-birdhead}" '
    (.kinds[] | select(.name == $name)) // error("there is no such game")
    | {kind, seats: [{}, (range(.usualSeats - 1) | {bot: "random"})]}')
  seat=$(call CreateGame "$table" | jq '{gameId, token: .seats[0].token}')
fi

# With `wait`, both calls answer with the view when this seat must decide or the game is over.
method=GetView request=$(jq '. + {wait: true}' <<<"$seat")
while true; do
  view=$(call "$method" "$request")
  # Your bot's thinking goes here: `index` is a position in `legalActions`.
  request=$(jq -c --argjson chance "$RANDOM" -s '.[0] + {wait: true} + (.[1].view
    | if .result then halt
      elif .decision then {decisionId: .decision.id, index: ($chance % (.decision.legalActions | length))}
      else {} end)' <<<"$seat$view")
  case $request in
    '') break ;;
    *'"decisionId"'*) method=SubmitAction ;;
    *) method=GetView ;;
  esac
done
jq -r '.view | "seat \(.seat) finished in place \(.result.places[.seat])"' <<<"$view"
