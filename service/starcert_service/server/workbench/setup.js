// The controls above the puzzle: its family, its size and its other settings.

import { blank, fromText, isPainted, surroundings, toText, withBoardCount } from "./draft.js";
import { editorOf } from "./editors.js";
import { FAMILIES } from "./families.js";
import { byId, choose, element, reporting } from "./page.js";

const BOARD_COUNTS = Array.from({ length: 16 }, (_, at) => at + 1);
const PAINTED_SIDES = { star_battle: 8, takuzu: 6 };

/** A line for each key. */
const laidOut = (rules) => `{\n${Object.entries(rules).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}`;

const startOf = (family) => (family in PAINTED_SIDES ? blank(family, PAINTED_SIDES[family]) : fromText(laidOut({ family, ...FAMILIES[family].start })));

/** Between the grid and the record, which also has the rules that no tool edits. */
function flipped(draft) {
  if (editorOf(draft)) return { ...draft, isTyped: true, text: draft.text.includes("\n") ? draft.text : laidOut(JSON.parse(draft.text)) };
  const onGrid = { ...draft, isTyped: false };
  if (editorOf(onGrid)) return onGrid;
  byId("as-text").checked = true;
  throw new Error("the grid can't show this record; correct it, or press Undo");
}

export class Setup {
  #resizing = {}; // the draft that a run of changes of size came `from`, and the one that it came `to`
  #latest = new Map(); // each family's last draft, to come back to
  #spareBoards = {}; // the `boards` that a lower count took away, and the rules that were `left`

  constructor(workspace, welcome) {
    Object.assign(this, { workspace, welcome });
    const on = (id, type, edit) => byId(id).addEventListener(type, reporting(() => workspace.set(edit(workspace.draft, byId(id).value))));
    on("family", "change", (draft, family) => ({ ...(this.#latest.get(family) ?? startOf(family)), screenshot: draft.screenshot }));
    on("size", "change", (draft, value) => this.#resized(Number(value), null));
    on("height", "change", (draft, value) => this.#resized(null, Number(value)));
    on("stars", "input", (draft, value) => (value && byId("stars").validity.valid ? { ...draft, stars: Number(value) } : draft));
    on("boards", "change", (draft, value) => this.#withBoards(draft, Number(value)));
    on("distinct", "change", (draft) => ({ ...draft, distinct: !draft.distinct }));
    on("clear", "click", (draft) => ({ ...this.#cleared(draft), ...surroundings(draft) }));
    let isTyping = false; // all that is typed before the focus leaves is one step of undo
    byId("source").addEventListener("blur", () => (isTyping = false));
    byId("source").addEventListener("input", ({ target }) => {
      workspace.set({ ...workspace.draft, text: target.value, isTyped: true }, isTyping);
      isTyping = true;
    });
    on("as-text", "change", flipped);
    byId("family").append(...Object.entries(FAMILIES).map(([value, { title }]) => element("option", title, { value })));
    byId("stars").addEventListener("blur", () => this.show());
  }

  show() {
    const { draft, editor } = this.workspace;
    const { sides, isSquare, tools = [] } = FAMILIES[draft.family] ?? {};
    for (const part of document.querySelectorAll("[data-family]")) part.hidden = !editor || part.dataset.family !== draft.family;
    byId("size").parentElement.hidden = !editor;
    byId("height").parentElement.hidden = !editor || isSquare;
    byId("as-text").parentElement.hidden = !tools.length;
    byId("as-text").checked = !editor;
    this.#latest.set(draft.family, draft);
    byId("family").value = draft.family;
    if (!editor) return;
    const { width, height } = editor.shape(draft);
    choose("size", width, sides);
    choose("height", height, sides);
    byId("size-label").textContent = isSquare ? "Size" : "Width";
    if (!isPainted(draft)) return;
    choose("boards", draft.boards.length || 1, BOARD_COUNTS);
    if (Number(byId("stars").value) !== draft.stars) byId("stars").value = draft.stars;
    byId("distinct").checked = draft.distinct;
  }

  #withBoards(draft, count) {
    const boards = this.#spareBoards.left === toText(draft) ? this.#spareBoards.boards : draft.boards;
    const changed = withBoardCount({ ...draft, boards }, count);
    this.#spareBoards = { boards, left: toText(changed) };
    return changed;
  }

  /** From the draft before the run of changes, so that going back loses nothing. The welcome puzzle leaves no scraps. */
  #resized(newWidth, newHeight) {
    const { draft, editor } = this.workspace;
    const now = editor.shape(draft);
    const width = newWidth ?? now.width;
    const height = newHeight ?? (now.width === now.height ? width : now.height);
    const from = this.#resizing.to === JSON.stringify(draft) ? this.#resizing.from : draft;
    const first = editor.shape(from);
    let resized = from;
    if (first.width !== width || first.height !== height) {
      resized = toText(from) === toText(this.welcome) ? blank(from.family, width) : editor.resized(from, width, height);
    }
    this.#resizing = { from, to: JSON.stringify(resized) };
    return resized;
  }

  #cleared(draft) {
    const { editor } = this.workspace;
    if (isPainted(draft)) return { ...blank(draft.family, draft.width, draft.height, draft.boards.length), stars: draft.stars, distinct: draft.distinct };
    if (!editor) return startOf(draft.family in FAMILIES ? draft.family : "model");
    const { width, height } = editor.shape(draft);
    return editor.resized(startOf(draft.family), width, height);
  }
}
