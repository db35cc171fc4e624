#!/bin/sh
# Replaces the bundled colour scales of Tailwind with those of the newest releases of versions 3 and 4 from npm.
set -eu
vendor=$(cd "$(dirname "$0")/../src/uxgauge/vendor/tailwind" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"
npm install --silent --ignore-scripts --prefix . v3@npm:tailwindcss@3 v4@npm:tailwindcss@4
for version in 3 4; do
    node --print "
        const all = Object.getOwnPropertyDescriptors(require('v$version/colors'));
        const scales = Object.entries(all).filter(([, each]) => each.value?.[500]);
        JSON.stringify(Object.fromEntries(scales.map(([name, each]) => [name, each.value])))
    " >"$vendor/colors-$version.json"
done
cp node_modules/v4/LICENSE "$vendor/LICENSE"
