#!/bin/sh
# Installs TypeScript and Biome, which check the page scripts and the npm package. Only uxgauge's own checks need Node.
set -eu
if ! command -v npm >/dev/null 2>&1; then
  if command -v apt-get >/dev/null 2>&1; then
    sh scripts/as_root.sh apt-get update -qq
    sh scripts/as_root.sh env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends npm >/dev/null
  elif command -v brew >/dev/null 2>&1; then
    brew install node
  else
    echo "The checks of the page scripts need Node and npm. Install those, and run make again." >&2
    exit 1
  fi
fi
npm ci --ignore-scripts --no-audit --no-fund --loglevel=error
