// Draws scenes, which are those of the service's drawing/scene.py.

import { byId, element, holding } from "./page.js";
import { columnName } from "./draft.js";

export const CELL = 32;
export const MARGIN = 20;
const SMALLEST_CELL = 24; // pixels; a grid that needs more room scrolls
const STAR = Array.from({ length: 10 }, (_, point) => {
  const [radius, angle] = [point % 2 ? 4.3 : 10, (point * Math.PI) / 5];
  return `${(radius * Math.sin(angle)).toFixed(1)},${(0.8 - radius * Math.cos(angle)).toFixed(1)}`;
}).join(" ");
const SHAPES = new Map([
  ["star", ["polygon", { points: STAR, class: "symbol" }]],
  ["dot", ["circle", { r: 2, class: "symbol" }]],
  ["sun", ["circle", { r: 8, class: "sun" }]],
  ["moon", ["path", { d: "M1.5-9a9 9 0 1 0 7 11.5A7.5 7.5 0 0 1 1.5-9z", class: "moon" }]],
]);
const SIGNS = { "=": "m-2.6-1.4h5.2m-5.2 2.8h5.2", "×": "m-2.2-2.2l4.4 4.4m0-4.4l-4.4 4.4" };

export function svgElement(tag, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function tint(made, number) {
  made.classList.add("tinted");
  made.style.setProperty("--hue", (number * 137.5 + 20) % 360);
  made.style.setProperty("--shade", `${[0, -6, 4][number % 3]}%`);
  return made;
}

function glyphOf({ glyph, given, blocked }, transform) {
  if (SHAPES.has(glyph)) return svgElement(SHAPES.get(glyph)[0], { ...SHAPES.get(glyph)[1], transform });
  const size = Math.min(18, 46 / glyph.length);
  const kind = blocked ? "on-void" : given ? "clue" : "";
  return svgElement("text", { y: 0.35 * size, "font-size": size, class: `glyph ${kind}`, transform }, glyph);
}

/** The class of a square's fill, or the number of its tint. */
function fillOf(square) {
  if (square.blocked) return "void";
  if (square.filled) return "filled";
  return square.tint ?? (square.given ? "given" : "blank");
}

/** Circles, cages and the like come drawn by the service, which has escaped their text. */
function decorationsOf(scene) {
  const markup = `<g xmlns="http://www.w3.org/2000/svg" class="over">${scene.decorations}</g>`;
  return new DOMParser().parseFromString(markup, "image/svg+xml").documentElement;
}

export function drawScene(svg, scene, cursor) {
  const { width, squares } = scene;
  const height = squares.length / width;
  const [across, down] = [width * CELL, height * CELL];
  const corner = (cell) => [(cell % width) * CELL, Math.floor(cell / width) * CELL];
  const middle = (cell) => corner(cell).map((value) => value + CELL / 2);
  const outline = (cell, inset = 0) => {
    const [[x, y], side] = [corner(cell), CELL - 2 * inset];
    return `M${x + inset} ${y + inset}h${side}v${side}h-${side}z`;
  };
  const [left, above] = scene.room ?? [0, 0]; // for clues outside the grid
  const paths = { hatch: "", reason: "", lattice: "", wall: scene.outline ? "" : `M0 0H${across}V${down}H0z`, line: "", frame: "" };
  const size = Math.min(15, 5.5 + width / 2); // of letters, which shrink with the cells
  const [fills, top] = [new Map(), []];

  squares.forEach((square, cell) => {
    const [x, y] = corner(cell);
    const transform = `translate(${middle(cell).join(" ")})`;
    fills.set(fillOf(square), (fills.get(fillOf(square)) ?? "") + outline(cell));
    for (let step = 8; square.unpainted && step <= CELL; step += 8) {
      paths.hatch += `M${x} ${y + step}l${step}-${step}M${x + step} ${y + CELL}l${CELL - step}-${CELL - step}`;
    }
    paths.lattice += `M${x} ${y + CELL}v-${CELL}h${CELL}`;
    if (square.highlight === "reason") paths.reason += outline(cell, 3);
    if (square.given && ["star", "dot"].includes(square.glyph)) paths.frame += outline(cell, 4);
    if (square.caption) top.push(svgElement("text", { x: x + 2.5, y: y + size + 0.5, class: "caption", "font-size": size }, square.caption));
    if (square.glyph) top.push(glyphOf(square, transform));
    if (square.doubtful) top.push(svgElement("path", { d: outline(cell, 3), class: "doubtful" }));
    if (square.highlight === "focus") top.push(svgElement("circle", { r: 12.5, class: "ring", transform }));
  });
  for (const [first, second] of scene.borders) paths.wall += `M${corner(second)}${second - first === width ? "h" : "v"}${CELL}`;
  for (const [cell, side] of scene.outline ?? []) {
    const [x, y] = corner(cell);
    paths.wall += `M${side === "e" ? x + CELL : x} ${side === "s" ? y + CELL : y}${"ns".includes(side) ? "h" : "v"}${CELL}`;
  }
  for (const [first, second] of scene.lines) paths.line += `M${middle(first)}L${middle(second)}`;
  for (const [first, second, mark] of scene.edgeMarks) {
    const [cx, cy] = [0, 1].map((axis) => (middle(first)[axis] + middle(second)[axis]) / 2);
    const text = svgElement("text", { x: cx, y: cy + 3, class: "glyph", "font-size": 9 }, mark);
    top.push(svgElement("circle", { cx, cy, r: 4.5, class: "blank" }));
    top.push(SIGNS[mark] ? svgElement("path", { d: `M${cx} ${cy}${SIGNS[mark]}`, class: "stroke" }) : text);
  }
  if (cursor !== null) top.push(svgElement("path", { d: outline(cursor, 1.5), class: "cursor" }));

  const coordinate = (x, y, text) => svgElement("text", { x, y, class: "coordinate", "font-size": size }, text);
  const [columns, rows] = ["columns", "rows"].map((kind) => svgElement("g", { class: `labels-of-${kind}` }));
  for (let column = 0; column < width; column++) columns.append(coordinate((column + 0.5) * CELL, -above - 5, columnName(column)));
  for (let row = 0; row < height; row++) rows.append(coordinate(-left - 11, (row + 0.5) * CELL + size / 3, row + 1));
  const fill = ([kind, d]) => (typeof kind === "string" ? svgElement("path", { d, class: kind }) : tint(svgElement("path", { d }), kind));
  svg.setAttribute("viewBox", `${-left - MARGIN - 2} ${-above - MARGIN} ${left + across + MARGIN + 8} ${above + down + MARGIN + 4}`);
  svg.style.minWidth = `${width * SMALLEST_CELL}px`;
  svg.replaceChildren(
    ...[...fills].map(fill),
    ...Object.entries(paths).map(([kind, d]) => svgElement("path", { d, class: kind })),
    ...(scene.decorations ? [decorationsOf(scene)] : []),
    ...top,
    columns,
    rows,
  );
}

/** Moves a board's letters and numbers to the edge of what can be seen, when it is scrolled. */
export function pinLabels(svg) {
  const [box, pane, tools] = [svg, svg.parentElement, byId("tools")].map((it) => it.getBoundingClientRect());
  const scale = svg.viewBox.baseVal?.width / box.width || 0;
  const hidden = { rows: pane.left - box.left, columns: Math.min(box.height - 60, Math.max(0, tools.bottom) - box.top) };
  for (const [kind, pixels] of Object.entries(hidden)) {
    const shift = Math.max(0, pixels) * scale;
    const labels = svg.querySelector(`.labels-of-${kind}`);
    labels?.setAttribute("transform", kind === "rows" ? `translate(${shift} 0)` : `translate(0 ${shift})`);
    labels?.classList.toggle("pinned", shift > 0);
  }
}

export function tableOf(scene) {
  const row = ({ cells, highlight }) => holding("tr", highlight, ...cells.map((text) => element("td", text)));
  return holding("table", "", ...scene.table.map(row));
}
