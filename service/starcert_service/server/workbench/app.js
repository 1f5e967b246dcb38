// Wires the page together.

import { Desk } from "./desk.js";
import { fromAddress, toAddress } from "./links.js";
import { enableOpening } from "./opening.js";
import { byId, element, note } from "./page.js";
import { Questions } from "./questions.js";
import { Setup } from "./setup.js";
import { hasMarks, remarksOn, unmarked } from "./sheet.js";
import { Shelf } from "./shelf.js";

// From the project's own generator.
const WELCOME = fromAddress("#stars=1&boards=BCDDDDDBCDDDDDBBGDEDDBBGGEEAGGGGEEAGFFGEEAFFFEEEA_CCCCCBBCCCCBBBACFCCBDAFFGGDDAFFGGDDFFFGGDDFFFEEDD");

const desk = new Desk(fromAddress(location.hash) ?? WELCOME, changed);
const questions = new Questions(desk, (sheet, verdict) => shelf.decided(sheet, verdict));
const shelf = new Shelf(desk, questions);
const setup = new Setup(desk, WELCOME);
let addressTimer = 0;

function changed() {
  const { sheet } = desk;
  setup.show();
  shelf.keep(sheet);
  byId("undo").disabled = !desk.past.length;
  byId("redo").disabled = !desk.future.length;
  byId("unmark").disabled = !hasMarks(sheet);
  byId("share").disabled = Boolean(remarksOn(sheet).doubt);
  clearTimeout(addressTimer); // browsers limit how often the address may change
  // A damaged link stays as it is, or a reload would take it for a whole one.
  if (!remarksOn(sheet).doubt) addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(sheet)), 150);
  questions.refresh();
}

/** Shares what is on the page, which during a preview is the repaired puzzle. */
async function share() {
  const { preview } = desk.view;
  const link = String(new URL(toAddress(preview ?? desk.sheet), location));
  const holds = preview ? "It holds the repaired puzzle of the preview." : "It holds the puzzle and its marks.";
  const offers = preview ? [...byId("notes").querySelectorAll(".repair")] : []; // so that it can still be applied
  try {
    await navigator.clipboard.writeText(link);
    note("Link copied", holds, ...offers);
  } catch {
    note("Copy this link", holds, element("input", "", { value: link, readOnly: true, ariaLabel: "The link" }), ...offers);
  }
}

for (const button of document.querySelectorAll("[data-close]")) button.onclick = () => button.closest("dialog").close();
byId("token").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("token-dialog").close();
});
byId("undo").onclick = () => desk.travel(desk.past, desk.future);
byId("redo").onclick = () => desk.travel(desk.future, desk.past);
byId("unmark").onclick = () => desk.set(unmarked(desk.sheet));
byId("share").onclick = share;
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.closest("dialog, input, textarea")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
addEventListener("hashchange", () => desk.set(fromAddress(location.hash) ?? desk.sheet));

enableOpening(desk, questions, shelf);
desk.show({});
changed();
