// The tools for any genre whose record is grids of words. editors.js says what an editor is.

import { GENRES } from "./genres.js";

const EMPTY = ".";
const SYMBOLS = [..."0123456789#?,wbnse"];
const ENDINGS = ["", ",", "n", "1"]; // that may make a clue of what has been typed so far
const HELP = {
  Clue: "Pick a cell, and type its clue.",
  Region: "Drag over some cells to make them a region.",
};

const rulesOf = (draft) => JSON.parse(draft.text);
const wordsIn = (rows) => rows.flatMap((row) => row.split(" "));
const isClue = (draft, word) => new RegExp(`^(?:${GENRES[draft.family].pattern})$`).test(word);
const clueFrom = (draft, typed) => ENDINGS.map((ending) => typed + ending).find((word) => isClue(draft, word));

function shape(draft) {
  const { grid, regions } = rulesOf(draft);
  const rows = grid ?? regions;
  return { width: rows[0].split(" ").length, height: rows.length };
}

function inRows(words, width) {
  return Array.from({ length: words.length / width }, (_, row) => words.slice(row * width, (row + 1) * width).join(" "));
}

/** A label for each piece that hangs together, since a new region may cut an old one in two. */
function inPieces(labels, width) {
  const pieces = labels.map(() => 0);
  let count = 0;
  labels.forEach((label, start) => {
    const waiting = pieces[start] ? [] : [start];
    count += waiting.length;
    for (const cell of waiting) {
      if (pieces[cell] || labels[cell] !== label) continue;
      pieces[cell] = count;
      waiting.push(cell - width, cell + width, cell % width ? cell - 1 : -1, (cell + 1) % width ? cell + 1 : -1);
    }
  });
  return pieces;
}

/** Keys that are typed in one cell add up to its clue, such as 12, 3n or 16,7. */
function onKey(draft, tool, { cell, typedBefore }, key) {
  const rules = rulesOf(draft);
  if (!rules.grid || !(key === "Delete" || key === EMPTY || SYMBOLS.includes(key))) return null;
  const typed = [typedBefore + key, key].find((text) => clueFrom(draft, text));
  if (SYMBOLS.includes(key) && !typed) throw new Error(`${key} starts no clue of ${GENRES[draft.family].title}`);
  const grid = inRows(wordsIn(rules.grid).with(cell, typed ? clueFrom(draft, typed) : EMPTY), shape(draft).width);
  return { draft: { ...draft, text: JSON.stringify({ ...rules, grid }) }, typed };
}

function onCell(draft, tool, { cell, stroke }) {
  if (tool !== "Region") return draft;
  const rules = rulesOf(draft);
  const { width } = shape(draft);
  stroke.labels = (stroke.labels ?? wordsIn(rules.regions)).with(cell, "new");
  return { ...draft, text: JSON.stringify({ ...rules, regions: inRows(inPieces(stroke.labels, width), width) }) };
}

/** An empty one, or with `old` one that keeps what still fits. */
export function blankGenre(family, width, height, old = {}) {
  const refit = (key, filler) =>
    Array.from({ length: width * height }, (_, cell) => old[key]?.[Math.floor(cell / width)]?.split(" ")[cell % width] ?? filler);
  const parts = {
    grid: inRows(refit("grid", EMPTY), width),
    regions: inRows(inPieces(refit("regions", "new"), width), width),
    row_runs: Array(height).fill([1]),
    column_runs: Array(width).fill([1]),
  };
  return JSON.stringify({ family, ...Object.fromEntries(GENRES[family].keys.map((key) => [key, parts[key]])) });
}

export const WORDS = {
  shape,
  tools: (draft) => GENRES[draft.family].keys.map((key) => (key === "grid" ? "Clue" : "Region")),
  keypad: (draft) => (rulesOf(draft).grid ? [...SYMBOLS.filter((key) => clueFrom(draft, key) || isClue(draft, `1${key}`)), "Delete"] : []),
  help: (tool) => HELP[tool],
  keys: "Arrows move, typing writes a clue, and Delete empties the cell.",
  onCell,
  onKey,
  resized: (draft, width, height) => ({ ...draft, text: blankGenre(draft.family, width, height, rulesOf(draft)), marks: "" }),
};
