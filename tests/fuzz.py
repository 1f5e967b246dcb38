"""Coverage-guided fuzzing, outside CI: python tests/fuzz.py readers|certificates -max_total_time=60

It needs `pip install atheris`, and gathers inputs in build/. GCC's sanitizers hide coverage from it, so
replay those under them afterwards: FUZZ=tests/fuzz.py tests/sanitize.sh readers -runs=0
Keep what it finds as a test.
"""

import base64
import contextlib
import json
import sys
import zlib
from pathlib import Path

import atheris

sys.path.insert(0, str(Path(__file__).parents[1] / "clients" / "examples"))
with atheris.instrument_imports(include=["starcert_puzzles", "starcert_checkers", "starcert_service"]):
    import starcert
    from starcert_checkers import verifier
    from starcert_puzzles.formats.reading import readers as every_reader

from sample_files import FIVES, SEEDS
from support import AMBIGUOUS, MENDED, ROOT, SOUND, TANGO

FORMATS = [None] * 8 + list(every_reader())
HONEST = [starcert.certify(it).certificate.to_json() for it in (SOUND, MENDED, starcert.read(TANGO)[-1])]
GAMES = starcert.read(ROOT / "examples" / "games.jsonl")
ROW = {"connected": {"1": "a", "2": "b", "3": "c"}, "edges": [["1", "2"], ["2", "3"]]}
LOOSE = starcert.Model(dict.fromkeys("abc", "bool"), [ROW, {"sum": {"a": 3, "b": 1, "c": 1}, "min": 3}])
HONEST += [starcert.certify(it).certificate.to_json() for it in [*GAMES, LOOSE.with_givens("c")]]
FALSE_MODEL = HONEST[-1] | {"puzzle": LOOSE.to_json(), "digest": LOOSE.digest}
FALSE = HONEST[0] | {"puzzle": AMBIGUOUS.to_json(), "digest": AMBIGUOUS.digest, "solutions": [AMBIGUOUS.answer]}


def readers(data):
    with contextlib.suppress(starcert.ReadError):
        for entry in starcert.parse(data[1:], format=FORMATS[sum(data[:1]) % len(FORMATS)]):
            if isinstance(entry, starcert.Puzzle):
                starcert.check(entry, engine="enumerator", budget=20).to_json()
                entry.source = None  # a column of junk may look like a rule once it is a key
                assert starcert.parse(starcert.convert(entry, "jsonl")) == [entry]


def certificates(data):
    """The first byte says whether the rest is a whole file, or the proof of a true or a false claim."""
    claim = [None, FALSE, *HONEST, FALSE_MODEL][sum(data[:1]) % (len(HONEST) + 3)]
    data = (
        json.dumps(claim | {"proof": base64.b64encode(zlib.compress(data[1:])).decode()}).encode()
        if claim
        else data[1:]
    )
    outcome, plain = starcert.verify(data), None
    try:
        verifier.verify(data)
    except verifier.Refused as refusal:
        plain = str(refusal)
    assert outcome.reason == plain
    assert not (outcome.valid and claim in (FALSE, FALSE_MODEL))


def seeds(target):
    if target is readers:
        more = ['{"size":4,"prefilled":{"0,0":"S"},"constraints":[["0,1","0,0","="]]}', "2 2\n1 -\n- 2", "1d0zd"]
        more += ["p cnf 2 1\nc ind 1 0\n1 -2 0\n", "* #variable= 2\nmin: 1 a;\n2 a -1 ~b >= 1;", "a b | c\na c:x\nb\n"]
        more += ["size 3\ncheckpoints 0,0=1 2,2=2\nwalls H,0,0\n", "2x2:1_2m3", "?sudoku/4/4/1h4q3"]
        more += [starcert.convert(it, "jsonl") for it in [*GAMES, LOOSE]]
        return [b"\0" + text[:900].encode() for text in [*SEEDS, *more, json.dumps(list(FIVES.values())[:3])]]
    proofs = [bytes([at]) + verifier.proof_of(it) for at, it in enumerate([HONEST[0], *HONEST], 1)]
    return [
        *proofs,
        bytes([len(HONEST) + 2]) + b"k 1 1 3 1\nc 1 2 2 1\nl\n",
        b"\1c 1 1 15 -1 30 2\nf 1\nl 3 -4\nl\n",
        *(b"\0" + json.dumps(it).encode() for it in HONEST),
    ]


if __name__ == "__main__":
    target = {"readers": readers, "certificates": certificates}[sys.argv[1]]
    folder = ROOT / "build" / "fuzz" / sys.argv[1]
    folder.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds(target)):
        Path(folder, str(number)).write_bytes(seed)
    atheris.Setup([sys.argv[0], str(folder), f"-artifact_prefix={folder}-", "-timeout=10", *sys.argv[2:]], target)
    atheris.Fuzz()
