// The controls above the puzzle: its family, its size and its other settings.

import { laidOut, startOf, surroundings } from "./draft.js";
import { editorOf } from "./editor.js";
import { FAMILIES } from "./families.js";
import { byId, choose, element, holding, reporting } from "./page.js";

/** For each kind of setting: its control, the event that changes it, and how it is read (null for not yet) and shown. */
const CONTROLS = {
  number: {
    make: ({ most }) => element("input", "", { type: "number", min: 1, max: most }),
    event: "input",
    read: (control) => (control.value && control.validity.valid ? Number(control.value) : null),
    show: (control, value) => Number(control.value) !== value && (control.value = value),
  },
  count: {
    make: () => element("select"),
    event: "change",
    read: (control) => Number(control.value),
    show: (control, value, { most }) => choose(control.id, value, Array.from({ length: most }, (_, at) => at + 1)),
  },
  switch: {
    make: () => element("input", "", { type: "checkbox" }),
    event: "change",
    read: (control) => control.checked,
    show: (control, value) => (control.checked = value),
  },
};

/** Between the grid and the record, which also has the rules that no tool edits. */
function flipped(draft) {
  if (editorOf(draft)) return { ...draft, isTyped: true, text: draft.text.includes("\n") ? draft.text : laidOut(JSON.parse(draft.text)) };
  const onGrid = { ...draft, isTyped: false };
  if (editorOf(onGrid)) return onGrid;
  byId("as-text").checked = true;
  throw new Error("the grid can't show this record; give it the keys and the form that it had at first, or press Undo");
}

export class Setup {
  #resizing = {}; // the draft that a run of changes of size came `from`, and the one that it came `to`
  #latest = new Map(); // each family's last draft, to come back to
  #counting = {}; // likewise for a run of changes of a count

  constructor(workspace, welcome) {
    Object.assign(this, { workspace, welcome });
    const on = (id, type, edit) => byId(id).addEventListener(type, reporting(() => workspace.set(edit(workspace.draft, byId(id).value))));
    on("family", "change", (draft, family) => ({ ...(this.#latest.get(family) ?? startOf(family)), screenshot: draft.screenshot }));
    on("size", "change", (draft, value) => this.#resized(Number(value), null));
    on("height", "change", (draft, value) => this.#resized(null, Number(value)));
    on("clear", "click", (draft) => ({ ...this.#cleared(draft), ...surroundings(draft) }));
    let isTyping = false; // all that is typed before the focus leaves is one step of undo
    byId("source").addEventListener("blur", () => (isTyping = false));
    byId("source").addEventListener("input", ({ target }) => {
      workspace.set({ ...workspace.draft, text: target.value, isTyped: true }, isTyping);
      isTyping = true;
    });
    on("as-text", "change", flipped);
    byId("family").append(...Object.entries(FAMILIES).map(([value, { title }]) => element("option", title, { value })));
    for (const [family, { settings }] of Object.entries(FAMILIES)) settings.forEach((setting) => this.#addControl(family, setting));
  }

  #addControl(family, setting) {
    const { make, event, read } = CONTROLS[setting.kind];
    const control = Object.assign(make(setting), { id: setting.key });
    const label = setting.kind === "switch" ? holding("label", "tick", control, ` ${setting.name}`) : holding("label", "", `${setting.name} `, control);
    label.dataset.family = family;
    byId("as-text").parentElement.before(label);
    control.addEventListener(event, reporting(() => read(control) !== null && this.workspace.set(this.#withSetting(setting, read(control)))));
    control.addEventListener("blur", () => this.show());
  }

  show() {
    const { draft, editor } = this.workspace;
    const { sides, isSquare, tools = [] } = FAMILIES[draft.family] ?? {};
    for (const part of document.querySelectorAll("[data-family]")) part.hidden = !editor || part.dataset.family !== draft.family;
    byId("size").parentElement.hidden = !editor;
    byId("height").parentElement.hidden = !editor || isSquare;
    byId("as-text").parentElement.hidden = !tools.length;
    byId("as-text").checked = !editor;
    this.#latest.set(draft.family, draft);
    byId("family").value = draft.family;
    if (!editor) return;
    const { width, height } = editor.shape(draft);
    choose("size", width, sides);
    choose("height", height, sides);
    byId("size-label").textContent = isSquare ? "Size" : "Width";
    const values = editor.settingsOf(draft);
    for (const setting of editor.settings) CONTROLS[setting.kind].show(byId(setting.key), values[setting.key], setting);
  }

  /** A count starts from the draft before the run of changes, so that going back loses nothing. */
  #withSetting({ key, kind }, value) {
    const { draft, editor } = this.workspace;
    if (kind !== "count") return editor.withSetting(draft, key, value);
    const from = this.#counting.to === draft.text ? { ...draft, text: this.#counting.from } : draft;
    const changed = editor.withSetting(from, key, value);
    this.#counting = { from: from.text, to: changed.text };
    return changed;
  }

  /** From the draft before the run of changes, so that going back loses nothing. The welcome puzzle leaves no scraps. */
  #resized(newWidth, newHeight) {
    const { draft, editor } = this.workspace;
    const now = editor.shape(draft);
    const width = newWidth ?? now.width;
    const height = newHeight ?? (now.width === now.height ? width : now.height);
    const from = this.#resizing.to === JSON.stringify(draft) ? this.#resizing.from : draft;
    const first = editor.shape(from);
    let resized = from;
    if (first.width !== width || first.height !== height) {
      resized = editor.resized(from.text === this.welcome.text ? startOf(from.family) : from, width, height);
    }
    this.#resizing = { from, to: JSON.stringify(resized) };
    return resized;
  }

  #cleared(draft) {
    const { editor } = this.workspace;
    if (!editor) return startOf(draft.family in FAMILIES ? draft.family : "model");
    const { width, height } = editor.shape(draft);
    const empty = editor.resized(startOf(draft.family), width, height);
    return Object.entries(editor.settingsOf(draft)).reduce((cleared, [key, value]) => editor.withSetting(cleared, key, value), empty);
  }
}
