// Wires the page together.

import { Workspace } from "./workspace.js";
import { fromAddress, toAddress } from "./links.js";
import { enableOpening } from "./opening.js";
import { button, byId, download, element, holding, note, reporting } from "./page.js";
import { ask } from "./service.js";
import { Questions } from "./questions.js";
import { Setup } from "./setup.js";
import { remarksOn } from "./draft.js";
import { Generating } from "./generating.js";
import { FilePanel } from "./file_panel.js";

// From the project's own generator.
const WELCOME = fromAddress("#v=2&stars=1&boards=BCDDDDDBCDDDDDBBGDEDDBBGGEEAGGGGEEAGFFGEEAFFFEEEA_CCCCCBBCCCCBBBACFCCBDAFFGGDDAFFGGDDFFFGGDDFFFEEDD&whole=1&end=1");

const workspace = new Workspace(fromAddress(location.hash) ?? WELCOME, changed);
const questions = new Questions(workspace, (draft, verdict) => filePanel.decided(draft, verdict));
const filePanel = new FilePanel(workspace, questions);
const setup = new Setup(workspace, WELCOME);
const generating = new Generating(workspace);
let addressTimer = 0;

function changed() {
  const { draft } = workspace;
  setup.show();
  generating.show();
  filePanel.keep(draft);
  byId("undo").disabled = !workspace.past.length;
  byId("redo").disabled = !workspace.future.length;
  byId("unmark").disabled = !draft.marks;
  byId("share").disabled = Boolean(remarksOn(draft).doubt);
  clearTimeout(addressTimer); // browsers limit how often the address may change
  // A damaged link stays as it is, or a reload would take it for a whole one.
  if (!remarksOn(draft).doubt) addressTimer = setTimeout(() => history.replaceState(null, "", toAddress(draft)), 150);
  questions.refresh();
}

/** Shares what is on the page, which during a preview is the repaired puzzle. */
async function share() {
  const { preview } = workspace.view;
  const link = String(new URL(toAddress(preview ?? workspace.draft), location));
  const holds = preview ? "It holds the repaired puzzle of the preview." : "It holds the puzzle and its marks.";
  const offers = preview ? [...byId("notes").querySelectorAll(".repair")] : []; // so that it can still be applied
  try {
    await navigator.clipboard.writeText(link);
    note("Link copied", holds, ...offers);
  } catch {
    note("Copy this link", holds, element("input", "", { value: link, readOnly: true, ariaLabel: "The link" }), ...offers);
  }
}

/** Of what is on the page, in each format that can hold it. */
async function offerFiles() {
  const { files } = await ask("action", "files", (workspace.view.preview ?? workspace.draft).text);
  const offers = files.map(({ title, name, text }) => button(title, () => download(name, text, "application/octet-stream")));
  note("Save the puzzle as", holding("div", "bar", ...offers));
}

for (const closer of document.querySelectorAll("[data-close]")) closer.onclick = () => closer.closest("dialog").close();
byId("token").addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  byId("token-dialog").close();
});
byId("undo").onclick = () => workspace.travel(workspace.past, workspace.future);
byId("redo").onclick = () => workspace.travel(workspace.future, workspace.past);
byId("unmark").onclick = () => workspace.set({ ...workspace.draft, marks: "" });
byId("share").onclick = share;
byId("save").onclick = reporting(offerFiles);
byId("paste-dialog").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !(event.target.matches("input") || event.ctrlKey || event.metaKey)) return;
  event.preventDefault();
  byId("load").click();
});
document.addEventListener("keydown", (event) => {
  const key = event.key.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key) || event.target.closest("dialog, input, textarea")) return;
  event.preventDefault();
  byId(key === "y" || event.shiftKey ? "redo" : "undo").click();
});
addEventListener("hashchange", () => workspace.set(fromAddress(location.hash) ?? workspace.draft));

enableOpening(workspace, questions, filePanel);
workspace.show({});
changed();
