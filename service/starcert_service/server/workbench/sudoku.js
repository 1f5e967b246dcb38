// The tools for Sudoku. editors.js says what an editor is.

import { cellName, put, refitted } from "./draft.js";

const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
const EMPTY = ".";
const HELP = {
  Given: "Pick a cell, and then a symbol. A given is printed in the puzzle as a clue, so it changes the verdict.",
  Mark: "Pick a cell, and then a symbol. A mark is your own working, and doesn't change the puzzle.",
};

function shape(draft) {
  const side = Math.sqrt(JSON.parse(draft.text).givens.length);
  return { width: side, height: side };
}

/** Marks are a grid, and then any candidates that hints have ruled out. Those of this cell are dropped. */
function marked(draft, cell, symbol) {
  const { width } = shape(draft);
  const [grid, ...ruledOut] = (draft.marks || EMPTY.repeat(width * width)).split(" ");
  const others = ruledOut.filter((literal) => !literal.startsWith(`${cellName({ width }, cell)}!`));
  const marks = [put(grid, cell, symbol), ...others].join(" ");
  return { ...draft, marks: /[^.]/.test(marks) ? marks : "" };
}

function onKey(draft, tool, { cell }, key) {
  const rules = JSON.parse(draft.text);
  const symbol = key === "Delete" || key === "0" ? EMPTY : key.toUpperCase();
  if (![...SYMBOLS.slice(0, shape(draft).width), EMPTY].includes(symbol)) return null;
  if (tool === "Given") {
    const text = JSON.stringify({ ...rules, givens: put(rules.givens, cell, symbol) });
    return { draft: { ...marked(draft, cell, EMPTY), text } };
  }
  if (rules.givens[cell] !== EMPTY) throw new Error(`${cellName(shape(draft), cell)} is given, so it takes no mark`);
  return { draft: marked(draft, cell, symbol) };
}

/** With the usual boxes for the new side. */
function resized(draft, side) {
  const rules = JSON.parse(draft.text);
  const refit = refitted(rules.givens, shape(draft), { width: side, height: side }, EMPTY);
  const givens = refit.replace(/[^.]/g, (symbol) => (SYMBOLS.indexOf(symbol) < side ? symbol : EMPTY));
  return { ...draft, text: JSON.stringify({ family: "sudoku", givens, diagonals: Boolean(rules.diagonals) }), marks: "" };
}

export const SUDOKU = {
  shape,
  tools: () => Object.keys(HELP),
  keypad: (draft) => [...SYMBOLS.slice(0, shape(draft).width), "Delete"],
  help: (tool) => HELP[tool],
  keys: "Arrows move, a symbol's key writes it, and Delete empties the cell.",
  onCell: (draft) => draft,
  onKey,
  resized,
};
