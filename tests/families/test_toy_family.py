"""Follows docs/add-a-family.md in a copy of the source tree."""

import json
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).parents[2]
FOLDERS = ("puzzles", "checkers", "service")
GRIDS = {"unique": ["4 . 2", ". . ."], "multiple": ["1 ."], "none": ["2 0"]}


def test_two_files_and_one_line_make_a_family(tmp_path):
    for folder in FOLDERS:
        shutil.copytree(ROOT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("native", "__pycache__"))
    page = (ROOT / "docs/add-a-family.md").read_text()
    paths, sources = re.findall(r"`(\S+/mosaic\.py)`", page), re.findall(r"```py\n(.*?)```", page, re.DOTALL)
    for path, source in zip(paths, sources, strict=True):
        (tmp_path / path).write_text(source)
    registry = tmp_path / "service/starcert_service/families/__init__.py"
    registry.write_text(registry.read_text().replace("NAMES = [", 'NAMES = ["mosaic",'))
    places = [*(tmp_path / it for it in FOLDERS), *(ROOT / it for it in ("encoders", "proto", "clients/python"))]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, [*places, sysconfig.get_path("purelib")]))}

    def python(*arguments):
        command = [sys.executable, "-S", *arguments]  # without the import hook of an editable install
        return subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, check=False)

    (tmp_path / "checkers/starcert_checkers/verifier.py").write_text(
        python("checkers/starcert_checkers/joining.py").stdout
    )
    records = [{"family": "mosaic", "name": verdict, "grid": grid} for verdict, grid in GRIDS.items()]
    (tmp_path / "book.json").write_text(json.dumps(records))
    checked = python("-m", "starcert", "check", "book.json", "--engine", "all", "--json")
    assert [json.loads(line)["verdict"] for line in checked.stdout.splitlines()] == list(GRIDS), checked.stderr
    audited = python("-m", "starcert", "audit", "book.json", "--workers", "1")  # a worker would have that hook
    assert "the 2 at A1 and the 0 at B1" in audited.stdout

    (tmp_path / "one.json").write_text(json.dumps(records[0]))
    assert "The 4 at A1" in python("-m", "starcert", "hint", "one.json").stdout
    assert python("-m", "starcert", "certify", "one.json", "--out", "certs").returncode == 0
    assert python("-I", "checkers/starcert_checkers/verifier.py", *tmp_path.glob("certs/*")).returncode == 0
