// Every call and every family, against a real server that the client starts.

import assert from "node:assert/strict";
import { after, test } from "node:test";

import { type Puzzle, Starcert, model, starBattle } from "starcert-client";

const client = await Starcert.start({ flags: ["--workers", "2"] });
after(() => client.close());

const example = (name: string) => new URL(`../../../../examples/${name}`, import.meta.url);
const [squares, mended, broken] = ["AABB AABB CCDD CCDD", "AAAB AABB CCDD CCDD", "AAB"].map((board) => starBattle(board));
const pets = model({ variables: { seat: { min: 0, max: 2 }, pet: ["cat", "dog"] }, rules: [{ any: ["seat=0"] }, { any: ["pet!=cat"] }] });
const games = [mended, (await client.read(example("tango.txt")))[0], ...(await client.read(example("games.jsonl"))), pets];

/** Nothing but what JSON can hold, and none of protobuf's own keys. */
function assertPlain(value: unknown) {
  const text = JSON.stringify(value);
  assert.deepStrictEqual(JSON.parse(text), value);
  assert.doesNotMatch(text, /"_|Buffer|VERDICT_|STOPPED_BY_|NEED_/);
}

test("check lists both solutions", async () => {
  const result = await client.check(squares, { maxSolutions: 10, engine: "sat" });
  assert.deepEqual([result.verdict, result.stoppedBy, result.solution], ["multiple", "exhausted", null]);
  assert.deepEqual(result.solutions.sort(), ["..x.x......x.x..", ".x.....xx.....x."]);
  assert.equal(result.engines[0].name, "sat");
});

test("every family goes through every call, and comes back plain", async () => {
  assert.equal(new Set(games.map((puzzle) => puzzle.family)).size, 8);
  const certified = await client.certify(games);
  const verified = await client.verify(certified.map((result) => result.certificate));
  const again = await client.checkMany(verified.map((verification) => verification.puzzle!), { needed: true });
  assert.deepEqual(again.map((result) => result.solution), certified.map((result) => result.solution));
  const reports = [again, certified, verified, await client.audit(games), await client.grade(games), await client.hint(games)];
  for (const report of reports) {
    assert.deepEqual(report.map(({ verdict }) => verdict), Array(8).fill("unique"));
    assertPlain(report);
  }
  assert.equal((await client.checkBook(games)).passed, true);
});

test("a bad puzzle fails alone in a batch, and names its field by itself", async () => {
  const results = await client.checkMany([broken, mended]);
  assert.deepEqual(results.map(({ verdict }) => verdict), ["invalid", "unique"]);
  await assert.rejects(client.check(broken), { code: "invalid_argument", message: /puzzle\.star_battle\.boards\[0\]/ });
});

test("no key and no value is dropped or coerced in silence", async () => {
  const wrong = (puzzle: object, options = {}) => client.check(puzzle as Puzzle, options);
  await assert.rejects(wrong({ ...mended, diagonals: true }), /puzzle\.record: .*diagonals/);
  assert.equal((await wrong({ family: "akari", grid: [". . .", ". 4 .", ". . ."] })).verdict, "unique");
  await assert.rejects(wrong({ ...mended, stars: 1.5 }), /stars must be a whole number/);
  await assert.rejects(wrong({ ...mended, boards: "AAABB" }), /puzzle\.record/);
  await assert.rejects(wrong({ family: "packing", page: [".."], pieces: [{ shape: ["x"], copies: 2 }] }), /copies/);
  await assert.rejects(wrong({ family: "fillomino" }), /fillomino/);
  await assert.rejects(wrong(mended, { max_solutions: 5 }), /there is no options\.max_solutions/);
  await assert.rejects(wrong(mended, { engine: "magic" }), /options\.engine/);
  await assert.rejects(client.checkMany(Promise.resolve([squares]) as never), /is an await missing/);
  await assert.rejects(client.generate(1, undefined as never), { name: "StarcertError" });
  await assert.rejects(client.check("AAAB AABB CCDD CCDD" as never), /use parse/);
});

test("a model's solutions come back as values", async () => {
  assert.deepEqual((await client.check(pets)).assignments, [{ seat: 0, pet: "dog" }]);
  await assert.rejects(client.check({ ...pets, rules: [{ any: ["pet=owl"] }] }), /rule 1: 'owl' is not a value of 'pet'/);
});

test("a certificate verifies for its own puzzle only", async () => {
  const { certificate } = await client.certify(mended);
  assert.equal((await client.verify(certificate, { puzzle: mended })).valid, true);
  assert.equal((await client.verify(Buffer.from(certificate), { puzzle: squares })).valid, false);
});

test("a repair and a generated puzzle can be checked as they come", async () => {
  const { repairs } = await client.audit(squares);
  const made = await client.generate(1, { family: "sudoku", size: 4 });
  assertPlain(made);
  assert.equal((await client.check(repairs[0].puzzle!)).solution, repairs[0].solution);
  assert.equal((await client.check(made.puzzle!)).solution, made.solution);
  assert.equal((await client.sample(starBattle("A".repeat(64)), { count: 3, seed: 1 })).solutions.length, 3);
});

test("a stream is read only as far as it is needed", async () => {
  let made = 0;
  function* endless() {
    for (;;) yield made++ < 300 ? squares : mended;
  }
  for await (const { verdict } of client.checkStream(endless())) if (verdict === "unique") break;
  assert.equal(made, 400);
});

test("files, links and text are read by the service", async () => {
  const [first] = await client.read(example("demo.csv"));
  assert.equal(first.name, "sound");
  assert.equal((await client.check(first, { known: true })).knownValid, true);
  assert.equal((await client.parse("https://puzz.link/p?starbattle/5/5/1/8ll41qcb"))[0].family, "star_battle");
  const [guessed] = await client.parse(JSON.stringify({ family: "sudoku", givens: ".".repeat(36) }));
  assert.match((await client.check(guessed)).warnings[0], /boxes were assumed/);
  await assert.rejects(client.parse("name,board\nshort,AAB\n"), /line 2/);
  await assert.rejects(client.read("nosuch.csv"), { name: "StarcertError", message: /nosuch\.csv can't be read/ });
});

test("the gate takes files or puzzles", async () => {
  const report = await client.checkBook([example("demo.csv"), example("book.csv")]);
  assertPlain(report);
  assert.deepEqual(report.rows.map((row) => row.findings[0].code), ["ambiguous", "no-solution"]);
  assert.deepEqual([report.passed, report.verdicts], [false, { unique: 13, multiple: 1, none: 1 }]);
  assert.equal((await client.checkBook([mended, mended])).rows[0].findings[0].code, "duplicate");
  assert.equal((await client.checkBook([mended, mended], { ignore: ["duplicate"] })).passed, true);
  assert.equal((await client.checkBook([mended], { stars: 2 })).rows[0].verdict, "none");
});

test("a batch above the server's usual limit is split", async () => {
  const grades = await client.grade(Array(10_001).fill(mended), { trace: false });
  assert.equal(grades.filter(({ solved }) => solved).length, 10_001);
});
