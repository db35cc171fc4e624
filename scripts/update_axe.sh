#!/bin/sh
# Replaces the bundled axe-core with a release from npm, unmodified: sh scripts/update_axe.sh [VERSION]
set -eu
vendor=$(cd "$(dirname "$0")/../src/uxgauge/vendor/axe-core" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
tar -xzf "$(npm pack --silent "axe-core@${1:-latest}")"
cp package/axe.min.js package/LICENSE package/LICENSE-3RD-PARTY.txt "$vendor"
head -n 1 "$vendor/axe.min.js"
