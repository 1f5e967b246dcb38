// The picture that a puzzle was read from, beside its boards, so that the two can be compared.
//
// A screenshot has an `address`. One that the service read also has its `tilt`, and each board's `boxes` and `doubtful` cells.

import { CELL, MARGIN, svgElement } from "./drawing.js";
import { editorOf } from "./editor.js";
import { button, byId, element, holding } from "./page.js";

const TALL = 100; // times its width: taller than any picture, which is then centred in that height

let shown = "";

/** Doubts are about cells, and so hold only while the board keeps its size. */
export function screenshotOf(draft) {
  const { screenshot } = draft;
  return screenshot && screenshot.side !== editorOf(draft)?.shape(draft).width ? { address: screenshot.address } : screenshot;
}

/** One board's part of the picture, straightened, and at the scale of the drawn board. */
function boardIn({ address, tilt, side, boxes, doubtful }, at) {
  const [left, top, width, height] = boxes[at];
  const size = side * CELL;
  const viewBox = `${-MARGIN - 2} ${-MARGIN} ${size + MARGIN + 8} ${size + MARGIN + 4}`;
  const svg = svgElement("svg", { viewBox, role: "img", "aria-label": `Board ${at + 1} in the picture` });
  const transform = `scale(${size / width} ${size / height}) translate(${-left} ${-top}) rotate(${-tilt})`;
  svg.append(svgElement("image", { href: address, x: -0.5, y: -TALL / 2, width: 1, height: TALL, transform }));
  for (const cell of doubtful[at]) {
    const [x, y] = [(cell % side) * CELL + 3, Math.floor(cell / side) * CELL + 3];
    svg.append(svgElement("rect", { x, y, width: CELL - 6, height: CELL - 6, class: "doubtful" }));
  }
  const caption = doubtful[at].length ? "The picture. Look again at the dashed cells" : "The picture";
  return holding("figure", "", element("figcaption", caption), svg);
}

function figuresOf(screenshot) {
  if (screenshot.boxes) return screenshot.boxes.map((_, at) => boardIn(screenshot, at));
  return [holding("figure", "", element("figcaption", "The picture"), element("img", "", { src: screenshot.address, alt: "" }))];
}

/** `close` takes the screenshot off the draft. */
export function showScreenshot(draft, close) {
  const screenshot = screenshotOf(draft);
  const wanted = JSON.stringify(screenshot) ?? "";
  if (wanted === shown) return; // or the picture would flicker at every stroke
  shown = wanted;
  byId("screenshot").hidden = !screenshot;
  byId("screenshot").replaceChildren(...(screenshot ? [...figuresOf(screenshot), button("Close the picture", close)] : []));
}
