"""The manual's commands and programs are run in order, their output is compared, and its links are followed.

A `console` block has commands after `$ `, each with the output that it must print, if any is shown.
In that output, `...` stands for any text. A block with a `title` is saved as that file.
The other `python` blocks of a page make one program.
After a change on purpose, run these tests with STARCERT_UPDATE_SCREENS=1, and read the difference.
"""

import doctest
import os
import re
import shutil
import sys
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support import NODE_CLIENT, ROOT, cli, needs_node_client, shell

import starcert
from starcert.cli.arguments import parse
from starcert_service.families import FAMILIES

PAGES = [ROOT / "README.md", ROOT / "CONTRIBUTING.md", NODE_CLIENT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r'^```(\w+)(?: title="(.*?)")?\n(.*?)^```', re.MULTILINE | re.DOTALL)
COMMAND = re.compile(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", re.MULTILINE)
CLONE = "path/to/starcert"


def blocks(page, language):
    """The text of the page's code blocks in that language, without those that are files."""
    return [text for kind, title, text in BLOCK.findall(page.read_text()) if kind == language and not title]


def pages_with(language):
    def marks(page):
        return [needs_node_client] if language == "console" and "$ npm" in page.read_text() else []

    with_blocks = [page for page in PAGES if blocks(page, language)]
    return [pytest.param(page, id=str(page.relative_to(ROOT)), marks=marks(page)) for page in with_blocks]


def copy_of_the_node_client(clone):
    """npm builds the client again when it packs or links it, which must not disturb the checkout's own."""
    for part in ("clients/node", "proto"):
        shutil.copytree(ROOT / part, clone / part, ignore=shutil.ignore_patterns("node_modules", "dist", "build"))
    shutil.copy(ROOT / "LICENSE", clone)
    (clone / "clients/node/node_modules").symlink_to(NODE_CLIENT / "node_modules")
    return clone


@pytest.fixture
def localise(here, server, tmp_path_factory):
    """Copies the examples here, and gives a function that points a document's addresses at the test's own."""
    shutil.copytree(ROOT / "examples", "examples")

    def with_our_addresses(text):
        if CLONE in text:
            text = text.replace(CLONE, str(copy_of_the_node_client(tmp_path_factory.mktemp("clone"))))
        text = text.replace("127.0.0.1:50051", server.address)
        return text.replace("127.0.0.1:8080", urlsplit(server.web).netloc)

    return with_our_addresses


def compare(page, command, shown, printed):
    if not shown or doctest.OutputChecker().check_output(shown, printed, doctest.ELLIPSIS):
        return
    if os.environ.get("STARCERT_UPDATE_SCREENS"):
        page.write_text(page.read_text().replace(f"$ {command}\n{shown}", f"$ {command}\n{printed}"))
    else:
        assert printed == shown, command


@pytest.mark.parametrize("page", pages_with("console"))
def test_commands(page, localise):
    absent = set()
    for language, title, text in BLOCK.findall(page.read_text()):
        if title:
            Path(title).write_text(text)
        for command, shown in COMMAND.findall(text) if language == "console" else ():
            program, *arguments = command.split()
            if arguments[0] == "serve":  # the fixture's server stands in, on free ports
                assert parse(arguments).command == "serve"
            elif program in ("curl", "grpcurl") and not shutil.which(program):
                absent.add(program)
            else:
                ran = shell(localise(command))
                assert ran.returncode == (1 if "# exits with 1" in command else 0), (command, ran.stdout)
                compare(page, command, shown, ran.stdout.removesuffix("\n") + "\n")
    if absent:
        pytest.skip(f"the rest passed, but these are not installed: {absent}")


@pytest.mark.parametrize("page", pages_with("python"))
def test_python(page, localise):
    Path("page.py").write_text(localise("\n".join(blocks(page, "python"))))
    ran = shell(f"{sys.executable} page.py 2>&1 >/dev/null")
    assert (ran.returncode, ran.stdout) == (0, "")


def test_the_tutorials_job_for_ci_runs_the_command_that_the_page_has_run():
    page = ROOT / "docs" / "tutorial-book.md"
    (gate,) = re.findall(r"run: (starcert .*)", blocks(page, "yaml")[0])
    assert f"$ {gate}\n" in page.read_text()


def test_every_family_has_an_example_of_its_record():
    records = [
        starcert.parse(text)[0]
        for page in ("families.md", "genres.md")
        for text in blocks(ROOT / "docs" / page, "json")
    ]
    in_the_table = re.findall(r"^\| `(\w+)` \|", (ROOT / "docs" / "genres.md").read_text(), re.MULTILINE)
    assert {puzzle.family for puzzle in records} == set(FAMILIES) - set(in_the_table) | {"akari"}
    assert {result.verdict for result in starcert.check_many(records)} == {"unique"}


def test_the_examples_of_formats_read():
    page = ROOT / "docs" / "formats.md"
    section = page.read_text().partition("## One puzzle a line")[2]
    second_column = re.findall(r"^\| [^|]+ \| `([^`]+)` \| ", section, re.MULTILINE)
    texts = blocks(page, "text") + blocks(page, "csv") + blocks(ROOT / "docs" / "own-rules.md", "json")
    entries = [entry for text in texts + second_column for entry in starcert.parse(text)]
    assert len(entries) == 12
    for entry in entries:
        assert isinstance(entry, starcert.Puzzle)


def test_the_examples_of_techniques_files_read(here):
    for text in blocks(ROOT / "docs" / "grading.md", "toml"):
        Path("table.toml").write_text(text)
        assert (
            cli("grade", "--list-techniques", "--techniques", "table.toml").out != cli("grade", "--list-techniques").out
        )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links(page):
    for link in re.findall(r"\]\(([^):]+)\)", BLOCK.sub("", page.read_text())):
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", it).lower().replace(" ", "-") for it in headings], (path, anchor)


def test_every_technique_has_a_description_of_its_own():
    names = re.findall(r'^"(.*)" = ', cli("grade", "--list-techniques").out, re.MULTILINE)
    row = re.compile(r"^\| \*\*(.*?)\*\*.*?\| ([^|]{30,}) \|", re.MULTILINE)
    page = (ROOT / "docs" / "techniques.md").read_text()
    rows = row.findall(page)
    assert set(re.findall(r"\*\*(.*?)\*\*", page)) == set(names)
    assert len({description for _, description in rows}) == len(rows) > 60
