// The sheet's history, its boards on the page, and the tools that change it.

import { CELL, draw, svgElement, tint } from "./drawing.js";
import { byId, element } from "./page.js";
import { LABELS, OPEN, VOID, cellName, isStars, painted, put, symbols, withNextSign } from "./sheet.js";

const ARROWS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };
const KEYS = {
  star_battle: "Drag to paint. Keys: arrows move, Space or Shift+arrows use the tool, a letter paints that region, * makes a void.",
  takuzu: "Click a cell, or with Sign an edge. Keys: arrows move, Space uses the tool, = and | change the sign to the right and below.",
};

export class Desk {
  past = [];
  future = [];
  view = {}; // what is shown over the sheet, or in its place
  tool = "A";
  cursor = 0;
  stroke = null;

  constructor(sheet, changed) {
    Object.assign(this, { sheet, changed });
  }

  /** A whole stroke is one step of undo. */
  set(sheet) {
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

  #become(sheet) {
    this.sheet = sheet;
    this.show({});
    this.changed();
  }

  show(view) {
    this.view = view;
    const sheet = view.preview ?? this.sheet;
    const [grids, count] = [byId("grids"), Math.max(1, sheet.boards.length)];
    this.cursor = Math.min(this.cursor, sheet.givens.length - 1);
    while (grids.children.length > count) grids.lastChild.remove();
    while (grids.children.length < count) grids.append(this.#figure(grids.children.length));
    grids.style.setProperty("--least", `${Math.max(260, sheet.width * 26)}px`);
    grids.style.setProperty("--most", `${Math.max(400, sheet.width * 72)}px`);
    [...grids.children].forEach((figure, at) => {
      figure.firstChild.textContent = [count > 1 && `Board ${at + 1}`, !isStars(sheet) && "A sun is 0, a moon is 1", view.title].filter(Boolean).join(" · ") || "\u00a0";
      figure.lastChild.setAttribute("aria-label", `Board ${at + 1}, at ${cellName(sheet, this.cursor)}`);
      draw(figure.lastChild, sheet, at, view, this.cursor);
    });
    this.#showTools();
  }

  #showTools() {
    const { sheet } = this;
    const tools = isStars(sheet) ? [...LABELS.slice(0, sheet.width), "Void", "Erase", "Mark", "Given"] : ["Given", "Sign", "Mark"];
    const bar = byId("tools");
    if (!tools.includes(this.tool)) this.tool = tools[0];
    if (bar.textContent !== tools.join("")) {
      const button = (tool) => element("button", tool, { onclick: () => ((this.tool = tool), this.#showTools()) });
      bar.replaceChildren(...tools.map((tool) => (tool.length > 1 ? button(tool) : tint(Object.assign(button(tool), { className: "swatch", ariaLabel: `Region ${tool}` }), tool))));
    }
    for (const button of bar.children) {
      button.setAttribute("aria-pressed", button.textContent === this.tool);
      button.classList.toggle("unused", sheet.boards.some((board) => !board.includes(button.textContent)));
    }
    byId("keys").textContent = KEYS[sheet.family];
  }

  #figure(at) {
    const [figure, svg] = [element("figure"), svgElement("svg", { tabindex: 0, role: "application" })];
    const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
    svg.onpointerdown = (event) => {
      if (event.button) return;
      svg.setPointerCapture(event.pointerId);
      this.stroke = { last: place(event) };
      if (this.tool === "Sign") this.#signNear(place(event));
      else this.#drag(at, place(event));
    };
    svg.onpointermove = (event) => this.stroke && this.tool !== "Sign" && this.#drag(at, place(event));
    svg.onpointerup = svg.onpointercancel = () => (this.stroke = null);
    svg.onkeydown = (event) => !event.ctrlKey && !event.metaKey && this.#press(at, event) && event.preventDefault();
    figure.append(element("figcaption"), svg);
    return figure;
  }

  #cellAt(row, column) {
    const { width, height } = this.sheet;
    return row >= 0 && row < height && column >= 0 && column < width ? row * width + column : null;
  }

  /** A quick drag reports few points, so the cells between them are filled in. */
  #drag(at, to) {
    const from = this.stroke.last;
    const steps = 1 + Math.floor((4 * Math.hypot(to.x - from.x, to.y - from.y)) / CELL);
    for (let step = 1; step <= steps; step++) {
      const [y, x] = ["y", "x"].map((axis) => Math.floor((from[axis] + ((to[axis] - from[axis]) * step) / steps) / CELL));
      const cell = this.#cellAt(y, x);
      if (cell !== null && cell !== this.stroke.cell) this.#use(at, (this.stroke.cell = cell));
    }
    this.stroke.last = to;
  }

  #use(at, cell, tool = this.tool) {
    const { sheet } = this;
    this.cursor = cell;
    const layer = { Mark: "marks", Given: "givens" }[tool];
    if (!layer) return this.set(painted(sheet, at, cell, { Void: VOID, Erase: OPEN }[tool] ?? tool));
    const cycle = OPEN + symbols(sheet) + OPEN;
    const value = this.stroke?.value ?? cycle[cycle.indexOf(sheet[layer][cell]) + 1]; // a drag repeats its first change
    if (this.stroke) this.stroke.value = value;
    this.set({ ...sheet, [layer]: put(sheet[layer], cell, value) });
  }

  #sign(row, column, down, across) {
    const ends = [this.#cellAt(row, column), this.#cellAt(row + down, column + across)];
    if (!ends.includes(null)) this.set(withNextSign(this.sheet, Math.min(...ends), Math.max(...ends)));
  }

  #signNear({ x, y }) {
    const [row, column] = [Math.floor(y / CELL), Math.floor(x / CELL)];
    const [down, across] = [y / CELL - row - 0.5, x / CELL - column - 0.5];
    const upright = Math.abs(across) > Math.abs(down);
    this.#sign(row, column, upright ? 0 : Math.sign(down) || 1, upright ? Math.sign(across) : 0);
  }

  /** Whether the key meant something. */
  #press(at, { key, shiftKey }) {
    const { sheet, cursor } = this;
    const [row, column] = [Math.floor(cursor / sheet.width), cursor % sheet.width];
    const palette = isStars(sheet) ? [...LABELS.slice(0, sheet.width)] : [];
    const label = [key, key.toUpperCase()].find((it) => palette.includes(it));
    const layer = { Mark: "marks", Given: "givens" }[this.tool];
    const erasing = key === "Backspace" || key === "Delete";
    if (ARROWS[key]) {
      this.cursor = this.#cellAt(row + ARROWS[key][0], column + ARROWS[key][1]) ?? cursor;
      if (shiftKey && this.tool !== "Sign") this.#use(at, this.cursor);
    } else if (!isStars(sheet) && (key === "=" || key === "|" || (key === " " && this.tool === "Sign"))) {
      this.#sign(row, column, Number(key === "|"), Number(key !== "|"));
    } else if (key === " " || (key === "Enter" && this.tool !== "Sign")) {
      this.#use(at, cursor);
    } else if (layer && (erasing || [...symbols(sheet)].includes(key))) {
      this.set({ ...sheet, [layer]: put(sheet[layer], cursor, erasing ? OPEN : key) });
    } else if (label || (isStars(sheet) && (erasing || key === VOID))) {
      this.tool = label ?? this.tool;
      this.#use(at, cursor, label ?? (erasing ? "Erase" : "Void"));
      if (!erasing) this.cursor = (cursor + 1) % sheet.givens.length; // so that a board can be typed in
    } else {
      return false;
    }
    this.show(this.view);
    return true;
  }
}
