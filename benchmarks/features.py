"""Certify, verify, audit, grade and the binary family, each against plain CP-SAT on the same puzzles."""

from functools import partial
from statistics import mean, median
from types import SimpleNamespace

from baselines import cp_sat
from measuring import duration, each, figure, figures_heading, one_core, seconds
from workloads import workload

import starcert


def _certificates() -> None:
    for name, size in (("8x8, two boards", "8x8"), ("14x14, three stars", "14x14")):
        puzzles, results = workload(name), list[starcert.Result]()
        starcert.certify(puzzles[0])
        certifying = mean(each(lambda it, keep=results.append: keep(starcert.certify(it)), puzzles))  # type: ignore[misc]
        verifying = mean(each(starcert.verify, results))
        if size == "8x8":
            plain = mean(each(cp_sat, puzzles))
            detail = f"{duration(certifying)} against {duration(plain)}"
            figure("a whole 8x8 certificate: times plain CP-SAT", certifying / plain, detail)
        detail = f"{duration(verifying)} against {duration(certifying)}"
        figure(f"verifying {size}: times certifying", verifying / certifying, detail)
        figure(f"the median {size} certificate, in kB", median(len(it.certificate or b"") for it in results) / 1000)


def _build_and_check(records: list[SimpleNamespace]) -> None:
    starcert.check_many(list(map(starcert.Takuzu.from_rules, records)))


def main() -> None:
    figures_heading()
    with one_core():
        _certificates()
        broken = workload("near misses")
        starcert.audit(broken[0])
        audits = each(starcert.audit, broken)
        ratio = median(audit / plain for audit, plain in zip(audits, each(cp_sat, broken)))
        figure("the median audit of a near miss: times plain CP-SAT", ratio, duration(median(audits)))
        for name in ("graded 8x8", "graded 10x10"):
            starcert.grade(workload(name)[0])
            ours, plain = each(starcert.grade, workload(name)), each(cp_sat, workload(name))
            for average in (median, mean):
                detail = f"{duration(average(ours))} against {duration(average(plain))}"
                figure(f"{name}, {average.__name__}: times plain CP-SAT", average(ours) / average(plain), detail)
        for name in ("Tango 6x6", "Binairo"):
            puzzles = workload(name)
            records = [SimpleNamespace(**puzzle.to_json()) for puzzle in puzzles]
            mine = seconds(partial(_build_and_check, records), 1) / len(puzzles)
            theirs = mean(each(cp_sat, puzzles))
            figure(
                f"{name}: times as fast as plain CP-SAT", theirs / mine, f"{duration(mine)} against {duration(theirs)}"
            )
