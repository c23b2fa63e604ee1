#!/usr/bin/env bash
# Builds each example bot and plays a game with it: check.sh [python|rust|typescript|go|shell]..., by default all.
#
#   all         the server: $CARDHALL_BIN, or else target/debug/cardhall
#   python      python3 with grpcio and the stubs: pip install ./clients/python
#   rust        cargo
#   typescript  Node.js 20 or later, with npm
#   go          apt-get install golang-go golang-google-grpc-dev golang-github-golang-protobuf-1-5-dev \
#                 protobuf-compiler libprotobuf-dev protoc-gen-go protoc-gen-go-grpc
#   shell       grpcurl and jq
set -euo pipefail
examples=$(cd "$(dirname "$0")" && pwd)
root=$examples/../..
scratch=$(mktemp -d)

mkfifo "$scratch/out"
CARDHALL_LOG=warn "${CARDHALL_BIN:-$root/target/debug/cardhall}" serve --listen 127.0.0.1:0 --db "$scratch/db" >"$scratch/out" &
server=$!
trap 'kill $server; wait $server || true; rm -rf "$scratch"' EXIT
exec 3<"$scratch/out"
read -r _ _ CARDHALL_SERVER <&3
export CARDHALL_SERVER

play_python() { python3 "$examples/bot.py" duel; }

play_rust() { cargo run --quiet --manifest-path "$root/Cargo.toml" --example bot -- duel; }

play_typescript() {
  cd "$examples/typescript"
  npm ci --silent --no-audit --no-fund
  npm run --silent generate
  npm run --silent typecheck
  npx tsx bot.ts birdhead
}

# Builds against Debian's Go libraries, which come as a GOPATH rather than as modules.
play_go() {
  "$examples/go/generate.sh"
  mkdir -p "$scratch/src/cardhall.example"
  cp -r "$examples/go" "$scratch/src/cardhall.example/bot"
  cd "$scratch/src/cardhall.example/bot"
  export GO111MODULE=off GOPATH=$scratch:/usr/share/gocode CGO_ENABLED=0
  diff bot.go <(gofmt bot.go)
  go vet .
  go run . birdhead
}

play_shell() { "$examples/shell/bot.sh" algolike; }

(($#)) || set -- python rust typescript go shell
for language; do
  ("play_$language") | tee "$scratch/said" | sed "s/^/$language: /"
  grep -q '^seat 0 finished in place [1-4]$' "$scratch/said"
done
