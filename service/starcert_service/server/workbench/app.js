// Wires the page together.

import { Desk } from "./desk.js";
import { enableOpening } from "./opening.js";
import { byId, element, note, reporting } from "./page.js";
import { Questions } from "./questions.js";
import { OPEN, blank, fromAddress, isStars, resized, toAddress, withBoardCount } from "./sheet.js";

// From the project's own generator.
const WELCOME = "#stars=1&boards=BCDDDDDBCDDDDDBBGDEDDBBGGEEAGGGGEEAGFFGEEAFFFEEEA_CCCCCBBCCCCBBBACFCCBDAFFGGDDAFFGGDDFFFGGDDFFFEEDD";

const desk = new Desk(fromAddress(location.hash) ?? fromAddress(WELCOME), changed);
const questions = new Questions(desk);
let addressTimer = 0;

function choose(id, value, last, step = 1) {
  const choices = Array.from({ length: last / step }, (_, at) => (at + 1) * step);
  if (byId(id).length !== choices.length) byId(id).replaceChildren(...choices.map((choice) => element("option", choice)));
  byId(id).value = value;
}

function changed() {
  const { sheet } = desk;
  for (const part of document.querySelectorAll("[data-family]")) part.hidden = part.dataset.family !== sheet.family;
  choose("size", sheet.width, 32, isStars(sheet) ? 1 : 2);
  choose("height", sheet.height, 32, 2);
  choose("boards", sheet.boards.length, 16);
  byId("size-label").textContent = isStars(sheet) ? "Size" : "Width";
  byId("family").value = sheet.family;
  byId("stars").value = sheet.stars;
  byId("distinct").checked = sheet.distinct;
  byId("name").textContent = sheet.name;
  byId("undo").disabled = !desk.past.length;
  byId("redo").disabled = !desk.future.length;
  byId("unmark").disabled = !/[^?]/.test(sheet.marks);
  clearTimeout(addressTimer); // browsers limit how often the address may change
  addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(desk.sheet)), 150);
  questions.refresh();
}

const edits = {
  family: (sheet, value) => blank(value, value === "takuzu" ? 6 : 8),
  size: (sheet, value) => resized(sheet, +value, isStars(sheet) || sheet.width === sheet.height ? +value : sheet.height),
  height: (sheet, value) => resized(sheet, sheet.width, +value),
  stars: (sheet, value) => ({ ...sheet, stars: Math.max(1, Math.min(99, Math.round(value))) }),
  boards: (sheet, value) => withBoardCount(sheet, +value),
  distinct: (sheet) => ({ ...sheet, distinct: !sheet.distinct }),
  clear: (sheet) => ({ ...blank(sheet.family, sheet.width, sheet.height, sheet.boards.length), stars: sheet.stars, distinct: sheet.distinct }),
  unmark: (sheet) => ({ ...sheet, marks: OPEN.repeat(sheet.marks.length) }),
};
for (const [id, edit] of Object.entries(edits)) {
  byId(id).addEventListener(byId(id).tagName === "BUTTON" ? "click" : "change", () => desk.set(edit(desk.sheet, byId(id).value)));
}
for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
byId("token").onkeydown = ({ key }) => key === "Enter" && setTimeout(() => byId("token-dialog").close());
byId("undo").onclick = () => desk.travel(desk.past, desk.future);
byId("redo").onclick = () => desk.travel(desk.future, desk.past);
byId("share").onclick = reporting(
  async () => {
    await navigator.clipboard.writeText(new URL(toAddress(desk.sheet), location));
    note("Link copied", "It holds the puzzle and its marks.");
  },
  () => note("Copy the address bar", "It holds the puzzle and its marks."),
);
document.onkeydown = (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.closest("dialog, input")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
};

function followAddress() {
  const sheet = fromAddress(location.hash);
  if (sheet) desk.set(sheet);
  else if (location.hash.length > 1) note("The link holds no puzzle", "It may have been cut short.");
}

window.onhashchange = followAddress;
enableOpening(desk);
desk.show({});
changed();
followAddress();
