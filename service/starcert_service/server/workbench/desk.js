// The sheet, its history, and what the tool and the keys do to it.

import { Display } from "./display.js";
import { editorOf } from "./editors.js";
import { note } from "./page.js";
import { withoutHiddenMarks } from "./sheet.js";
import { showTools } from "./toolbar.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export class Desk {
  past = [];
  future = [];
  view = {}; // what is shown over the sheet, or in its place
  tool = "";
  cursor = 0;
  stroke = null; // while a drag lasts
  display = new Display(this);

  constructor(sheet, changed) {
    this.sheet = withoutHiddenMarks(sheet);
    this.changed = changed;
  }

  get editor() {
    return editorOf(this.sheet);
  }

  get hasEdgeTool() {
    return Boolean(this.editor.edgeTools?.includes(this.tool));
  }

  /** A whole stroke is one step of undo. */
  set(wanted) {
    const sheet = withoutHiddenMarks(wanted);
    if (JSON.stringify(sheet) === JSON.stringify(this.sheet)) return;
    if (!this.stroke?.recorded) this.past.push(this.sheet);
    if (this.stroke) this.stroke.recorded = true;
    this.future = [];
    this.#become(sheet);
  }

  travel(from, to) {
    if (!from.length) return;
    to.push(this.sheet);
    this.#become(from.pop());
  }

  /** Takes back a stroke that turned out to be a scroll or a pinch. */
  abandonStroke() {
    const recorded = this.stroke?.recorded;
    this.stroke = null;
    if (recorded) this.travel(this.past, []);
  }

  #become(sheet) {
    this.sheet = sheet;
    this.show({});
    this.changed();
  }

  show(view = this.view) {
    this.view = view;
    const { editor, sheet } = this;
    if (editor) {
      const { width, height } = editor.shape(sheet);
      const tools = editor.tools(sheet);
      this.cursor = Math.min(this.cursor, width * height - 1);
      if (!tools.includes(this.tool)) this.tool = tools[0];
    }
    this.display.show();
    showTools(this);
  }

  cellAt(row, column) {
    const { width, height } = this.editor.shape(this.sheet);
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
  }

  #edit(change) {
    if (this.view.preview) return this.show({}); // it was aimed at a puzzle that is not the sheet
    try {
      this.set(change());
    } catch (error) {
      note("Not changed", error.message);
    }
  }

  #place(board) {
    return { board, cell: this.cursor, stroke: this.stroke ?? {} };
  }

  useOnCell(board, cell) {
    this.cursor = cell;
    this.#edit(() => this.editor.onCell(this.sheet, this.tool, this.#place(board)));
    this.show();
  }

  useOnEdge(row, column, down, across) {
    const ends = [this.cellAt(row, column), this.cellAt(row + down, column + across)];
    if (!ends.includes(null)) this.#edit(() => this.editor.onEdge(this.sheet, this.tool, Math.min(...ends), Math.max(...ends)));
  }

  /** Whether the key meant something. One that didn't is left to the browser. */
  press(board, key, isShifted = false) {
    const { editor } = this;
    if (!editor) return false;
    const { width } = editor.shape(this.sheet);
    const [row, column] = [Math.floor(this.cursor / width), this.cursor % width];
    const usesTool = key === " " || key === "Enter";
    if (ARROWS[key]) {
      this.cursor = this.cellAt(row + ARROWS[key][0], column + ARROWS[key][1]) ?? this.cursor;
      if (isShifted && !this.hasEdgeTool) this.useOnCell(board, this.cursor);
    } else if (editor.onEdge && (key === "=" || key === "|" || (usesTool && this.hasEdgeTool))) {
      this.useOnEdge(row, column, Number(key === "|"), Number(key !== "|"));
    } else if (usesTool) {
      this.useOnCell(board, this.cursor);
    } else if (!this.#type(board, key === "Backspace" ? "Delete" : key)) {
      return false;
    }
    this.show();
    return true;
  }

  #type(board, key) {
    let typed;
    try {
      typed = this.editor.onKey(this.sheet, this.tool, this.#place(board), key);
    } catch (error) {
      note("Not changed", error.message);
      return true;
    }
    if (!typed) return false;
    this.#edit(() => typed.sheet);
    this.tool = typed.tool ?? this.tool;
    if (typed.movesOn) this.cursor = (this.cursor + 1) % this.sheet.givens.length; // so that a board can be typed in
    return true;
  }
}
