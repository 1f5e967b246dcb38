"""The commands and their flags. A function named after a command adds that command's flags to its parser."""

import argparse
import os
import sys
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from starcert_puzzles.errors import InvalidArgument
from starcert_puzzles.formats.family import family_called
from starcert_puzzles.formats.reading import readers
from starcert_service.api.options import DEFAULT_BUDGET, DEFAULT_WORK, ENGINES, TIERS

Parser = argparse.ArgumentParser

_GENERATED = ("star-battle", "tango", "takuzu", "zip", "seating", "packing", "sudoku", "arrows", "model")
_OPERANDS = {
    "demo": "",
    "serve": "",
    "keygen": "",
    "generate": " FAMILY",
    "sweep": " -- COMMAND {seed}",
}  # if not files
_MOST_DIGITS = 20  # enough for a 64-bit seed

_EPILOG = """\
exit status:
  0  all is well
  1  a puzzle is not unique, or a gate or a certificate fails
  2  wrong usage, input that is unreadable or invalid, or a file that can't be written
  3  undecided within the budget
  4  starcert or the server failed
"""
_MARKS_HELP = "a player's marks, such as 'C1 !A2' for a star and a dot, 'A1=0' for a value, or a row-major string"


def _number(least: int) -> Callable[[str], int]:
    """An argparse type for a whole number, which may have commas or underscores in it."""

    def number(text: str) -> int:
        digits = text.replace(",", "").replace("_", "")
        is_number = digits.isascii() and digits.isdigit() and len(digits) <= _MOST_DIGITS
        if not is_number or int(digits) < least:
            raise argparse.ArgumentTypeError(f"{text!r} is not a whole number of at least {least}")
        return int(digits)

    return number


def _add_shared_flags(parser: Parser, nargs: str = "+", what: str = "", without: Sequence[str] = ()) -> None:
    """The files, and the flags of every command that reads puzzles but those `without`. `what` is the files' help."""
    what = what or "puzzles in any format, - for standard input, or a URL or SBN string"
    parser.add_argument("files", nargs=nargs, metavar="FILE", help=what)
    _add_reading_flags(parser)
    _add_running_flags(parser, without)
    if "server" not in without:
        _add_server_flags(parser)


def _family(name: str) -> str:
    """The name as it was given, since Queens and Tango say more than their families do."""
    try:
        family_called(name)
    except InvalidArgument as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return name


def _add_reading_flags(parser: Parser, can_pick: bool = True) -> None:
    add = parser.add_argument_group("reading puzzles").add_argument
    add("--stars", type=_number(1), metavar="K", help="stars in each unit, whatever the file says")
    add("--givens", metavar="CELLS", help="fix cells: a row-major string of x, . and ? (open)")
    add("--family", type=_family, help="the puzzles' family, where a file doesn't show it")
    add("--distinct-lines", action=argparse.BooleanOptionalAction, help="Takuzu: no two rows or columns alike")
    add(
        "--ignore-key",
        dest="ignore_keys",
        action="append",
        metavar="KEY",
        help="this key, column or note is no rule",
    )
    add("--map", action="append", metavar="ROLE=KEY", help="this key plays that role, as in givens=clues")
    if can_pick:
        add("--row", action="append", type=_number(1), metavar="R", help="only the Rth puzzle of each file")
        add("--name", action="append", help="only the puzzles of this name")
    add("--format", choices=readers(), metavar="FORMAT", help=f"if it is not recognised: {', '.join(readers())}")


def _add_running_flags(parser: Parser, without: Sequence[str] = ()) -> None:
    add = parser.add_argument_group("running").add_argument
    add("--json", action="store_true", help="print one JSON object a line, and nothing else")
    if "budget" not in without:
        help = "for one puzzle (default 1,000,000)"
        add("--budget", type=_number(1), default=DEFAULT_BUDGET, metavar="NODES", help=help)
    if "workers" not in without:
        add("--workers", type=_number(1), metavar="N", help="cores to use, or calls in flight (default: every core)")


def _add_server_flags(parser: Parser) -> None:
    add = parser.add_argument_group("using a server (its token is read from STARCERT_TOKEN)").add_argument
    add("--server", metavar="HOST:PORT", default=os.environ.get("STARCERT_SERVER"), help="do the work there")
    add("--timeout", type=float, metavar="SECONDS", help="for each call")
    add("--token-file", metavar="FILE", help="read the bearer token from this file")
    add("--tls", action="store_true", help="use TLS, trusting the usual authorities")
    add("--ca", metavar="FILE", help="use TLS, trusting this authority")
    add("--cert", metavar="FILE", help="a client certificate, for mutual TLS")
    add("--key", metavar="FILE", help="its private key")
    add("--insecure", action="store_true", help="let the token cross a network without TLS")


def _add_draw_flag(parser: Parser) -> None:
    parser.add_argument("--draw", action=argparse.BooleanOptionalAction, help="draw boards (default: for one puzzle)")


def _add_certificate_flags(parser: Parser) -> None:
    parser.add_argument("--sign-key", metavar="FILE", help="sign with this key from `starcert keygen`")
    parser.add_argument("--store", metavar="PATH", help="reuse and keep certificates and grades in this SQLite file")


def _add_technique_flags(parser: Parser) -> None:
    parser.add_argument("--no-symmetry", action="store_true", help="forbid steps that lean on uniqueness")
    parser.add_argument("--techniques", action="append", metavar="FILE", help="tiers and weights, from a TOML file")


def _add_work_flag(parser: Parser) -> None:
    parser.add_argument("--work", type=_number(1), default=DEFAULT_WORK, help="the bound on the techniques' work")


def _check(parser: Parser) -> None:
    add = parser.add_argument
    add("--engine", choices=ENGINES, default="auto", help="auto tries each in turn; all must agree")
    add("--max-solutions", type=_number(0), default=2, metavar="M", help="list up to M (default 2)")
    add("--count-only", action="store_true", help="count up to M, and list none")
    add("--known", metavar="SOLUTION", help="test this solution, or 'stored' for the file's, and show another")
    add("--needed", action="store_true", help="find the boards or clues that could be left out")
    _add_draw_flag(parser)
    _add_shared_flags(parser)


def _certify(parser: Parser) -> None:
    parser.add_argument("--out", required=True, metavar="DIR", help="where the certificates go")
    parser.add_argument("--engine", choices=("auto", "all"), default="auto", help="all: three engines must agree")
    parser.add_argument("--force", action="store_true", help="replace signed certificates that are there")
    _add_certificate_flags(parser)
    _add_draw_flag(parser)
    _add_shared_flags(parser)


def _verify(parser: Parser) -> None:
    add = parser.add_argument
    add(
        "--puzzle",
        action="append",
        default=[],
        metavar="FILE",
        help="fail unless it is about a puzzle in this file; a book certificate must cover them all",
    )
    add(
        "--book", action="append", default=[], metavar="PATH", help="match every row of this book to a book certificate"
    )
    add("--trust", action="append", default=[], metavar="KEY", help="fail unless signed with this public key")
    add(
        "--expect",
        choices=("unique", "none", "multiple", "any"),
        help="fail unless this is the verdict (default: unique, and for a book a passed gate)",
    )
    add("--export", metavar="DIR", help="write <stem>.cnf and <stem>.drat, for other checkers")
    _add_draw_flag(parser)
    _add_shared_flags(parser, what="certificates, or folders of them", without=["budget"])


def _add_gate_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("--engine", choices=ENGINES, default="auto", help="where it certifies: auto or all")
    add("--expect", choices=("unique", "solvable"), default="unique", help="solvable passes any puzzle with a solution")
    add("--strict", action="store_true", help="make every warning an error")
    add("--allow", action="append", default=[], metavar="CODE", help="make this finding a warning")
    add("--deny", action="append", default=[], metavar="CODE", help="make this finding an error")
    add("--ignore", action="append", default=[], metavar="CODE", help="leave this finding out")
    add("--grade", action="store_true", help="add tiers and scores; any flag that needs them implies it")
    add("--max-tier", metavar="TIER", help="fail a puzzle that is harder")
    _add_technique_flags(parser)


def _add_dask_flag(parser: Parser) -> None:
    parser.add_argument("--dask", metavar="ADDRESS", help="do the work on this Dask cluster")


def _book(parser: Parser) -> None:
    add = parser.add_argument
    add("--out", metavar="DIR", help="certify every puzzle and the book; run again to resume")
    add("--force", action="store_true", help="replace a signed release, or a passed one by one that fails")
    add("--until", metavar="DATE", help="the schedule must have a puzzle of each family for every day up to this")
    _add_certificate_flags(parser)
    _add_gate_flags(parser)
    _add_dask_flag(parser)
    add = parser.add_argument_group("reports").add_argument
    add("--html", metavar="FILE", help="one page, with drawings and repairs")
    add("--csv", metavar="FILE", help="a spreadsheet")
    add("--junit", metavar="FILE", help="JUnit XML, for CI")
    add("--jsonl", metavar="FILE", help="what --json prints")
    add("--show-answers", action="store_true", help="put the answers of sound puzzles in the page")
    _add_shared_flags(parser, what="books, folders of them, or a manifest.json")


def _audit(parser: Parser) -> None:
    add = parser.add_argument
    add("--marks", default="", metavar="CELLS", help=_MARKS_HELP)
    add("--max-solutions", type=_number(2), default=10_000, metavar="M", help="count up to M (default 10,000)")
    add("--max-repairs", type=_number(0), default=10, metavar="N", help="list up to N (default 10)")
    add("--fix", metavar="OUT", help="write the book with each puzzle's best repair made")
    add("--out", metavar="PATH", help="write pictures: a .html or .svg file, or a folder with both")
    parser.add_argument("--draw", action=argparse.BooleanOptionalAction, default=True, help="draw boards")
    _add_shared_flags(parser)


def _grade(parser: Parser) -> None:
    add = parser.add_argument
    add("--trace", action="store_true", help="print every step")
    add("--runs", type=_number(0), default=0, metavar="N", help="also grade N times with random choices")
    add("--seed", type=_number(0), default=0, help="for --runs")
    add("--max-tier", metavar="TIER", help=f"stop where a harder technique is needed: {', '.join(TIERS)}")
    add("--out", metavar="FILE", help="write the book back with scores and tiers")
    add("--tier", action="append", metavar="TIER", help="with --out: keep this tier's unique puzzles, by score")
    add("--trim", type=float, default=0, metavar="PERCENT", help="with --tier: drop this share at each end")
    add("--count", type=_number(1), metavar="C", help="with --tier: keep C of each, spread over its scores")
    add("--store", metavar="PATH", help="reuse and keep grades in this SQLite file")
    add("--list-techniques", action="store_true", help="print the table, as a file for --techniques")
    _add_technique_flags(parser)
    _add_work_flag(parser)
    _add_shared_flags(parser, nargs="*")


def _hint(parser: Parser) -> None:
    parser.add_argument("--marks", default="", metavar="CELLS", help=_MARKS_HELP)
    parser.add_argument("--draw", action=argparse.BooleanOptionalAction, default=True, help="draw boards")
    _add_technique_flags(parser)
    _add_work_flag(parser)
    _add_shared_flags(parser, without=["workers"])


def _convert(parser: Parser) -> None:
    formats = ("csv", "json", "jsonl", "text", "sbn", "puzzlink", "dimacs", "cp", "svg", "pdf")
    parser.add_argument(
        "--to",
        choices=formats,
        type=lambda name: name.lower().replace(".", ""),
        help="the format (default: the one that the name of --out suggests)",
    )
    parser.add_argument("--out", metavar="FILE", help="write here instead of to standard output")
    parser.add_argument(
        "--per-page", type=_number(1), metavar="N", help="for svg and pdf (default: as many as fit well)"
    )
    parser.add_argument(
        "--expect", choices=("unique", "solvable"), default="unique", help="solvable also prints an ambiguous puzzle"
    )
    add = parser.add_argument
    add("--paper", default="a4", metavar="SIZE", help="a4 (the default), letter, a5, 6x9, or a size such as 170x240mm")
    add("--title", default="", metavar="TEXT", help="set a bound book, with a title page, contents and rules")
    add("--author", default="", metavar="TEXT", help="for the title page")
    add("--font", default="", help="a font's file, or the name of an installed one")
    add("--template", default="", metavar="FILE", help="your own Typst template")
    add("--release", default="", metavar="DIR", help="the book's certificates, to name in a colophon")
    _add_shared_flags(parser, without=["workers", "server"])


def _generate(parser: Parser) -> None:
    add = parser.add_argument
    add("family", type=_family, metavar="FAMILY", help=", ".join(_GENERATED))
    add("--size", type=_number(1), default=0, metavar="N", help="the side, or the number of guests or pieces")
    add("--count", type=_number(1), default=1, metavar="C", help="how many; with --tier, of each")
    add("--seed", type=_number(0), default=0, metavar="S", help="the same seed gives the same book")
    add("--out", metavar="FILE", help="a .csv, .jsonl, .json, .txt, .svg or .pdf file (default: print JSON Lines)")
    add("--force", action="store_true", help="replace another book that is there")
    add("--tier", action="append", default=[], help=f"may be repeated: {', '.join(TIERS)}")
    add("--trim", type=float, default=0, metavar="PERCENT", help="make more, and drop this share at each end of a tier")
    add("--patience", type=_number(1), default=300, metavar="N", help="give up after N attempts in a row that fail")
    add = parser.add_argument_group("for some families").add_argument
    for flag in ("--stars", "--boards", "--voids"):
        add(flag, type=_number(0), default=0, metavar="K", help="Star Battle")
    add("--symmetry", nargs="?", const="half-turn", default="", help="half-turn, diagonal, antidiagonal or none")
    add("--clues", type=_number(1), default=0, metavar="N", help="Sudoku: just so many givens")
    add("--smallest-region", type=_number(1), default=0, metavar="CELLS", help="Star Battle (default: twice the stars)")
    add("--distinct-lines", action="store_true", help="Takuzu and Tango: with the rule that lines differ")
    add(
        "--depth", "--waves", type=_number(1), default=0, metavar="D", help="a seating's passes, or the waves of arrows"
    )
    add("--unique", action="store_true", help="packing: only puzzles with one solution")
    add("--shape", dest="shapes", action="append", default=[], metavar="ROWS", help="packing: a piece, such as xxx/x..")
    add("--rules", metavar="FILE", help="model: a record whose clues are those to choose from")
    _add_dask_flag(parser)
    _add_running_flags(parser)
    _add_server_flags(parser)


def _sweep(parser: Parser) -> None:
    add = parser.add_argument
    add("--seeds", required=True, metavar="A..B", help="numbers, or days such as 2027-01-01..2027-12-31; both count")
    add("--at-least", type=float, default=100, metavar="PERCENT", help="pass if so many of the seeds do")
    add("--seconds", type=float, default=60, help="for one run of the generator (default 60)")
    add("--junit", metavar="FILE", help="JUnit XML, with a test case for each seed")
    _add_gate_flags(parser)
    _add_reading_flags(parser, can_pick=False)
    _add_running_flags(parser)
    _add_server_flags(parser)


def _serve(parser: Parser) -> None:
    from starcert_service.server.settings import ServerSettings

    parser.epilog = "Each setting can also come from the environment: --max-queue is STARCERT_MAX_QUEUE."
    for setting in fields(ServerSettings):
        flag = f"--{setting.name.replace('_', '-')}"
        help = setting.metadata["help"]
        if setting.default is False:
            parser.add_argument(flag, action="store_true", default=None, help=help)
        else:
            default = f" (default {setting.default})" if setting.default else ""
            parser.add_argument(flag, metavar=setting.metadata["metavar"], help=help + default)


def _keygen(parser: Parser) -> None:
    parser.add_argument("path", nargs="?", default="starcert.key", help="the public key goes to PATH.pub")


COMMANDS = {
    "check": (_check, "say whether each puzzle has no solution, one or several"),
    "certify": (_certify, "write a certificate that proves each verdict"),
    "verify": (_verify, "check certificates, without any solver"),
    "book": (_book, "the publisher's gate: everything that is wrong with a book"),
    "audit": (_audit, "show why a puzzle is ambiguous or impossible, and how to mend it"),
    "grade": (_grade, "rate difficulty by the techniques that a person would need"),
    "hint": (_hint, "give the simplest next step"),
    "convert": (_convert, "write puzzles in another format, or as a model"),
    "generate": (_generate, "make a book of new puzzles, each checked and graded"),
    "sweep": (_sweep, "run your own generator over many seeds, and gate what it makes"),
    "serve": (_serve, "run the gRPC service, and the workbench"),
    "keygen": (_keygen, "make a key for signing certificates"),
    "demo": (lambda parser: None, "certify a few puzzles through a server, and verify them"),
}


class _Version(argparse.Action):
    """Like argparse's own action, but it loads the enumerator only when the version is asked for."""

    def __call__(self, parser: Parser, *_: object, **__: object) -> None:
        from starcert_checkers.enumerator import NATIVE
        from starcert_service import VERSION

        language = "C++" if NATIVE else "plain Python"
        sys.stdout.write(f"starcert {VERSION} ({language} enumerator and proof checker)\n")
        parser.exit()


class _Single(argparse.Action):
    """Stores a flag's one value, and notes in `given` each time that it is typed."""

    def __call__(self, parser: Parser, namespace: argparse.Namespace, value: object, flag: str | None = None) -> None:
        setattr(namespace, self.dest, value)
        if flag:
            namespace.given.append(flag)


def parse(arguments: Sequence[str]) -> argparse.Namespace:
    """The command and its flags. Only that command's flags are set up, which keeps start-up short."""
    style: dict[str, Any] = {"formatter_class": argparse.RawDescriptionHelpFormatter, "allow_abbrev": False}
    about = "Says whether a logic puzzle has zero, one or many solutions, and proves it."
    parser = Parser("starcert", description=about, epilog=_EPILOG, **style)
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version, and whether C++ is in use")
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    for name, (add_flags, help) in COMMANDS.items():
        command = commands.add_parser(name, help=help, description=f"{help[0].upper()}{help[1:]}.", **style)
        if arguments and arguments[0] == name:
            command.usage = f"starcert {name} [options]{_OPERANDS.get(name, ' FILE...')}"
            command.register("action", None, _Single)
            add_flags(command)
            # Only a parser without subcommands lets flags and files come in any order.
            end = arguments.index("--") if name == "sweep" and "--" in arguments else len(arguments)
            known = argparse.Namespace(command=name, given=[], generator=list(arguments[end + 1 :]))
            return command.parse_intermixed_args(arguments[1:end], known)
    return parser.parse_args(arguments)  # no command came first: this gives the help, the version or an error
