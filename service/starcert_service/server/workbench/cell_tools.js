// The kinds of tool that write into a grid of the record. editor.js says what a kind is.

import { put, refitted } from "./draft.js";

const EMPTY = ".";
const ENDINGS = ["", ",", "n", "1"]; // that may make a clue of what has been typed so far

const wordsIn = (rows) => rows.flatMap((row) => row.split(" "));
const shapeOfWords = (rows) => ({ width: rows[0].split(" ").length, height: rows.length });
const isClue = ({ pattern }, word) => new RegExp(`^(?:${pattern})$`).test(word);
const clueFrom = (tool, typed) => ENDINGS.map((ending) => typed + ending).find((word) => isClue(tool, word));

function inRows(cells, width, between = " ") {
  return Array.from({ length: cells.length / width }, (_, row) => cells.slice(row * width, (row + 1) * width).join(between));
}

function refittedWords(rows, { width, height }, filler) {
  return Array.from({ length: width * height }, (_, cell) => rows[Math.floor(cell / width)]?.split(" ")[cell % width] ?? filler);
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
  return inRows(pieces, width);
}

/** Rows of words that fit the tool's `pattern`. Keys that are typed in one cell add up to its word, such as 12, 3n or 16,7. */
export const words = {
  shape: shapeOfWords,
  refit: ({ value, shape }) => inRows(refittedWords(value, shape, EMPTY), shape.width),
  keypad: ({ tool }) => [..."0123456789#?,wbnse"].filter((key) => clueFrom(tool, key) || isClue(tool, `1${key}`)),
  onKey({ value, tool, shape, cell, typedBefore }, key) {
    const isErasing = key === "Delete" || key === EMPTY;
    if (!isErasing && !/^[0-9#?,a-z]$/.test(key)) return null;
    const typed = [typedBefore + key, key].find((text) => clueFrom(tool, text));
    if (!isErasing && !typed) throw new Error(`${key} starts no clue here`);
    return { value: inRows(wordsIn(value).with(cell, typed ? clueFrom(tool, typed) : EMPTY), shape.width), typed };
  },
};

/** Rows of labels. A stroke makes a region. */
export const regions = {
  shape: shapeOfWords,
  refit: ({ value, shape }) => inPieces(refittedWords(value, shape, "new"), shape.width),
  onCell({ value, shape, cell, stroke }) {
    stroke.labels = (stroke.labels ?? wordsIn(value)).with(cell, "new");
    return { value: inPieces(stroke.labels, shape.width) };
  },
};

/** As many of the tool's `symbols` as the grid is wide. */
export const symbolsOf = ({ tool, shape }) => [...tool.symbols.slice(0, shape.width)];

export function symbolFor(place, key) {
  if (["Delete", "0", EMPTY].includes(key)) return EMPTY;
  return symbolsOf(place).find((symbol) => symbol === key.toUpperCase());
}

/** One row-major string for a square. Typing moves on from cell to cell. */
export const symbols = {
  shape: (value) => ({ width: Math.sqrt(value.length), height: Math.sqrt(value.length) }),
  refit: (place) => refitted(place.value, place.before, place.shape, EMPTY).replace(/./g, (it) => symbolFor(place, it) ?? EMPTY),
  keypad: (place) => [...symbolsOf(place), "0"],
  onKey(place, key) {
    const symbol = symbolFor(place, key);
    return symbol && { value: put(place.value, place.cell, symbol), movesOn: key !== "Delete" };
  },
};

/** Rows of . for an open cell and # for a blocked one. A stroke repeats its first change. */
export const blocks = {
  shape: (value) => ({ width: value[0].length, height: value.length }),
  refit: ({ value, before, shape }) => inRows([...refitted(value.join(""), before, shape, EMPTY)], shape.width, ""),
  sketch: ({ value }, scene) => [...value.join("")].forEach((mark, cell) => (scene.squares[cell].blocked = mark !== EMPTY)),
  onCell({ value, shape, cell, stroke }) {
    const cells = [...value.join("")];
    stroke.mark ??= cells[cell] === EMPTY ? "#" : EMPTY;
    return { value: inRows(cells.with(cell, stroke.mark), shape.width, "") };
  },
};

/** Lists of numbers beside the grid: one for each row, or with the `axis` "width" for each column. */
export const runs = {
  shape: (value, { axis }) => ({ [axis]: value.length }),
  refit: ({ value, shape, tool }) => Array.from({ length: shape[tool.axis] }, (_, line) => (line < value.length ? value[line] : [])),
  keypad: () => [..."0123456789,?"],
  onKey({ value, tool, shape, cell, typedBefore }, key) {
    if (!/^([0-9,?]|Delete)$/.test(key)) return null;
    const line = tool.axis === "width" ? cell % shape.width : Math.floor(cell / shape.width);
    const typed = /[0-9,]/.test(key) ? typedBefore + key : "";
    return { value: value.with(line, key === "?" ? null : typed.split(",").map(Number).filter(Boolean)), typed };
  },
};
