// The kinds of tool that paint strings with a character for each cell. editor.js says what a kind is.
//
// A tool's `boardsIn` and `givensIn` are the keys of the record under which it finds the voids and the givens.

import { LABELS, cellName, cellNamed, put, refitted } from "./draft.js";
import { fits, without } from "./list_tools.js";

export const OPEN = "?";
export const VOID = "*";
export const SIGN = /^A?[A-Z][1-9]\d?[=x]A?[A-Z][1-9]\d?$/;

export const flat = (boards) => boards.map((board) => String(board).replaceAll(" ", ""));
const boardsAt = ({ rules, tool }) => flat(rules[tool.boardsIn] ?? []);
const cellsOf = (layer, { width, height }) => (layer?.length ? layer : OPEN.repeat(width * height));
const givensAt = ({ rules, tool, shape }) => cellsOf(rules[tool.givensIn], shape);

/** As a record has it: empty if all is open. */
export const asLayer = (cells) => (/[^?]/.test(cells) ? cells : "");

/** As a record has them. Those that would pass for the rows of one larger board get spaces between their own rows. */
export function asBoards(boards) {
  if (boards[0].length === 1 && boards.length > 3) return boards.map((board) => [[board]]); // or for its cells
  const rows = new RegExp(`.{${Math.sqrt(boards[0].length)}}`, "g");
  return boards.length === boards[0].length ? boards.map((board) => board.match(rows).join(" ")) : boards;
}

/** The labels that the boards use or have used at this size, so that they match the book's, and then letters until there are enough. */
function paletteAt({ value, shape, draft }) {
  const used = draft.palette?.side === shape.width ? draft.palette.labels : [];
  const labels = new Set([...flat(value).join("").replace(/[?*]/g, ""), ...used]);
  for (const label of LABELS) if (labels.size < shape.width) labels.add(label);
  return [...labels].sort();
}

/** All boards share their voids. */
function painted(place, label) {
  const { tool, cell } = place;
  const paint = (board, at) => (at === place.board || label === VOID ? put(board, cell, label) : board[cell] === VOID ? put(board, cell, OPEN) : board);
  const others = label === VOID ? { [tool.givensIn]: asLayer(put(givensAt(place), cell, OPEN)) } : {};
  return { others: { ...others, [tool.boardsIn]: asBoards(boardsAt(place).map(paint)) } };
}

function written(place, isMark, symbol) {
  const { tool, cell, name } = place;
  if (symbol !== OPEN && boardsAt(place)[0]?.[cell] === VOID) throw new Error(`${name} is a void, so nothing can go there`);
  if (!isMark) return { others: { [tool.givensIn]: asLayer(put(givensAt(place), cell, symbol)) } };
  if (symbol !== OPEN && givensAt(place)[cell] !== OPEN) throw new Error(`${name} is given, so it takes no mark`);
  return { marks: asLayer(put(cellsOf(place.marks, place.shape), cell, symbol)) };
}

/** A drag erases only the kind of thing that it began on. */
function erased(place) {
  const { stroke, cell, marks, shape } = place;
  stroke.erases ??= cellsOf(marks, shape)[cell] !== OPEN ? "mark" : givensAt(place)[cell] !== OPEN ? "given" : "region";
  return stroke.erases === "region" ? painted(place, OPEN) : written(place, stroke.erases === "mark", OPEN);
}

function faultsOf(board, place) {
  const unpainted = board.split(OPEN).length - 1;
  const regions = new Set(board.replace(/[?*]/g, "")).size;
  const missing = paletteAt(place).filter((label) => !board.includes(label)).slice(0, Math.max(0, place.shape.width - regions));
  const isRegionless = !unpainted && regions === 1;
  const faults = [];
  if (missing.length && regions && !isRegionless) {
    faults.push(missing.length > 1 ? `regions ${missing.join(", ")} are missing` : `region ${missing[0]} is missing`);
  }
  if (unpainted) faults.push(unpainted > 1 ? `${unpainted} cells are unpainted` : `${cellName(place.shape, board.indexOf(OPEN))} is unpainted`);
  return faults;
}

/** Square boards over one grid, each with as many regions as it is wide. There is a button for each region's label. */
export const boards = {
  listensAlways: true,
  buttons: paletteAt,
  isUnused: ({ value }, label) => flat(value).some((board) => !board.includes(label)),
  shape(value) {
    const side = Math.sqrt(flat(value)[0].length);
    return { width: side, height: side };
  },
  suits({ value, shape }) {
    const areWhole = flat(value).every((board) => board.length === shape.width ** 2 && /^[?*A-Za-z0-9]+$/.test(board));
    return areWhole && JSON.stringify(asBoards(flat(value))) === JSON.stringify(value);
  },
  fitted: (place) => ({ palette: { side: place.shape.width, labels: paletteAt(place) } }),
  refit(place) {
    const kept = paletteAt({ ...place, shape: place.before }).slice(0, place.shape.width < place.before.width ? place.shape.width : undefined);
    const refit = (board) => refitted(board, place.before, place.shape, OPEN).replace(/[^*?]/g, (it) => (kept.includes(it) ? it : OPEN));
    return asBoards(flat(place.value).map(refit));
  },
  recount({ value }, count) {
    const old = flat(value);
    return asBoards(Array.from({ length: count }, (_, at) => old[at] ?? old[0].replace(/[^*]/g, OPEN)));
  },
  onCell: (place) => painted(place, place.button),
  onKey(place, key) {
    const label = [key, key.toUpperCase()].find((it) => paletteAt(place).includes(it));
    if (key === "Delete") return erased(place);
    return (label || key === VOID) && { ...painted(place, label ?? VOID), tool: label, movesOn: true };
  },
  unfinished(place) {
    const faults = flat(place.value).map((board) => faultsOf(board, place));
    return faults.flatMap((some, at) => (some.length ? [`Board ${at + 1}: ${some.join(", and ")}.`] : []));
  },
  sketches: ({ value }) => value.length,
  sketch(place, scene) {
    const [board, palette, { width }] = [flat(place.value)[place.board], paletteAt(place), place.shape];
    const isRegionless = !board.includes(OPEN) && new Set(board.replaceAll(VOID, "")).size < 2;
    if (place.value.length > 1) scene.title = `Board ${place.board + 1}`;
    [...board].forEach((label, cell) => {
      if (cell % width && board[cell - 1] !== label) scene.borders.push([cell - 1, cell]);
      if (cell >= width && board[cell - width] !== label) scene.borders.push([cell - width, cell]);
      Object.assign(scene.squares[cell], { blocked: label === VOID, unpainted: label === OPEN });
      if (isRegionless || label === OPEN || label === VOID) return;
      Object.assign(scene.squares[cell], { tint: palette.indexOf(label), caption: board.indexOf(label) === cell ? label : "" });
    });
  },
};

export const voids = { onCell: (place) => painted(place, VOID) };
export const eraser = { onCell: erased };

/** Clicks go through the tool's `glyphs`, which are pairs of a symbol and its picture. A drag repeats its first change. */
function cycling(isMark) {
  const symbolsOf = ({ tool }) => tool.glyphs.map(([symbol]) => symbol);
  return {
    onCell(place) {
      const cycle = [OPEN, ...symbolsOf(place), OPEN];
      const now = (isMark ? cellsOf(place.marks, place.shape) : givensAt(place))[place.cell];
      place.stroke.symbol ??= cycle[cycle.indexOf(now) + 1];
      return written(place, isMark, place.stroke.symbol);
    },
    onKey: (place, key) => ["Delete", ...symbolsOf(place)].includes(key) && written(place, isMark, key === "Delete" ? OPEN : key),
  };
}

const glyphFor = ({ glyphs }, symbol) => glyphs.find(([it]) => it === symbol)?.[1];
const holdsOnly = (layer, { tool, shape }) => layer.length === shape.width * shape.height && [...layer].every((it) => it === OPEN || glyphFor(tool, it));

export const cycledGivens = {
  ...cycling(false),
  suits: (place) => place.value === "" || (typeof place.value === "string" && holdsOnly(place.value, place)),
  refit: (place) => asLayer(refitted(cellsOf(place.value, place.before), place.before, place.shape, OPEN)),
  sketch({ value, tool }, scene) {
    scene.title ??= tool.title;
    [...value].forEach((symbol, cell) => symbol !== OPEN && Object.assign(scene.squares[cell], { glyph: glyphFor(tool, symbol), given: true }));
  },
};

/** A solution is drawn in their place, without the tool's `unshown` symbol. */
export const cycledMarks = {
  ...cycling(true),
  refitMarks: ({ marks, before, shape }) => refitted(cellsOf(marks, before), before, shape, OPEN),
  /** A mark under a given or a void could not be seen. */
  fitted(place) {
    const [givens, [board]] = [givensAt(place), boardsAt(place)];
    const marks = holdsOnly(place.marks, place) ? place.marks : "";
    return { marks: asLayer(marks.replace(/./g, (mark, cell) => (givens[cell] === OPEN && board?.[cell] !== VOID ? mark : OPEN))) };
  },
  sketch(place, scene) {
    const [givens, { tool, marks, solution }] = [givensAt(place), place];
    [...(solution ?? marks)].forEach((symbol, cell) => {
      if (givens[cell] === OPEN && !(solution && symbol === tool.unshown)) scene.squares[cell].glyph = glyphFor(tool, symbol);
    });
  },
};

/** Signs on edges, such as A1=B1 and A1xA2. A click goes from none to =, then x, then none again. */
export const signs = {
  suits: ({ value, shape }) => value.every((sign) => SIGN.test(sign) && fits(shape, sign)),
  refit: ({ value, shape }) => value.filter((sign) => fits(shape, sign)),
  onEdge({ value }, names) {
    const old = value.find((sign) => sign.split(/[=x]/).every((name) => names.includes(name)));
    return { value: [...without(value, old), ...(old?.includes("x") ? [] : [names.join(old ? "x" : "=")])] };
  },
  sketch({ value, shape }, scene) {
    for (const sign of value) scene.edgeMarks.push([...sign.split(/[=x]/).map((name) => cellNamed(shape, name)), sign.includes("=") ? "=" : "×"]);
  },
};
