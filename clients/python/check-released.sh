#!/usr/bin/env bash
# Runs the released Python package's own tests, unedited, against today's server.
# Needs the git history, the `dev` extra, and CARDHALL_BIN or target/debug/cardhall.
set -euo pipefail
released=2c8969b
root=$(cd "$(dirname "$0")/../.." && pwd)
CARDHALL_BIN=$(realpath "${CARDHALL_BIN:-$root/target/debug/cardhall}")
export CARDHALL_BIN

if ! git -C "$root" cat-file -e "$released^{commit}"; then
    echo "the released commit $released is not in this checkout; fetch the whole history" >&2
    exit 1
fi
copy=$(mktemp -d)
trap 'rm -rf "$copy"' EXIT
git -C "$root" archive "$released" | tar -x -C "$copy"
cd "$copy/clients/python"

# This hides today's package, also from the programs that the tests start.
export PYTHONPATH=$PWD/src
python -c 'import cardhall, sys; assert cardhall.__file__.startswith(sys.argv[1]), cardhall.__file__' "$PYTHONPATH"

# The tutorial takes as long as all the rest, so the two run side by side.
python -m pytest --quiet --basetemp "$copy/tutorial" tests/test_tutorial.py >"$copy/tutorial.log" 2>&1 &
status=0
python -m pytest --quiet --basetemp "$copy/rest" --ignore tests/test_tutorial.py || status=1
wait $! || status=1
cat "$copy/tutorial.log"
exit $status
