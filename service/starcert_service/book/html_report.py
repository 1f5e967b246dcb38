"""The book report as one HTML page. It leads with the problems, and shows no sound puzzle's answer unless asked."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import log10

from starcert_puzzles.files import replacing
from starcert_puzzles.puzzle import Puzzle
from starcert_puzzles.words import counted

from ..api.options import AuditOptions
from ..api.results import MULTIPLE, NONE
from ..audit.report import Audit
from ..execution.runners import Run
from ..render.audit_text import Passage, tell
from ..render.pages import card, page, passages, text
from .findings import BookReport, BookRow
from .policy import BookOptions
from .summary import OUTCOMES, TierScores, summary, tier_scores
from .tables import Take

MOST_SHOWN = 300  # of each kind; the other reports have every row
AUDIT_BUDGET = 100_000
_SECTIONS = {"error": "Errors", "warning": "Warnings and notes", "good": "Answers"}


@contextmanager
def html_report(options: BookOptions, report: BookReport, run: Run) -> Iterator[Take]:
    assert options.html
    kept: dict[str, list[BookRow]] = {kind: [] for kind in _SECTIONS}
    seen = dict.fromkeys(_SECTIONS, 0)

    def take(row: BookRow) -> None:
        if row.findings or options.show_answers:
            kind = "error" if row.failed else "warning" if row.findings else "good"
            seen[kind] += 1
            kept[kind] += [row] * (seen[kind] <= MOST_SHOWN)

    with replacing(options.html) as out:
        yield take
        outcome = OUTCOMES[report.exit_status]
        body = f'<header class="{"good" if report.passed else "error"}"><h1>{outcome}</h1>'
        body += "".join(f"<p>{text(line)}</p>" for line in summary(report)) + "</header>"
        how = AuditOptions(min(options.budget, AUDIT_BUDGET), 1000, max_repairs=1)
        for kind, rows in kept.items():
            body += f"<h2>{_SECTIONS[kind]}</h2>" * bool(rows)
            for row in rows:
                audit = run("audit", [row.puzzle], how)[0] if row.verdict in (NONE, MULTIPLE) else None
                body += _card(row, kind, audit, options.show_answers)
            if left_out := seen[kind] - len(rows):
                body += f"<p>And {counted(left_out, 'more puzzle')}, which the CSV and JSON reports list.</p>"
        out.write(page(f"{outcome}: starcert book report", body + _scores(tier_scores(report)) + _books(report)))


def _card(row: BookRow, kind: str, audit: Audit | None, show_answers: bool) -> str:
    body = "".join(f'<p class="{it.severity}"><b>{it.code}</b> {text(it.message)}</p>' for it in row.findings)
    place = str(row.puzzle.source)
    if isinstance(row.puzzle, Puzzle):
        place += f" · {row.puzzle.describe()}"
        answer = row.result.solution if show_answers else None
        scenes = row.puzzle.solution_scenes(answer) if answer else row.puzzle.scenes()
        body += passages(tell(audit) if audit else [Passage([], [scenes])])
    return card(row.name, place, body, kind)


def _table(headings: list[str], rows: list[list[str]]) -> str:
    cells = ["".join(f"<th>{it}</th>" for it in headings), *("".join(f"<td>{it}</td>" for it in row) for row in rows)]
    return f"<table>{''.join(f'<tr>{row}</tr>' for row in cells)}</table>"


def _books(report: BookReport) -> str:
    rows = [
        [
            text(it.path),
            f"{it.rows:,}",
            f"{it.verdicts['unique']:,}",
            f"{it.failed:,}",
            f"<code>{it.sha256[:16]}</code>",
        ]
        for it in report.files
    ]
    return "<h2>Books</h2>" + _table(["File", "Puzzles", "Unique", "Failed", "SHA-256 begins"], rows)


def _scores(tiers: list[TierScores]) -> str:
    """A histogram for each tier, on one logarithmic axis."""
    if not tiers:
        return ""
    low = int(log10(max(1, min(tier.lowest for tier in tiers))))
    high, bins, height = int(log10(max(1, *(tier.highest for tier in tiers)))) + 1, 100, 46 * len(tiers)

    def place(score: float) -> float:
        return (log10(max(score, 1)) - low) / (high - low) * bins

    marks = [
        f'<path d="M{120 + 8 * place(score):.0f} 0v{height}" stroke="#d9dde5"/>'
        f'<text x="{120 + 8 * place(score):.0f}" y="{height + 16}" text-anchor="middle">{score:,}</text>'
        for score in [*(step * 10**power for power in range(low, high) for step in (1, 2, 5)), 10**high]
    ]
    for at, tier in enumerate(tiers):
        counts, base = [0] * bins, 46 * at + 42
        for score, rows in tier.scores:
            counts[int(place(score))] += rows
        marks.append(f'<text y="{base - 8}">{tier.tier}</text><path d="M120 {base}h800" stroke="#5b6474"/>')
        bars = (f"M{124 + 8 * x} {base}v-{2 + 34 * rows / max(counts):.0f}" for x, rows in enumerate(counts) if rows)
        marks.append(f'<path d="{"".join(bars)}" stroke="#3558c8" stroke-width="7"/>')
    plot = f'<svg viewBox="0 0 960 {height + 24}" font-size="13" role="img"><title>Scores by tier</title>'
    plot += f"{''.join(marks)}</svg>"
    rows_of_table = [[tier.tier, *(f"{number:,}" for number in tier[1:5])] for tier in tiers]
    table = _table(["Tier", "Puzzles", "Lowest score", "Median", "Highest"], rows_of_table)
    return f"<h2>Difficulty</h2><article>{plot}{table}</article>"
