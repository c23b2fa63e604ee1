#!/usr/bin/env bash
# Runs the server's tests on a PostgreSQL of their own, in a temporary folder and on a free port.
# With arguments, runs that command instead, with CARDHALL_TEST_POSTGRES naming the server.
set -euo pipefail
cd "$(dirname "$0")/.."

if [ $# = 0 ]; then
    # The commands that never open the server's database have nothing to show here.
    tests/postgres.sh cargo test --workspace --locked --test server -- --include-ignored --test-threads 4 \
        --skip faults:: --skip deployment:: --skip files:: --skip write_fixtures --skip arena_cli --skip train_cli --skip sim:: \
        --skip reviews:: --skip models::files
    # On a database server of its own, since it keeps pulling that away.
    exec tests/postgres.sh cargo test --workspace --locked --test server faults:: -- --nocapture --include-ignored --skip long_
fi

bin=$(find /usr/lib/postgresql -maxdepth 2 -name bin 2>/dev/null | sort -V | tail -n 1)
bin=${bin:-$(pg_config --bindir)}
folder=$(mktemp -d)
as_owner=""
if [ "$(id -u)" = 0 ]; then
    # PostgreSQL refuses to run as root.
    chown postgres "$folder"
    as_owner="runuser -u postgres --"
fi
control="cd $folder && $as_owner $bin/pg_ctl --silent --wait --pgdata data --log log"
trap 'sh -c "$control --mode immediate stop" || true; rm -rf "$folder"' EXIT

(cd "$folder" && $as_owner "$bin/initdb" --no-sync --auth trust --username cardhall --encoding UTF8 --no-locale data >/dev/null)
for _ in 1 2 3 4 5; do
    # Below the ports that the system hands to clients, which could take it during a restart.
    port=$((20000 + RANDOM % 10000))
    sh -c "$control --options '-p $port -k $folder -h 127.0.0.1 -N 200' start" && break
done
export CARDHALL_TEST_POSTGRES="postgres://cardhall@127.0.0.1:$port"
export CARDHALL_TEST_POSTGRES_RESTART="$control --mode immediate restart"
"$@"
