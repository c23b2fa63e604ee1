#!/usr/bin/env bash
# Writes the Go stubs to gen/. Needs protoc, protoc-gen-go and protoc-gen-go-grpc.
set -euo pipefail
cd "$(dirname "$0")"
proto=../../../proto
options=module=cardhall.example/bot
for file in "$proto"/cardhall/v1/*.proto; do
  options+=",M${file#"$proto"/}=cardhall.example/bot/gen;pb"
done
rm -rf gen
protoc -I "$proto" --go_out=. --go_opt="$options" --go-grpc_out=. --go-grpc_opt="$options" "$proto"/cardhall/v1/*.proto
