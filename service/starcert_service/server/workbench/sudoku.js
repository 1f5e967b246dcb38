// The tools for Sudoku. editors.js says what an editor is.

import { cellName, put, refitted } from "./draft.js";

const SYMBOLS = "123456789ABCDEFGHIJKLMNOP";
const EMPTY = ".";
const HELP = {
  Given: "Pick a cell, and then a symbol. A given is printed in the puzzle as a clue, so it changes the verdict.",
  Mark: "Pick a cell, and then a symbol. A mark is your own working, and doesn't change the puzzle.",
  Cage: "Drag over some cells to make them a cage, and type its sum. Delete takes a cage away.",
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

function fitted(draft) {
  const { givens } = JSON.parse(draft.text);
  if (draft.marks.split(" ")[0].length !== givens.length) return { ...draft, marks: "" };
  return [...givens].reduce((rest, given, cell) => (given === EMPTY ? rest : marked(rest, cell, EMPTY)), draft);
}

/** A stroke's cells leave their old cages, and make a new one. */
function onCell(draft, tool, { cell, stroke }) {
  if (tool !== "Cage") return draft;
  const rules = JSON.parse(draft.text);
  stroke.cages ??= rules.cages ?? [];
  stroke.cells = [...new Set([...(stroke.cells ?? []), cellName(shape(draft), cell)])];
  const isPick = stroke.cells.length === 1 && stroke.cages.some((cage) => cage.cells.includes(stroke.cells[0]));
  const others = stroke.cages.filter((cage) => !cage.cells.some((name) => stroke.cells.includes(name)));
  return isPick ? draft : { ...draft, text: JSON.stringify({ ...rules, cages: [...others, { cells: stroke.cells }] }) };
}

function onCagesKey(draft, { cell, typedBefore }, key) {
  const rules = JSON.parse(draft.text);
  const cage = rules.cages?.find(({ cells }) => cells.includes(cellName(shape(draft), cell)));
  if (!cage || !/^([0-9]|Delete)$/.test(key)) return null;
  const typed = typedBefore.length === 1 ? typedBefore + key : key;
  const cages = key === "Delete" ? rules.cages.filter((it) => it !== cage) : rules.cages.map((it) => (it === cage ? { ...cage, sum: Number(typed) } : it));
  return { draft: { ...draft, text: JSON.stringify({ ...rules, cages }) }, typed };
}

function onKey(draft, tool, place, key) {
  if (tool === "Cage") return onCagesKey(draft, place, key);
  const { cell } = place;
  const rules = JSON.parse(draft.text);
  const symbol = key === "Delete" || key === "0" ? EMPTY : key.toUpperCase();
  if (![...SYMBOLS.slice(0, shape(draft).width), EMPTY].includes(symbol)) return null;
  if (tool === "Given") {
    const text = JSON.stringify({ ...rules, givens: put(rules.givens, cell, symbol) });
    return { draft: { ...draft, text }, movesOn: key !== "Delete" };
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
  keypad: (draft) => [...SYMBOLS.slice(0, shape(draft).width), "0", "Delete"],
  help: (tool) => HELP[tool],
  keys: "Arrows move, a symbol's key writes it, 0 or a full stop leaves a cell empty, and Delete empties it.",
  onCell,
  fitted,
  onKey,
  resized,
};
