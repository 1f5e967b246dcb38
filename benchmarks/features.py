"""Certify, verify, audit, grade and the binary family, each against plain CP-SAT on the same puzzles."""

from functools import partial
from statistics import mean, median
from types import SimpleNamespace

from baselines import cp_sat
from measuring import duration, each, one_core, seconds, target, targets_heading
from workloads import workload

import starcert


def _certificates() -> None:
    for name, size, most_kb in (("8x8, two boards", "8x8", 4), ("14x14, three stars", "14x14", 50)):
        puzzles, results = workload(name), list[starcert.Result]()
        starcert.certify(puzzles[0])
        certifying = mean(each(lambda it, keep=results.append: keep(starcert.certify(it)), puzzles))  # type: ignore[misc]
        verifying = mean(each(starcert.verify, results))
        if size == "8x8":
            plain = mean(each(cp_sat, puzzles))
            detail = f"{duration(certifying)} against {duration(plain)}"
            target("a whole 8x8 certificate: times plain CP-SAT", certifying / plain, at_most=0.35, detail=detail)
        detail = f"{duration(verifying)} against {duration(certifying)}"
        target(f"verifying {size}: times certifying", verifying / certifying, at_most=1, detail=detail)
        target(
            f"the median {size} certificate, in kB",
            median(len(it.certificate or b"") for it in results) / 1000,
            at_most=most_kb,
        )


def _build_and_check(records: list[SimpleNamespace]) -> None:
    starcert.check_many(list(map(starcert.Takuzu.from_rules, records)))


def main() -> None:
    targets_heading()
    with one_core():
        _certificates()
        broken = workload("near misses")
        starcert.audit(broken[0])
        audits = each(starcert.audit, broken)
        ratio = median(audit / plain for audit, plain in zip(audits, each(cp_sat, broken)))
        target(
            "the median audit of a near miss: times plain CP-SAT", ratio, at_most=20, detail=duration(median(audits))
        )
        for name in ("graded 8x8", "graded 10x10"):
            starcert.grade(workload(name)[0])
            ours, plain = each(starcert.grade, workload(name)), each(cp_sat, workload(name))
            for average, most in ((median, 1), (mean, 2)):
                detail = f"{duration(average(ours))} against {duration(average(plain))}"
                target(
                    f"{name}, {average.__name__}: times plain CP-SAT",
                    average(ours) / average(plain),
                    at_most=most,
                    detail=detail,
                )
        for name, goal in (("Tango 6x6", 150), ("Binairo", 3)):
            puzzles = workload(name)
            records = [SimpleNamespace(**puzzle.to_json()) for puzzle in puzzles]
            mine = seconds(partial(_build_and_check, records), 1) / len(puzzles)
            theirs = mean(each(cp_sat, puzzles))
            target(
                f"{name}: times as fast as plain CP-SAT",
                theirs / mine,
                goal,
                detail=f"{duration(mine)} against {duration(theirs)}",
            )
