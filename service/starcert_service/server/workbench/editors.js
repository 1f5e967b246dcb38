// Which families are edited on the grid. An editor has:
//
//   shape(sheet)                      its width and height
//   tools(sheet), help(tool), keys    the tools' names, a sentence on each, and one on the keyboard
//   onCell(sheet, tool, place)        the sheet after a click; `place` has the board, the cell and the stroke
//   onEdge(sheet, tool, a, b)         likewise for its `edgeTools`, if it has any
//   onKey(sheet, tool, place, key)    null, or the `sheet`, and perhaps a new `tool` and whether the cursor `movesOn`
//   keypad(sheet)                     keys to offer as buttons, if it needs any
//   resized(sheet, width, height)
//
// An edit that can't be made throws an error that says why.

import { STAR_BATTLE, TAKUZU } from "./painting.js";
import { isPainted, isStars } from "./sheet.js";
import { SUDOKU } from "./sudoku.js";
import { ZIP } from "./zip.js";

const FOR_RECORDS = new Map(Object.entries({ zip: ZIP, sudoku: SUDOKU }));

/** Null if the sheet is edited as text, as a record from a damaged link is too. */
export function editorOf(sheet) {
  if (isPainted(sheet)) return isStars(sheet) ? STAR_BATTLE : TAKUZU;
  const editor = FOR_RECORDS.get(sheet.family);
  try {
    return editor && !sheet.isTyped && Number.isInteger(editor.shape(sheet).width) ? editor : null;
  } catch {
    return null;
  }
}
