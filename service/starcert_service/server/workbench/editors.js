// How a draft is edited on its grid. Star Battle and Takuzu are painted, and any other family may declare tools. An editor has:
//
//   shape(draft)                      its width and height
//   tools(draft), help(tool), keys    the tools' names, a sentence on each, and one on the keyboard
//   onCell(draft, tool, place)        the draft after a click; `place` has the board, the cell and the stroke
//   onEdge(draft, tool, a, b)         likewise for its `edgeTools`, if it has any
//   onKey(draft, tool, place, key)    null, or the `draft`, and perhaps a new `tool` and whether the cursor `movesOn`.
//                                     What it gives as `typed` is the next key's `place.typedBefore`, in the same cell
//   fitted(draft)                     without the marks that its rules leave no place for
//   unfinished(draft)                 what it still lacks, in sentences
//   keypad(draft, tool)               keys to offer as buttons, if it needs any
//   resized(draft, width, height)
//
// An edit that can't be made throws an error that says why.

import { DeclaredEditor } from "./declared.js";
import { isPainted, isStars } from "./draft.js";
import { FAMILIES } from "./families.js";
import { STAR_BATTLE, TAKUZU } from "./painting.js";

const withTools = Object.entries(FAMILIES).filter(([, { tools }]) => tools.length);
const DECLARED = new Map(withTools.map(([family, declaration]) => [family, new DeclaredEditor(declaration)]));

/** Null if the draft is edited as text, as a record from a damaged link is too. */
export function editorOf(draft) {
  if (isPainted(draft)) return isStars(draft) ? STAR_BATTLE : TAKUZU;
  const editor = DECLARED.get(draft.family);
  try {
    const isFit = !draft.isTyped && JSON.parse(draft.text).family === draft.family;
    return isFit && Object.values(editor.shape(draft)).every((side) => Number.isInteger(side) && side > 0 && side <= 150) ? editor : null;
  } catch {
    return null;
  }
}

/** What is still to be put on the grid, in words. The server has the last word on what is a puzzle. */
export const unfinished = (draft) => editorOf(draft)?.unfinished(draft) ?? [];
