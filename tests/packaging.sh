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

try() { # name, what --version must say, what to install
  "$python" -m venv --without-pip "$1"
  "$python" -m pip --python "$1/bin/python" install -q --no-deps "$3"
  echo "$borrowed" >"$("$1/bin/python" -c 'import sysconfig; print(sysconfig.get_path("purelib"))')/borrowed.pth"
  export PYTHONWARNINGS=ignore
  "$1/bin/starcert" --version | grep -F "$2" >/dev/null
  "$1/bin/starcert" book "$root/examples/book.csv" --out "$1/certs" --html "$1/report.html" >/dev/null
  "$1/bin/starcert" verify "$1/certs" --book "$root/examples/book.csv" >/dev/null
  "$1/bin/python" -c 'import importlib.resources as r, starcert_proto.v1.certifier_pb2
assert r.files("starcert_service.server").joinpath("workbench/index.html").is_file()'
  echo "installs and works: $1"
}

# The wheel is built from the sdist, as pip would build it, so this tries both.
"$python" -m build --outdir dist "$root" >/dev/null
try wheel C++ dist/*.whl
CXX=/bin/false try sdist-without-a-compiler "plain Python" dist/*.tar.gz
try git-url C++ "git+file://$root"
