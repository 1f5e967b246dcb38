// The draft, its history, and what the tool and the keys do to it.

import { Display } from "./display.js";
import { editorOf } from "./editor.js";
import { note } from "./page.js";
import { showTools } from "./toolbar.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const fitted = (draft) => editorOf(draft)?.fitted(draft) ?? draft;

export class Workspace {
  past = [];
  future = [];
  view = {}; // what is shown over the draft, or in its place
  tool = "";
  cursor = 0;
  stroke = null; // while a drag lasts
  typing = {}; // the `cell` that keys were last typed in, and what was `typed`
  display = new Display(this);

  constructor(draft, changed) {
    this.draft = fitted(draft);
    this.changed = changed;
  }

  get editor() {
    return editorOf(this.draft);
  }

  get hasEdgeTool() {
    return this.editor.edgeTools.includes(this.tool);
  }

  /** A whole stroke is one step of undo, and so is an edit together with one that it `continues`. */
  set(wanted, continues = false) {
    const draft = fitted(wanted);
    if (JSON.stringify(draft) === JSON.stringify(this.draft)) return;
    if (!this.stroke?.recorded && !continues) this.past.push(this.draft);
    if (this.stroke) this.stroke.recorded = true;
    this.future = [];
    this.#become(draft);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.draft);
    this.#become(from.pop());
  }

  /** Takes back a stroke that turned out to be a scroll or a pinch. */
  abandonStroke() {
    const recorded = this.stroke?.recorded;
    this.stroke = null;
    if (recorded) this.travel(this.past, []);
  }

  #become(draft) {
    if (draft.family !== this.draft.family) this.tool = "";
    this.draft = draft;
    this.show({});
    this.changed();
  }

  show(view = this.view) {
    this.view = view;
    const { editor, draft } = this;
    if (editor) {
      const { width, height } = editor.shape(draft);
      const tools = editor.tools(draft);
      this.cursor = Math.min(this.cursor, width * height - 1);
      if (!tools.includes(this.tool)) this.tool = tools[0];
    }
    this.display.show();
    showTools(this);
  }

  cellAt(row, column) {
    const { width, height } = this.editor.shape(this.draft);
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
  }

  #edit(change) {
    if (this.view.preview) return this.show({}); // it was aimed at a puzzle that is not the draft
    try {
      this.set(change());
    } catch (error) {
      note("Not changed", error.message);
    }
  }

  #place(board) {
    const typedBefore = (this.typing.cell === this.cursor && this.typing.draft === this.draft && this.typing.typed) || "";
    return { board, cell: this.cursor, stroke: this.stroke ?? {}, typedBefore };
  }

  useOnCell(board, cell) {
    this.cursor = cell;
    this.typing = {};
    this.#edit(() => this.editor.onCell(this.draft, this.tool, this.#place(board)));
    this.show();
  }

  /** Picks the line that a click above the grid, or to its left, is beside. */
  pickBeside(row, column) {
    const tool = this.editor.toolBeside(row < 0);
    const cell = this.cellAt(Math.max(0, row), Math.max(0, column));
    if (!tool || cell === null || row < 0 === column < 0) return;
    Object.assign(this, { tool, cursor: cell, typing: {} }).show();
  }

  useOnEdge(row, column, down, across) {
    const ends = [this.cellAt(row, column), this.cellAt(row + down, column + across)];
    if (!ends.includes(null)) this.#edit(() => this.editor.onEdge(this.draft, this.tool, Math.min(...ends), Math.max(...ends)));
  }

  /** Whether the key meant something. One that didn't is left to the browser. */
  press(board, key, isShifted = false) {
    const { editor } = this;
    if (!editor) return false;
    const { width } = editor.shape(this.draft);
    const [row, column] = [Math.floor(this.cursor / width), this.cursor % width];
    const usesTool = key === " " || key === "Enter";
    if (ARROWS[key]) {
      this.cursor = this.cellAt(row + ARROWS[key][0], column + ARROWS[key][1]) ?? this.cursor;
      if (isShifted && !this.hasEdgeTool) this.useOnCell(board, this.cursor);
    } else if (editor.edgeTools.length && (key === "=" || key === "|" || (usesTool && this.hasEdgeTool))) {
      this.useOnEdge(row, column, Number(key === "|"), Number(key !== "|"));
    } else if (usesTool) {
      this.useOnCell(board, this.cursor);
    } else if (key === "Backspace") {
      if (this.typing.movedTo === this.cursor && this.cursor) this.cursor--; // to the letter that was just typed
      this.#type(board, "Delete");
      this.typing = { movedTo: this.cursor };
    } else if (!this.#type(board, key)) {
      return false;
    }
    this.show();
    return true;
  }

  #type(board, key) {
    let typed;
    try {
      typed = this.editor.onKey(this.draft, this.tool, this.#place(board), key);
    } catch (error) {
      note("Not changed", error.message);
      return true;
    }
    if (!typed) return false;
    this.#edit(() => typed.draft);
    this.tool = typed.tool ?? this.tool;
    this.typing = { cell: this.cursor, typed: typed.typed, draft: this.draft };
    const { width, height } = this.editor.shape(this.draft);
    if (typed.movesOn) this.typing.movedTo = this.cursor = (this.cursor + 1) % (width * height); // so that a board can be typed in
    return true;
  }
}
