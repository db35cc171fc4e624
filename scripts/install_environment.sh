#!/bin/sh
# Makes .venv from uv.lock. Where uv is missing, it is installed under .tools first.
set -eu
python=${1:-python3}

if command -v uv >/dev/null 2>&1; then
  uv=uv
else
  uv=.tools/bin/uv
  if [ ! -x "$uv" ]; then
    # Debian and Ubuntu ship Python without venv and pip.
    if ! "$python" -m venv .tools 2>/dev/null && command -v apt-get >/dev/null 2>&1; then
      sh scripts/as_root.sh apt-get update -qq
      sh scripts/as_root.sh apt-get install -y -qq python3-venv
      "$python" -m venv --clear .tools
    fi
    .tools/bin/python -m pip install --quiet uv
  fi
fi

# The given Python if it is new enough; otherwise uv finds or fetches one.
if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))'; then
  UV_PYTHON=$("$python" -c 'import sys; print(sys.executable)')
  export UV_PYTHON
fi
UV_PROJECT_ENVIRONMENT=.venv "$uv" sync --frozen --quiet --compile-bytecode
