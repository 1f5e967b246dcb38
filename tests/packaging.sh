#!/usr/bin/env bash
# Installs the project in the ways that the arguments name, and tries each result outside the checkout.
# The dependencies are borrowed from .venv, which keeps this quick.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
borrowed=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
export PYTHONWARNINGS=ignore

try() { # name, what --version must say, what to install
  "$python" -m venv --without-pip "$1"
  "$python" -m pip --python "$1/bin/python" install -q --no-deps "$3"
  echo "$borrowed" >"$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/borrowed.pth"
  "$1/bin/starcert" --version | grep -F "$2" >/dev/null
  "$1/bin/starcert" book "$root/examples/book.csv" --grade --out "$1/certs" --html "$1/report.html" >/dev/null
  "$1/bin/starcert" verify "$1/certs" --book "$root/examples/book.csv" >/dev/null
  "$1/bin/starcert" convert "$root/examples/screenshot.png" --to sbn >/dev/null 2>&1
  "$1/bin/python" - <<'END'
import importlib.resources

import starcert
from starcert_service.families import FAMILIES
from starcert_service.server import openapi

assert openapi.description()["paths"]
assert importlib.resources.files("starcert_service.server").joinpath("workbench/index.html").is_file()
for family in FAMILIES.values():
    for puzzle in family.puzzle.controls():
        assert starcert.verify(starcert.certify(puzzle), puzzle=puzzle).valid
END
}

# The wheel is built from the sdist, as pip would build it. Most other ways need what this one builds.
wheel() {
  "$python" -m build --outdir dist "$root" >/dev/null
  try wheel C++ dist/*.whl
}

repaired-wheel() {
  "$python" -m auditwheel repair -w repaired dist/*.whl 2>/dev/null
  try repaired-wheel C++ repaired/*manylinux*.whl
}

sdist() { try sdist C++ dist/*.tar.gz; }

git-url() { try git-url C++ "git+file://$root"; }

without-cpp() {
  [ -d dist ] || "$python" -m build --sdist --outdir dist "$root" >/dev/null
  CXX=/bin/false STARCERT_PURE_PYTHON=1 "$python" -m pip wheel -q --no-deps --no-cache-dir -w plain dist/*.tar.gz
  try without-cpp "plain Python" plain/*.whl
}

failed-build() {
  if CXX=/bin/false "$python" -m pip wheel --no-deps --no-cache-dir -w failed dist/*.tar.gz >failed.log 2>&1; then return 1; fi
  grep -q STARCERT_PURE_PYTHON failed.log
}

# The Node client by path, from a copy in which nothing is built yet. tests/test_docs.py tries the packed one.
node() (
  mkdir copy site
  git -C "$root" ls-files -z LICENSE proto clients/node | (cd "$root" && xargs -0 cp --parents -t "$scratch/copy")
  cd site
  echo '{"type": "module"}' >package.json
  npm install --silent --no-audit --no-fund ../copy/clients/node
  STARCERT_COMMAND=$scratch/wheel/bin/starcert command node --input-type=module -e '
import { Starcert, starBattle } from "starcert-client";
const client = await Starcert.start();
if ((await client.check(starBattle("AAAB AABB CCDD CCDD"))).verdict !== "unique") process.exitCode = 1;
await client.close();'
)

for way in "$@"; do
  $way
  echo "installs as it should: $way"
done
