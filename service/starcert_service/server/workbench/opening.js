// Pasted text, and dropped files: a puzzle, a book or a certificate.

import { byId, download, element, note, reporting } from "./page.js";
import { call, upload } from "./service.js";
import { fromWire } from "./sheet.js";

const CLAIMS = { unique: "exactly one solution", multiple: "more than one solution", none: "no solution" };

function base64(file) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split("base64,").at(-1)), onerror: reject });
    reader.readAsDataURL(file);
  });
}

export function enableOpening(desk) {
  let pending = null; // a file that needs the dialog's star count

  async function verify(file) {
    const outcome = await call("upload", "Verify", { certificates: [await base64(file)] });
    if (!outcome.valid) return note("The certificate is not valid", outcome.reason);
    desk.set(fromWire(outcome.puzzle, file.name));
    note("The certificate is valid", `It proves that the puzzle now shown, with any givens in it, has ${CLAIMS[outcome.verdict]}.`);
  }

  async function read(content, settings) {
    const { puzzles } = await upload("read", content, settings);
    const sound = puzzles.filter((puzzle) => !puzzle.error);
    if (!sound.length && (puzzles.length === 1 || puzzles[0].field === "stars" || !settings.name)) {
      if (settings.name && puzzles[0].field === "stars") showDialog(content);
      throw new Error(puzzles[0].error.replace("--stars", "the number of stars").replace(/--family.*/, "the family"));
    }
    const load = (at) => {
      const { name, warnings } = sound[at];
      desk.set(fromWire(sound[at], name === "puzzle 1" ? "" : name));
      if (warnings.length) note("How it was read", ...warnings);
    };
    byId("paste-dialog").close();
    byId("shelf").hidden = sound.length < 2;
    byId("rows").replaceChildren(...sound.map((puzzle) => element("option", puzzle.name)));
    byId("rows").onchange = (event) => load(event.target.selectedIndex);
    if (sound.length) load(0);
    if (puzzles.length > 1) await report(content, settings);
  }

  async function report(content, settings) {
    note("Checking the book…");
    const { html, passed } = await upload("report", content, settings);
    const show = () => byId("report-dialog").showModal();
    byId("report").srcdoc = html;
    byId("save-report").onclick = () => download("report.html", html, "text/html");
    note(passed ? "The book passed" : "The book failed", element("button", "Show the report", { onclick: show }));
    show();
  }

  function showDialog(file) {
    pending = file;
    byId("text").hidden = Boolean(file);
    byId("paste-error").textContent = file ? `${file.name} does not say how many stars its puzzles have.` : "";
    if (!byId("paste-dialog").open) byId("paste-dialog").showModal();
  }

  const open = reporting(async (file) => {
    const start = await file.slice(0, 400).text();
    if (/starcert[-.]book-certificate/.test(start)) throw new Error("a book certificate needs its archive; use “starcert verify”");
    await (/starcert[-.]certificate/.test(start) ? verify(file) : read(file, { name: file.name }));
  });
  const failed = (message) => (byId("paste-dialog").open ? (byId("paste-error").textContent = message) : note("That did not work", message));

  byId("paste").onclick = () => showDialog(null);
  byId("load").onclick = reporting(() => {
    const settings = { stars: byId("paste-stars").value, family: byId("paste-family").value, name: pending?.name ?? "" };
    return read(pending ?? byId("text").value, settings);
  }, failed);
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => target.files.length && open(target.files[0]).then(() => (target.value = ""));
  document.onpaste = (event) => {
    if (event.target.closest?.("dialog, input") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    showDialog(null);
    byId("text").value = event.clipboardData.getData("text");
    byId("load").click();
  };
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop" && event.dataTransfer.files.length) open(event.dataTransfer.files[0]);
    });
  }
}
