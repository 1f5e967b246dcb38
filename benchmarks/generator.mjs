// Someone else's generator: `node generator.mjs SEED` prints a Sudoku that has one solution.
// It fills a grid, and then strikes out each given that its own solver can do without.

const CELLS = [...Array(81).keys()];
const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];
const row = (cell) => Math.floor(cell / 9);
const column = (cell) => cell % 9;
const box = (cell) => 3 * Math.floor(row(cell) / 3) + Math.floor(column(cell) / 3);
const PEERS = CELLS.map((cell) => CELLS.filter((other) => [row, column, box].some((of) => of(cell) === of(other))));

let state = Number(process.argv[2]) >>> 0;

/** A number from 0 up to 1. The same seed gives the same ones, which Math.random can't do. */
function random() {
  state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
  return state / 2 ** 32;
}

function shuffled(items) {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}

function candidates(grid, cell) {
  let taken = 0;
  for (const peer of PEERS[cell]) taken |= 1 << grid[peer];
  return DIGITS.filter((digit) => !(taken & (1 << digit)));
}

/** Up to `most` solutions. It always tries the empty cell with the fewest candidates. */
function solutions(grid, most, ordered = (digits) => digits) {
  let tightest = null;
  for (const cell of CELLS) {
    if (grid[cell]) continue;
    const digits = candidates(grid, cell);
    if (!tightest || digits.length < tightest.digits.length) tightest = { cell, digits };
    if (digits.length <= 1) break;
  }
  if (!tightest) return [grid];
  const found = [];
  for (const digit of ordered(tightest.digits)) {
    found.push(...solutions(grid.with(tightest.cell, digit), most - found.length, ordered));
    if (found.length === most) break;
  }
  return found;
}

let [grid] = solutions(Array(81).fill(0), 1, shuffled);
for (const cell of shuffled(CELLS)) {
  const sparser = grid.with(cell, 0);
  if (solutions(sparser, 2).length === 1) grid = sparser;
}
console.log(JSON.stringify({ family: "sudoku", givens: grid.join(""), box: [3, 3] }));
