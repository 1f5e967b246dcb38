// Pasted text, and dropped files. The service decides what each is: a puzzle, a book or a certificate.

import { Book } from "./book.js";
import { base64, button, byId, element, isCancellation, reporting } from "./page.js";
import { cancel, post } from "./service.js";
import { FAMILIES } from "./families.js";
import { FIRST_FAMILY, fromText, remarked, startOf } from "./draft.js";

const CLAIMS = { unique: "exactly one solution", multiple: "more than one solution", none: "no solution" };

const RELEASE = ["book-certificate.json", "certificates.zip", "verifier.py", "how-to-verify.txt", "certified-puzzles.html"];

const lacksSetting = (row) => ["stars", "family"].includes(row.field) || /--map|--ignore-key/.test(row.error);
/** A star count would overrule those that other rows state, so it is asked for only if no row can be read without. */
const rowThatAsks = (rows) => rows?.find((row) => lacksSetting(row) && (row.field !== "stars" || rows.every((it) => it.error)));
const SETTINGS = ["stars", "family", "map", "ignore"];
const inPageWords = (error) =>
  error
    .replace("--stars", "the number of stars")
    .replace(/--family[^;]*/, "the family")
    .replace("give --ignore-key", "put under “No rules”:")
    .replace("try --map", "put under “Keys”:")
    .replaceAll(" --map", "");

/** Shows the dialog with fresh settings, since a setting holds for one text or file. */
function showDialog(file, message = "") {
  byId("paste-title").textContent = file ? `How to read ${file.name}` : "Paste a puzzle";
  byId("text").hidden = byId("paste-help").hidden = Boolean(file);
  byId("paste-error").textContent = message;
  const isPicture = Boolean(file?.type.startsWith("image/"));
  const offered = Object.entries(FAMILIES).filter(([, { readsPictures }]) => readsPictures || !isPicture);
  byId("paste-family").replaceChildren(element("option", "auto", { value: "" }), ...offered.map(([value, { title }]) => element("option", title, { value })));
  byId("paste-map").parentElement.hidden = byId("paste-ignore").parentElement.hidden = isPicture;
  for (const setting of SETTINGS) byId(`paste-${setting}`).value = "";
  if (!byId("paste-dialog").open) byId("paste-dialog").showModal();
  byId("text").select();
}

/** With those in any folder that was dropped, but not in its folders. */
async function droppedFiles({ items, files }) {
  const [loose, entries] = [[...files], [...items].filter(({ kind }) => kind === "file").map((item) => item.webkitGetAsEntry())];
  const within = async (folder) => {
    const listed = await new Promise((resolve, reject) => folder.createReader().readEntries(resolve, reject));
    return Promise.all(listed.filter((it) => it.isFile).map((it) => new Promise((resolve, reject) => it.file(resolve, reject))));
  };
  return (await Promise.all(loose.map((file, at) => (entries[at]?.isDirectory ? within(entries[at]) : file)))).flat();
}

const chosenSettings = () => Object.fromEntries(SETTINGS.map((setting) => [setting, byId(`paste-${setting}`).value]));

export function enableOpening(workspace, questions, filePanel) {
  const dialog = byId("paste-dialog");

  /** Each of the next three gives an *item*: its `name`, `state` and `isBroken`, and a function to `show` it. */
  function certificateItem(name, { valid, reason, verdict, text, isSigned }) {
    if (!valid) return { name, state: "not valid", isBroken: true, show: () => filePanel.refuse(name, "Certificate not valid", reason) };
    const lines = [`The certificate proves that the puzzle shown, with any givens in it, has ${CLAIMS[verdict]}.`];
    if (isSigned) lines.push("Its signature was not checked; “starcert verify --trust” does that.");
    const draft = remarked(fromText(text, name), { headline: "Valid certificate", tone: verdict, lines });
    return { name, state: "valid certificate", isBroken: false, show: () => (workspace.set(draft), questions.refresh()) };
  }

  function failureItem(name, message, ...offers) {
    return { name, state: "can't be read", isBroken: true, show: () => filePanel.refuse(name, "Can't be read", inPageWords(message), ...offers) };
  }

  /** A picture that is refused can still be put beside an empty board, to be copied. */
  function refusedPictureItem(file, message) {
    const screenshot = { address: URL.createObjectURL(file) };
    const copy = button("Copy it by hand", () => (workspace.set({ ...startOf(FIRST_FAMILY), screenshot }), questions.refresh()));
    return failureItem(file.name, message, copy);
  }

  /** One puzzle is listed as a book only if it fails for something that the verdict doesn't show, such as its answer. */
  async function bookItem(name, book) {
    const [first] = book.rows;
    if (first.error && book.file.type.startsWith("image/")) return refusedPictureItem(book.file, first.error);
    if (book.rows.length === 1 && first.error) return failureItem(name, first.error);
    if (book.rows.length === 1) await book.gate([first], "upload");
    const isListed = book.rows.length > 1 || (first.wasBroken && first.firstVerdict === "unique");
    const before = workspace.draft;
    if (isListed) {
      questions.setAside(name, "checking", "Checking the book…");
      await filePanel.add(book);
    }
    const [row] = book.brokenFirst;
    const show = () => (isListed && workspace.draft !== before ? null : filePanel.open(book, row)); // unless the user has moved on
    return { name, state: row.state, isBroken: row.wasBroken, isListed, show };
  }

  const itemFor = (name, file, settings, { certificate, rows }) =>
    certificate ? certificateItem(name, certificate) : bookItem(name, new Book(file, settings, rows));

  /** Resolves to null if the dialog is closed without them. */
  function askForSettings(file, message) {
    showDialog(file, message);
    return new Promise((resolve) => {
      byId("load").onclick = () => {
        resolve(chosenSettings());
        dialog.close();
      };
      dialog.addEventListener("close", () => resolve(null), { once: true });
    });
  }

  async function itemIn(onDisk) {
    const stop = button("Cancel", () => (cancel("upload"), questions.refresh()), "late");
    questions.setAside(onDisk.name, "checking", "Opening…", stop);
    try {
      const file = new File([await onDisk.arrayBuffer()], onDisk.name, onDisk); // it may be saved again while it is mended
      let settings = { name: file.name };
      let opened = await post("upload", "open", file, settings);
      const wanting = rowThatAsks(opened.rows);
      const chosen = wanting && (await askForSettings(file, inPageWords(wanting.error)));
      if (chosen) {
        settings = { ...settings, ...chosen };
        opened = await post("upload", "open", file, settings);
      }
      return await itemFor(file.name, file, settings, opened);
    } catch (error) {
      if (isCancellation(error)) throw error;
      return failureItem(onDisk.name, error.message);
    }
  }

  async function releaseItem(certificate, archive) {
    const name = "The release";
    questions.setAside(name, "checking", "Verifying…");
    try {
      const body = JSON.stringify({ certificate: await base64(certificate), archive: await base64(archive) });
      const { valid, reason, covers, isSound, isSigned } = await post("upload", "release", body);
      if (!valid) return certificateItem(name, { valid, reason });
      const rest = `${isSigned ? "Its signature was not checked, and it" : "It"} was not compared with your book; “starcert verify” does that.`;
      const back = button("Back to the puzzle", () => questions.refresh());
      const show = () => questions.setAside(name, isSound ? "unique" : "multiple", "Valid book certificate", `It covers ${covers}`, rest, "The puzzle on the page is the one from before", back);
      return { name, state: "valid book certificate", isBroken: !isSound, show };
    } catch (error) {
      if (isCancellation(error)) throw error;
      return failureItem(name, error.message);
    }
  }

  /** Every file is listed, and the first that has a fault is shown. */
  const openFiles = reporting(async (files) => {
    const [certificate, archive] = RELEASE.map((name) => files.find((file) => file.name === name));
    const items = certificate && archive ? [await releaseItem(certificate, archive)] : [];
    for (const file of items.length ? files.filter(({ name }) => !RELEASE.includes(name)) : files) items.push(await itemIn(file));
    for (const { name, state, isBroken, show } of items.filter((item) => items.length > 1 && !item.isListed)) {
      filePanel.addLine(name, state, isBroken, show);
    }
    await (items.find((item) => item.isBroken) ?? items[0])?.show();
  });

  /** A text that can't be read stays in the dialog, to be corrected. */
  const loadText = reporting(
    async () => {
      const [text, settings] = [new Blob([byId("text").value]), chosenSettings()];
      const opened = await post("upload", "open", text, settings);
      const fault = rowThatAsks(opened.rows) ?? (opened.rows?.every((row) => row.error) && opened.rows[0]);
      if (fault) throw new Error(inPageWords(fault.error));
      dialog.close();
      questions.setAside("", "checking", "Opening…");
      await (await itemFor("The pasted text", text, settings, opened)).show();
    },
    (message) => (dialog.open ? (byId("paste-error").textContent = message) : filePanel.refuse("The pasted text", "Can't be read", message)),
  );

  function startPasting() {
    showDialog(null);
    byId("load").onclick = loadText;
  }

  byId("paste").onclick = startPasting;
  byId("open").onclick = () => byId("file").click();
  byId("file").onchange = ({ target }) => {
    openFiles([...target.files]);
    target.value = "";
  };
  document.addEventListener("paste", (event) => {
    if (event.target.closest?.("input, textarea") || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    if (event.clipboardData.files.length) return openFiles([...event.clipboardData.files]);
    startPasting();
    byId("text").value = event.clipboardData.getData("text");
    loadText();
  });
  for (const type of ["dragover", "dragleave", "drop"]) {
    document.addEventListener(type, (event) => {
      event.preventDefault();
      document.body.classList.toggle("dropping", type === "dragover");
      if (type === "drop") droppedFiles(event.dataTransfer).then(openFiles);
    });
  }
}
