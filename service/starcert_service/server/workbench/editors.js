// Which families are edited on the grid. An editor has:
//
//   shape(draft)                      its width and height
//   tools(draft), help(tool), keys    the tools' names, a sentence on each, and one on the keyboard
//   onCell(draft, tool, place)        the draft after a click; `place` has the board, the cell and the stroke
//   onEdge(draft, tool, a, b)         likewise for its `edgeTools`, if it has any
//   onKey(draft, tool, place, key)    null, or the `draft`, and perhaps a new `tool` and whether the cursor `movesOn`.
//                                     What it gives as `typed` is the next key's `place.typedBefore`, in the same cell
//   fitted(draft)                     without the marks that its rules leave no place for, if it can have such
//   keypad(draft)                     keys to offer as buttons, if it needs any
//   resized(draft, width, height)
//
// An edit that can't be made throws an error that says why.

import { STAR_BATTLE, TAKUZU } from "./painting.js";
import { isPainted, isStars } from "./draft.js";
import { GENRES } from "./genres.js";
import { SUDOKU } from "./sudoku.js";
import { WORDS } from "./words.js";
import { ZIP } from "./zip.js";

const FOR_RECORDS = new Map([["zip", ZIP], ["sudoku", SUDOKU], ...Object.keys(GENRES).map((family) => [family, WORDS])]);

/** Null if the draft is edited as text, as a record from a damaged link is too. */
export function editorOf(draft) {
  if (isPainted(draft)) return isStars(draft) ? STAR_BATTLE : TAKUZU;
  const editor = FOR_RECORDS.get(draft.family);
  try {
    return editor && !draft.isTyped && Number.isInteger(editor.shape(draft).width) ? editor : null;
  } catch {
    return null;
  }
}
