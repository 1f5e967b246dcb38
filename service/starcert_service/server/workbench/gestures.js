// Turns what a mouse or a finger does on a grid into strokes of the workspace's tool.
//
// A finger scrolls and zooms the page, so it paints only by a tap, unless the user has asked to paint by dragging.

import { CELL } from "./drawing.js";
import { byId } from "./page.js";

const SLOP = 10; // pixels that a tap may move

export function followPointers(svg, workspace, board) {
  let tap = null;
  const place = (event) => new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());

  /** A quick drag reports few points, so the cells between them are filled in. */
  function drag(to) {
    const { stroke } = workspace;
    const from = stroke.last ?? to;
    const steps = 1 + Math.floor((4 * Math.hypot(to.x - from.x, to.y - from.y)) / CELL);
    for (let step = 1; step <= steps; step++) {
      const [y, x] = ["y", "x"].map((axis) => Math.floor((from[axis] + ((to[axis] - from[axis]) * step) / steps) / CELL));
      const cell = workspace.cellAt(y, x);
      if (cell !== null && cell !== stroke.cell) workspace.useOnCell(board, (stroke.cell = cell));
    }
    stroke.last = to;
  }

  function useOnNearestEdge({ x, y }) {
    const [row, column] = [Math.floor(y / CELL), Math.floor(x / CELL)];
    const [down, across] = [y / CELL - row - 0.5, x / CELL - column - 0.5];
    const upright = Math.abs(across) > Math.abs(down);
    workspace.useOnEdge(row, column, upright ? 0 : Math.sign(down) || 1, upright ? Math.sign(across) : 0);
  }

  function begin(event) {
    workspace.stroke = {};
    const { x, y } = place(event);
    if (x < 0 || y < 0) workspace.pickBeside(Math.floor(y / CELL), Math.floor(x / CELL));
    if (workspace.hasEdgeTool) useOnNearestEdge({ x, y });
    else drag({ x, y });
  }

  function abandon() {
    tap = null;
    workspace.abandonStroke();
  }

  svg.addEventListener("pointerdown", (event) => {
    if (event.button || svg.getAttribute("role") !== "application") return;
    if (!event.isPrimary) return abandon(); // a pinch
    if (event.pointerType === "touch" && !byId("dragging").checked) return void (tap = event);
    svg.setPointerCapture(event.pointerId);
    begin(event);
  });
  svg.addEventListener("pointermove", (event) => {
    if (workspace.stroke && event.isPrimary && !workspace.hasEdgeTool) drag(place(event));
  });
  svg.addEventListener("pointerup", (event) => {
    if (tap && Math.hypot(event.clientX - tap.clientX, event.clientY - tap.clientY) < SLOP) begin(event);
    const hasStroked = Boolean(workspace.stroke);
    tap = workspace.stroke = null;
    if (hasStroked) workspace.show();
  });
  svg.addEventListener("pointercancel", abandon);
}
