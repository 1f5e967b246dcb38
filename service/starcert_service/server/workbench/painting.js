// The tools for Star Battle and Takuzu. editors.js says what an editor is.

import { OPEN, VOID, canBeMarked, cellName, isStars, put, resized, symbols } from "./sheet.js";

const LAYERS = { Mark: "marks", Given: "givens" };
const HELP = {
  Void: "A void is no part of any board.",
  Erase: "Erase takes a cell's mark if it has one, or else its given, or else its region.",
  Mark: "A mark is your own working, as a player. It doesn't change the puzzle, and Next step goes on from it.",
  Given: "A given is printed in the puzzle as a clue, so it changes the verdict.",
  Sign: "Click an edge for =, again for ×, and again for none.",
};

/** All boards share their voids. */
function painted(sheet, at, cell, label) {
  const paint = (board, index) =>
    index === at || label === VOID ? put(board, cell, label) : board[cell] === VOID ? put(board, cell, OPEN) : board;
  return { ...sheet, boards: sheet.boards.map(paint), givens: label === VOID ? put(sheet.givens, cell, OPEN) : sheet.givens };
}

function written(sheet, layer, cell, value) {
  const name = cellName(sheet, cell);
  if (value !== OPEN && sheet.boards[0]?.[cell] === VOID) throw new Error(`${name} is a void, so nothing can go there`);
  if (value !== OPEN && layer === "marks" && !canBeMarked(sheet, cell)) throw new Error(`${name} is given, so it takes no mark`);
  return { ...sheet, [layer]: put(sheet[layer], cell, value) };
}

/** A drag erases only the kind of thing that it began on. */
function erased(sheet, { board, cell, stroke }) {
  stroke.layer ??= ["marks", "givens"].find((layer) => sheet[layer][cell] !== OPEN) ?? "boards";
  return stroke.layer === "boards" ? painted(sheet, board, cell, OPEN) : written(sheet, stroke.layer, cell, OPEN);
}

function onCell(sheet, tool, place) {
  const { board, cell, stroke } = place;
  const layer = LAYERS[tool];
  if (tool === "Erase") return erased(sheet, place);
  if (!layer) return painted(sheet, board, cell, tool === "Void" ? VOID : tool);
  const cycle = OPEN + symbols(sheet) + OPEN;
  stroke.value ??= cycle[cycle.indexOf(sheet[layer][cell]) + 1]; // a drag repeats its first change
  return written(sheet, layer, cell, stroke.value);
}

/** From no sign to =, then x, then none again. */
function onEdge(sheet, tool, first, second) {
  const [same, different] = ["=", "x"].map((sign) => cellName(sheet, first) + sign + cellName(sheet, second));
  const next = sheet.signs.includes(same) ? [different] : sheet.signs.includes(different) ? [] : [same];
  return { ...sheet, signs: [...sheet.signs.filter((sign) => sign !== same && sign !== different), ...next] };
}

function onKey(sheet, tool, place, key) {
  const layer = LAYERS[tool];
  const label = [key, key.toUpperCase()].find((it) => sheet.palette.includes(it));
  if (key === "Delete" && layer) return { sheet: written(sheet, layer, place.cell, OPEN) };
  if (layer && [...symbols(sheet)].includes(key)) return { sheet: written(sheet, layer, place.cell, key) };
  if (!isStars(sheet)) return null;
  if (key === "Delete") return { sheet: erased(sheet, place) };
  if (!label && key !== VOID) return null;
  return { sheet: painted(sheet, place.board, place.cell, label ?? VOID), tool: label, movesOn: true };
}

const BOTH = { shape: (sheet) => sheet, help: (tool) => HELP[tool] ?? "Click or drag to paint the region.", onCell, onKey, resized };

export const STAR_BATTLE = {
  ...BOTH,
  tools: (sheet) => [...sheet.palette, "Void", "Erase", "Mark", "Given"],
  keys: "Arrows move, Space or Shift+arrows use the tool, a letter paints that region, and * makes a void.",
};

export const TAKUZU = {
  ...BOTH,
  tools: () => ["Given", "Sign", "Mark"],
  edgeTools: ["Sign"],
  onEdge,
  keys: "Arrows move, Space uses the tool, and = and | change the sign to the right and below.",
};
