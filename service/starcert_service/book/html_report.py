"""The book report as one HTML page. It leads with the problems, and shows no sound puzzle's answer unless asked."""

from collections.abc import Iterator
from contextlib import contextmanager

from starcert_puzzles.files import replacing
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted

from ..api.options import AuditOptions
from ..api.results import MULTIPLE, NONE
from ..audit.report import Audit
from ..execution.runners import Run
from ..render.audit_text import Passage, tell
from ..render.pages import card, page, passages, text
from .findings import BookReport, BookRow, RowHandler
from .policy import BookOptions
from .score_plot import score_plot
from .summary import OUTCOMES, TierScores, summary, tier_scores

MOST_SHOWN = 300  # of each kind; the other reports have every row
AUDIT_BUDGET = 100_000
_SECTIONS = {"error": "Errors", "warning": "Warnings and notes", "good": "Answers"}


@contextmanager
def html_report(options: BookOptions, report: BookReport, run: Run) -> Iterator[RowHandler]:
    """Collects the rows worth showing, and writes the page when the block ends well."""
    assert options.html
    shown: dict[str, list[BookRow]] = {kind: [] for kind in _SECTIONS}
    totals = dict.fromkeys(_SECTIONS, 0)

    def collect(row: BookRow) -> None:
        if row.findings or options.show_answers:
            kind = _kind_of(row)
            totals[kind] += 1
            if totals[kind] <= MOST_SHOWN:
                shown[kind].append(row)

    with replacing(options.html) as out:
        yield collect
        outcome = OUTCOMES[report.exit_status]
        body = _header(outcome, report)
        for kind, rows in shown.items():
            body += _section(kind, rows, totals[kind], options, run)
        body += _difficulty(tier_scores(report)) + _books(report)
        out.write(page(f"{outcome}: starcert book report", body))


def _kind_of(row: BookRow) -> str:
    """The row's section, which is also its CSS class."""
    if row.failed:
        return "error"
    return "warning" if row.findings else "good"


def _header(outcome: str, report: BookReport) -> str:
    kind = "good" if report.passed else "error"
    lines = "".join(f"<p>{text(line)}</p>" for line in summary(report))
    return f'<header class="{kind}"><h1>{outcome}</h1>{lines}</header>'


def _section(kind: str, rows: list[BookRow], total: int, options: BookOptions, run: Run) -> str:
    """A card for each row. An impossible or ambiguous puzzle is audited, to show its cause and a repair."""
    if not rows:
        return ""
    audit_options = AuditOptions(min(options.budget, AUDIT_BUDGET), max_solutions=1000, max_repairs=1)
    html = f"<h2>{_SECTIONS[kind]}</h2>"
    for row in rows:
        audit = None
        if row.verdict in (NONE, MULTIPLE):
            audit = run("audit", [row.puzzle], audit_options)[0]
        html += _card(row, kind, audit, options.show_answers)
    if total > len(rows):
        html += f"<p>And {counted(total - len(rows), 'more puzzle')}, which the CSV and JSON reports list.</p>"
    return html


def _card(row: BookRow, kind: str, audit: Audit | None, show_answers: bool) -> str:
    body = ""
    for code, severity, message in row.findings:
        body += f'<p class="{severity}"><b>{code}</b> {text(message)}</p>'
    place = str(row.puzzle.source)
    if isinstance(row.puzzle, Puzzle):
        place += f" · {row.puzzle.describe()}"
        answer = row.result.solution if show_answers else None
        scenes = row.puzzle.solution_scenes(answer) if answer else row.puzzle.scenes()
        body += passages(tell(audit, draws_steps=True) if audit else [Passage([], [scenes])])
    return card(row.name, place, body, kind)


def _table(headings: list[str], rows: list[list[str]]) -> str:
    """The cells must be HTML already."""
    body = "".join(_table_row("td", row) for row in rows)
    return f'<div class="wide"><table>{_table_row("th", headings)}{body}</table></div>'


def _table_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{cell}</{tag}>" for cell in cells) + "</tr>"


def _books(report: BookReport) -> str:
    rows = [
        [
            text(file.path),
            f"{file.rows:,}",
            f"{file.verdicts['unique']:,}",
            f"{file.failed:,}",
            f"<code>{file.sha256[:16]}</code>",
        ]
        for file in report.files
    ]
    return "<h2>Books</h2>" + _table(["File", "Puzzles", "Unique", "Failed", "SHA-256 begins"], rows)


def _difficulty(tiers: list[TierScores]) -> str:
    if not tiers:
        return ""
    rows = [
        [tier.tier, f"{tier.rows:,}", f"{tier.lowest:,}", f"{tier.median:,}", f"{tier.highest:,}"] for tier in tiers
    ]
    table = _table(["Tier", "Puzzles", "Lowest score", "Median", "Highest"], rows)
    return f'<h2>Difficulty</h2><article><div class="wide">{score_plot(tiers)}</div>{table}</article>'
