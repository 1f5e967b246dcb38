#!/usr/bin/env bash
# Runs pytest, with the arguments given, against C++ built with AddressSanitizer and UndefinedBehaviorSanitizer.
# With FUZZ set, it runs that script instead.
set -euo pipefail
cd "$(dirname "$0")/.."
site=$PWD/build/sanitized
.venv/bin/python -m pip install -q --no-deps --upgrade --target "$site" \
  -Ccmake.define.STARCERT_SANITIZE=ON -Cinstall.strip=false -Cbuild-dir=build/sanitized-objects .
grep -q __asan_init "$site"/starcert_checkers/_enumerator*.so

# -S keeps the editable install's import hook, and so the ordinary build, out of it.
PYTHONPATH=$site:$(.venv/bin/python -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
LD_PRELOAD="$(c++ -print-file-name=libasan.so) $(c++ -print-file-name=libstdc++.so)"
export PYTHONPATH LD_PRELOAD ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0 PYTHONMALLOC=malloc
if [ -n "${FUZZ:-}" ]; then exec .venv/bin/python -S "$FUZZ" "$@"; fi
exec .venv/bin/python -S -m pytest -q -p no:cacheprovider --capture=sys "$@"
