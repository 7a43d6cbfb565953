#!/usr/bin/env bash
# The size of the wheel, and of a fresh environment with the default install.
set -euo pipefail
cd "$(dirname "$0")/.."
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
python3.14 -m venv "$scratch/environment"
"$scratch/environment/bin/pip" wheel --quiet --no-deps --wheel-dir "$scratch" .
"$scratch/environment/bin/pip" install --quiet "$scratch"/anaphor-*.whl
cd "$scratch"
du -sm anaphor-*.whl environment
