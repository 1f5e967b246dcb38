// Draws one board of a sheet into an SVG element.

import { LABELS, OPEN, VOID, columnName, isStars, signEnds } from "./sheet.js";

export const CELL = 32;
const MARGIN = 16;
const STAR = Array.from({ length: 10 }, (_, point) => {
  const [radius, angle] = [point % 2 ? 4.3 : 10, (point * Math.PI) / 5];
  return `${(radius * Math.sin(angle)).toFixed(1)},${(0.8 - radius * Math.cos(angle)).toFixed(1)}`;
}).join(" ");
const SHAPES = {
  x: ["polygon", { points: STAR, class: "symbol" }],
  ".": ["circle", { r: 2, class: "symbol" }],
  0: ["circle", { r: 8, class: "sun" }],
  1: ["path", { d: "M1.5-9a9 9 0 1 0 7 11.5A7.5 7.5 0 0 1 1.5-9z", class: "moon" }],
};

export function svgElement(tag, attributes = {}, text = "") {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = text;
  return made;
}

export function tint(element, label) {
  const number = LABELS.indexOf(label);
  element.classList.add("tinted");
  element.style.setProperty("--hue", (number * 137.5 + 20) % 360);
  element.style.setProperty("--shade", `${[0, -6, 4][number % 3]}%`);
  return element;
}

/** `view` may hold a solution to show in place of the marks, and sets of cells to ring and to shade. */
export function draw(svg, sheet, at, view, cursor) {
  const { width, height } = sheet;
  const [across, down] = [width * CELL, height * CELL];
  const board = sheet.boards[at] ?? "A".repeat(width * height);
  const regionless = !board.includes(OPEN) && new Set(board.replaceAll(VOID, "")).size < 2;
  const corner = (cell) => [(cell % width) * CELL, Math.floor(cell / width) * CELL];
  const square = (cell, inset = 0) => {
    const [[x, y], side] = [corner(cell), CELL - 2 * inset];
    return `M${x + inset} ${y + inset}h${side}v${side}h-${side}z`;
  };
  const paths = { hatch: "", reason: "", lattice: "", wall: `M0 0H${across}V${down}H0z`, frame: "" };
  const size = Math.min(13, 5 + width / 3); // of letters, which shrink with the cells
  const [areas, top] = [new Map(), []];

  [...board].forEach((label, cell) => {
    const [x, y] = corner(cell);
    const given = sheet.givens[cell] !== OPEN;
    const plain = label === OPEN || regionless;
    const area = label === VOID ? "void" : !plain ? label : given ? "given" : "blank";
    areas.set(area, (areas.get(area) ?? "") + square(cell));
    for (let step = 8; label === OPEN && step <= CELL; step += 8) {
      paths.hatch += `M${x} ${y + step}l${step}-${step}M${x + step} ${y + CELL}l${CELL - step}-${CELL - step}`;
    }
    if (x) paths[board[cell - 1] === label ? "lattice" : "wall"] += `M${x} ${y}v${CELL}`;
    if (y) paths[board[cell - width] === label ? "lattice" : "wall"] += `M${x} ${y}h${CELL}`;
    if (view.reason?.has(cell)) paths.reason += square(cell, 3);
    if (given && isStars(sheet)) paths.frame += square(cell, 4);
    if (area === label && board.indexOf(label) === cell) top.push(svgElement("text", { x: x + 2.5, y: y + size + 0.5, class: "caption", "font-size": size }, label));
    const symbol = given ? sheet.givens[cell] : view.solution ? view.solution[cell].replace(".", OPEN) : sheet.marks[cell];
    const transform = `translate(${x + CELL / 2} ${y + CELL / 2})`;
    if (SHAPES[symbol] && label !== VOID) top.push(svgElement(SHAPES[symbol][0], { ...SHAPES[symbol][1], transform }));
    if (view.focus?.has(cell)) top.push(svgElement("circle", { r: 12.5, class: "ring", transform }));
  });
  for (const sign of sheet.signs) {
    const [first, second] = signEnds(sheet, sign).map(corner);
    const [cx, cy] = [0, 1].map((axis) => (first[axis] + second[axis] + CELL) / 2);
    const strokes = sign.includes("=") ? "m-2.6-1.4h5.2m-5.2 2.8h5.2" : "m-2.2-2.2l4.4 4.4m0-4.4l-4.4 4.4";
    top.push(svgElement("circle", { cx, cy, r: 4.5, class: "blank" }), svgElement("path", { d: `M${cx} ${cy}${strokes}`, class: "stroke" }));
  }

  const coordinate = (x, y, text) => svgElement("text", { x, y, class: "coordinate", "font-size": size }, text);
  svg.setAttribute("viewBox", `${-MARGIN - 2} ${-MARGIN} ${across + MARGIN + 8} ${down + MARGIN + 4}`);
  svg.replaceChildren(
    ...Array.from({ length: width }, (_, column) => coordinate((column + 0.5) * CELL, -5, columnName(column))),
    ...Array.from({ length: height }, (_, row) => coordinate(-10, (row + 0.5) * CELL + size / 3, row + 1)),
    ...[...areas].map(([area, d]) => (area.length > 1 ? svgElement("path", { d, class: area }) : tint(svgElement("path", { d }), area))),
    ...Object.entries(paths).map(([kind, d]) => svgElement("path", { d, class: kind })),
    ...top,
    svgElement("path", { d: square(cursor, 1.5), class: "cursor" }),
  );
}
