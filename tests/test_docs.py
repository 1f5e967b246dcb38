"""The documents' commands and Python are run, in order, and their links are followed."""

import os
import re
import shutil
import subprocess
import sys
from urllib.parse import urlsplit

import pytest
from support import ROOT, cli

import starcert
from starcert.cli.arguments import parse

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    """The text of the page's code blocks in that language."""
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


@pytest.fixture
def localise(here, server):
    """Copies the examples here, and gives a function that points a document's addresses at the test server."""
    shutil.copytree(ROOT / "examples", "examples")

    def with_our_addresses(text):
        text = text.replace("127.0.0.1:50051", server.address)
        return text.replace("127.0.0.1:8080", urlsplit(server.web).netloc)

    return with_our_addresses


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name)
def test_commands(page, localise):
    path = f"{os.path.dirname(sys.executable)}{os.pathsep}{os.environ['PATH']}"
    absent = set()
    for command in re.findall(r"^\$ (.*)", "".join(blocks(page, "console")), re.MULTILINE):
        program, *arguments = command.partition("#")[0].split()
        if arguments[0] == "serve":  # the fixture's server stands in, on free ports
            assert parse(arguments).command == "serve"
        elif not shutil.which(program, path=path):
            absent.add(program)
        else:
            environment = os.environ | {"PATH": path, "no_proxy": "127.0.0.1"}
            ran = subprocess.run(localise(command), shell=True, env=environment, capture_output=True, text=True)
            status = 1 if "# exits with 1" in command else 0
            assert ran.returncode == status, (command, ran.stdout, ran.stderr)
    if absent:
        pytest.skip(f"the rest passed, but these are not installed: {absent}")


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name)
def test_python(page, localise):
    ran = subprocess.run(
        [sys.executable, "-c", localise("\n".join(blocks(page, "python")))], capture_output=True, text=True
    )
    assert ran.returncode == 0
    assert ran.stderr == ""


def test_the_examples_of_formats_read():
    page = ROOT / "docs" / "formats.md"
    section = page.read_text().partition("## One puzzle a line")[2]
    second_column = re.findall(r"^\| [^|]+ \| `([^`]+)` \| ", section, re.MULTILINE)
    entries = [entry for text in blocks(page, "text") + second_column for entry in starcert.parse(text)]
    assert len(entries) == 10
    for entry in entries:
        assert isinstance(entry, starcert.Puzzle)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for link in re.findall(r"\]\(([^):]+)\)", page.read_text()):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], (path, anchor)


def test_every_technique_is_in_the_manual():
    names = re.findall(r'^"(.*)" = ', cli("grade", "--list-techniques").out, re.MULTILINE)
    described = re.findall(r"^\| \*\*(.*?)\*\*", (ROOT / "docs" / "techniques.md").read_text(), re.MULTILINE)
    assert described == names
