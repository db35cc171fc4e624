#!/bin/sh
# Runs a command as root, through sudo where that is needed.
if [ "$(id -u)" -eq 0 ]; then exec "$@"; fi
echo "Running with sudo: $*" >&2
exec sudo "$@"
