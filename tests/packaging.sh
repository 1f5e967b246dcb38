#!/usr/bin/env bash
# Installs the project in each way that a user might, and tries the result outside the checkout.
# The dependencies are borrowed from .venv, which keeps this quick.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
python=$root/.venv/bin/python
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"
borrowed=$("$python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')
# Between them, these have every family.
books=("$root"/examples/{book.csv,tango.txt,games.jsonl,rules.json})

try() { # name, what --version must say, what to install
  "$python" -m venv --without-pip "$1"
  "$python" -m pip --python "$1/bin/python" install -q --no-deps "$3"
  echo "$borrowed" >"$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/borrowed.pth"
  export PYTHONWARNINGS=ignore
  "$1/bin/starcert" --version | grep -F "$2" >/dev/null
  "$1/bin/starcert" book "${books[@]}" --grade --out "$1/certs" --html "$1/report.html" >/dev/null
  "$1/bin/starcert" verify "$1/certs" "${books[@]/#/--book=}" >/dev/null
  "$1/bin/starcert" convert "$root/examples/screenshot.png" --to sbn >/dev/null 2>&1
  "$1/bin/python" -c 'import importlib.resources as r, starcert_service.server.openapi as openapi
assert openapi.description()["paths"]
assert r.files("starcert_service.server").joinpath("workbench/index.html").is_file()'
  echo "installs and works: $1"
}

# The wheel is built from the sdist, as pip would build it, so this tries both.
"$python" -m build --outdir dist "$root" >/dev/null
try wheel C++ dist/*.whl
CXX=/bin/false try sdist-without-a-compiler "plain Python" dist/*.tar.gz
try git-url C++ "git+file://$root"

# The Node client by path, from a copy in which nothing is built yet. tests/test_docs.py tries the packed one.
mkdir copy site
git -C "$root" ls-files -z LICENSE proto clients/node | (cd "$root" && xargs -0 cp --parents -t "$scratch/copy")
cd site
echo '{"type": "module"}' >package.json
npm install --silent --no-audit --no-fund ../copy/clients/node
STARCERT_COMMAND=$scratch/wheel/bin/starcert node --input-type=module -e '
import { Starcert, starBattle } from "starcert-client";
const client = await Starcert.start();
if ((await client.check(starBattle("AAAB AABB CCDD CCDD"))).verdict !== "unique") process.exitCode = 1;
await client.close();'
echo "installs and works: the Node client by path"
