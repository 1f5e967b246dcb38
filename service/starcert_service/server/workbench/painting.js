// The tools for Star Battle and Takuzu. editors.js says what an editor is.

import { OPEN, VOID, canBeMarked, cellName, isStars, put, resized, symbols } from "./draft.js";

const LAYERS = { Mark: "marks", Given: "givens" };
const HELP = {
  Void: "A void is no part of any board.",
  Erase: "Erase takes a cell's mark if it has one, or else its given, or else its region.",
  Mark: "A mark is your own working, as a player. It doesn't change the puzzle, and Next step goes on from it.",
  Given: "A given is printed in the puzzle as a clue, so it changes the verdict.",
  Sign: "Click an edge for =, again for ×, and again for none.",
};

/** All boards share their voids. */
function painted(draft, at, cell, label) {
  const paint = (board, index) =>
    index === at || label === VOID ? put(board, cell, label) : board[cell] === VOID ? put(board, cell, OPEN) : board;
  return { ...draft, boards: draft.boards.map(paint), givens: label === VOID ? put(draft.givens, cell, OPEN) : draft.givens };
}

function written(draft, layer, cell, value) {
  const name = cellName(draft, cell);
  if (value !== OPEN && draft.boards[0]?.[cell] === VOID) throw new Error(`${name} is a void, so nothing can go there`);
  if (value !== OPEN && layer === "marks" && !canBeMarked(draft, cell)) throw new Error(`${name} is given, so it takes no mark`);
  return { ...draft, [layer]: put(draft[layer], cell, value) };
}

/** A drag erases only the kind of thing that it began on. */
function erased(draft, { board, cell, stroke }) {
  stroke.layer ??= ["marks", "givens"].find((layer) => draft[layer][cell] !== OPEN) ?? "boards";
  return stroke.layer === "boards" ? painted(draft, board, cell, OPEN) : written(draft, stroke.layer, cell, OPEN);
}

function onCell(draft, tool, place) {
  const { board, cell, stroke } = place;
  const layer = LAYERS[tool];
  if (tool === "Erase") return erased(draft, place);
  if (!layer) return painted(draft, board, cell, tool === "Void" ? VOID : tool);
  const cycle = OPEN + symbols(draft) + OPEN;
  stroke.value ??= cycle[cycle.indexOf(draft[layer][cell]) + 1]; // a drag repeats its first change
  return written(draft, layer, cell, stroke.value);
}

/** From no sign to =, then x, then none again. */
function onEdge(draft, tool, first, second) {
  const [same, different] = ["=", "x"].map((sign) => cellName(draft, first) + sign + cellName(draft, second));
  const next = draft.signs.includes(same) ? [different] : draft.signs.includes(different) ? [] : [same];
  return { ...draft, signs: [...draft.signs.filter((sign) => sign !== same && sign !== different), ...next] };
}

function onKey(draft, tool, place, key) {
  const layer = LAYERS[tool];
  const label = [key, key.toUpperCase()].find((it) => draft.palette.includes(it));
  if (key === "Delete" && layer) return { draft: written(draft, layer, place.cell, OPEN) };
  if (layer && [...symbols(draft)].includes(key)) return { draft: written(draft, layer, place.cell, key) };
  if (!isStars(draft)) return null;
  if (key === "Delete") return { draft: erased(draft, place) };
  if (!label && key !== VOID) return null;
  return { draft: painted(draft, place.board, place.cell, label ?? VOID), tool: label, movesOn: true };
}

/** A mark under a given or a void could not be seen. */
function fitted(draft) {
  return { ...draft, marks: draft.marks.replace(/./g, (mark, cell) => (canBeMarked(draft, cell) ? mark : OPEN)) };
}

function unfinished(draft) {
  return draft.boards.flatMap((board, at) => {
    const unpainted = board.split(OPEN).length - 1;
    const regions = new Set(board.replace(/[?*]/g, "")).size;
    const missing = draft.palette.filter((label) => !board.includes(label)).slice(0, Math.max(0, draft.width - regions));
    const regionless = !unpainted && regions === 1;
    const faults = [];
    if (missing.length && regions && !regionless) {
      faults.push(missing.length > 1 ? `regions ${missing.join(", ")} are missing` : `region ${missing[0]} is missing`);
    }
    if (unpainted) faults.push(unpainted > 1 ? `${unpainted} cells are unpainted` : `${cellName(draft, board.indexOf(OPEN))} is unpainted`);
    return faults.length ? [`Board ${at + 1}: ${faults.join(", and ")}.`] : [];
  });
}

const help = (tool) => HELP[tool] ?? "Click or drag to paint the region.";
const BOTH = { shape: (draft) => draft, help, onCell, onKey, resized, fitted, unfinished };

export const STAR_BATTLE = {
  ...BOTH,
  tools: (draft) => [...draft.palette, "Void", "Erase", "Mark", "Given"],
  keys: "Arrows move, Space or Shift+arrows use the tool, a letter paints that region, and * makes a void.",
};

export const TAKUZU = {
  ...BOTH,
  tools: () => ["Given", "Sign", "Mark"],
  edgeTools: ["Sign"],
  onEdge,
  keys: "Arrows move, Space uses the tool, and = and | change the sign to the right and below.",
};
