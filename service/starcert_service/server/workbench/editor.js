// Makes an editor of the tools that a family declares. The service's families/editing.py lists what they may say.
//
// Each tool has a *kind*, which works on the `value` under the tool's `key` in the record. A kind has any of:
//
//   shape(value, tool)       the grid's width, height or both, if the record doesn't state them
//   suits(place)             whether the grid can show the value, which may have been typed
//   refit(place)             the value for the new `place.shape`; the old one is `place.before`. Likewise refitMarks
//   recount(place, count)    the value with so many items
//   buttons(place)           the names of its buttons, if it has several; isUnused(place, name) fades one
//   onCell(place), onEdge(place, names), onKey(place, key)
//                            a change: the new `value`, `others` of the record, or `marks`. One that can't be made throws
//                            an error that says why. A key's may have a new `tool`, and whether the cursor `movesOn`; what it
//                            gives as `typed` is the next key's `place.typedBefore`, in the same cell
//   listensAlways            whether it takes the keys that the chosen tool leaves
//   keypad(place)            keys to offer as buttons, beside Delete
//   fitted(place)            what changes in the draft to fit its rules, such as the `marks`
//   unfinished(place)        what the value still lacks, in sentences
//   sketch(place, scene)     draws the value without the service, on each of as many boards as sketches(place) says

import * as cellTools from "./cell_tools.js";
import * as listTools from "./list_tools.js";
import * as markTools from "./mark_tools.js";
import * as paintTools from "./paint_tools.js";
import { cellName } from "./draft.js";
import { FAMILIES } from "./families.js";

const KINDS = { ...cellTools, ...listTools, ...markTools, ...paintTools };
const LONGEST_SIDE = 150;

class Editor {
  constructor({ tools, start, keptOnResize, settings, isPainted, keys }) {
    Object.assign(this, { start, keptOnResize, settings, isPainted, keys });
    this.declared = tools.map((tool) => ({ ...tool, kind: KINDS[tool.kind] }));
    this.edgeTools = this.declared.filter(({ kind }) => kind.onEdge).map(({ name }) => name);
    if (this.edgeTools.length) this.keys += " = and | change the edge to the right and below.";
  }

  /** What the kinds that have this method say, each about its own value. */
  #ask(method, draft, more, ...given) {
    const tools = this.declared.filter(({ kind }) => kind[method]);
    return tools.map((tool) => tool.kind[method](this.#place(draft, tool, more), ...given));
  }

  /** The names of the buttons. */
  tools = (draft) => this.declared.flatMap((tool) => tool.kind.buttons?.(this.#place(draft, tool)) ?? [tool.name]);
  help = (name) => this.#named(name).help;
  isUnused = (draft, name) => this.#ask("isUnused", draft, {}, name).some(Boolean);

  /** The tool for a click above the grid, or to its left. */
  toolBeside = (isAbove) => this.declared.find(({ axis }) => axis === (isAbove ? "width" : "height"))?.name;

  #named(name) {
    return this.declared.find((tool) => tool.name === name) ?? this.declared.find(({ kind }) => kind.buttons);
  }

  /** The one that takes keys while this one is chosen. */
  #typing(name) {
    return [this.#named(name), ...(this.isPainted ? [] : this.declared)].find(({ kind }) => kind.onKey);
  }

  shape(draft) {
    const rules = JSON.parse(draft.text);
    const told = this.declared.map((tool) => tool.kind.shape?.(rules[tool.key], tool));
    return Object.assign({ width: rules.width, height: rules.height }, ...told);
  }

  /** Whether the grid can show the record. A painted one must have just the usual keys, since no other would be drawn. */
  suits(draft) {
    const { family, ...rules } = JSON.parse(draft.text);
    const isUsual = ([key, value]) => rules[key]?.constructor === value.constructor;
    const hasUsualKeys = Object.entries(this.start).every(isUsual) && Object.keys(rules).every((key) => key in this.start);
    const hasShape = Object.values(this.shape(draft)).every((side) => Number.isInteger(side) && side > 0 && side <= LONGEST_SIDE);
    return family === draft.family && (hasUsualKeys || !this.isPainted) && hasShape && this.#ask("suits", draft).every(Boolean);
  }

  #place(draft, tool, more = {}) {
    const [rules, shape] = [JSON.parse(draft.text), this.shape(draft)];
    return { draft, rules, shape, tool, value: rules[tool.key] ?? [], marks: draft.marks, name: cellName(shape, more.cell ?? 0), ...more };
  }

  #changed(draft, tool, { value, others, marks = draft.marks }) {
    const rules = JSON.parse(draft.text);
    const changes = { ...others, ...(value !== undefined && { [tool.key]: value }) };
    const isSame = Object.entries(changes).every(([key, it]) => JSON.stringify(it) === JSON.stringify(rules[key] ?? []));
    return { ...draft, marks, text: isSame ? draft.text : JSON.stringify({ ...rules, ...changes }) };
  }

  /** `place` has the board, the cell and the stroke. */
  onCell(draft, button, place) {
    const tool = this.#named(button);
    return tool.kind.onCell ? this.#changed(draft, tool, tool.kind.onCell(this.#place(draft, tool, { ...place, button }))) : draft;
  }

  onEdge(draft, name, ...cells) {
    const tool = this.#named(this.edgeTools.includes(name) ? name : this.edgeTools[0]);
    const place = this.#place(draft, tool);
    return this.#changed(draft, tool, tool.kind.onEdge(place, cells.map((cell) => cellName(place.shape, cell))));
  }

  /** Null, or the key's change together with the new `draft`. */
  onKey(draft, name, place, key) {
    for (const tool of [this.#typing(name), ...this.declared.filter(({ kind }) => kind.listensAlways)]) {
      const change = tool?.kind.onKey(this.#place(draft, tool, place), key);
      if (change) return { ...change, draft: this.#changed(draft, tool, change) };
    }
    return null;
  }

  keypad(draft, name) {
    const tool = this.#typing(name);
    return tool?.kind.keypad ? [...tool.kind.keypad(this.#place(draft, tool)), "Delete"] : [];
  }

  fitted = (draft) => Object.assign({ ...draft }, ...this.#ask("fitted", draft));

  /** By key, for the controls above the grid. That of a list is its length. */
  settingsOf(draft) {
    const rules = JSON.parse(draft.text);
    return Object.fromEntries(this.settings.map(({ key, kind }) => [key, kind === "count" ? rules[key].length : rules[key]]));
  }

  withSetting(draft, key, setting) {
    const tool = this.declared.find((it) => it.key === key);
    return this.#changed(draft, { key }, { value: tool ? tool.kind.recount(this.#place(draft, tool), setting) : setting });
  }

  /** What has no tool, such as a jigsaw's regions, can't be fitted to another size, and goes unless it is `keptOnResize`. */
  resized(draft, width, height) {
    const old = JSON.parse(draft.text);
    const sizes = { before: this.shape(draft), shape: { width, height } };
    const rules = { family: draft.family, ...("width" in this.start && { width, height }) };
    for (const key of [...this.keptOnResize, ...this.settings.map((it) => it.key)].filter((it) => it in old)) rules[key] = old[key];
    for (const tool of this.declared.filter(({ kind, key }) => kind.refit && (key in old || key in this.start))) {
      rules[tool.key] = tool.kind.refit(this.#place(draft, tool, sizes));
    }
    const keepsMarks = this.declared.some(({ kind }) => kind.fitted);
    const [marks = keepsMarks ? draft.marks : ""] = this.#ask("refitMarks", draft, sizes);
    return this.fitted({ ...draft, text: JSON.stringify(rules), marks });
  }

  unfinished(draft) {
    const rules = JSON.parse(draft.text);
    const tooShort = this.declared.filter(({ key, least }) => (rules[key]?.length ?? 0) < least);
    return [...tooShort.map(({ lacking }) => lacking), ...this.#ask("unfinished", draft).flat()];
  }

  /** A scene for each board. `view` may hold a `solution`, the cells of the `focus` and the `reason`, and each board's `doubtful` ones. */
  sketches(draft, { solution, focus, reason, doubtful } = {}) {
    const { width, height } = this.shape(draft);
    return Array.from({ length: Math.max(1, ...this.#ask("sketches", draft)) }, (_, board) => {
      const squares = Array.from({ length: width * height }, (_, cell) => ({
        highlight: focus?.has(cell) ? "focus" : reason?.has(cell) ? "reason" : "",
        doubtful: doubtful?.[board]?.includes(cell),
      }));
      const scene = { width, squares, borders: [], lines: [], edgeMarks: [] };
      this.#ask("sketch", draft, { board, solution }, scene);
      return scene;
    });
  }
}

const withTools = Object.entries(FAMILIES).filter(([, { tools }]) => tools.length);
const EDITORS = new Map(withTools.map(([family, declaration]) => [family, new Editor(declaration)]));

/** Null if the draft is edited as text, as a record from a damaged link is too. */
export function editorOf(draft) {
  const editor = EDITORS.get(draft.family);
  try {
    return !draft.isTyped && editor.suits(draft) ? editor : null;
  } catch {
    return null;
  }
}

/** What is still to be put on the grid, in words. The server has the last word on what is a puzzle. */
export const unfinished = (draft) => editorOf(draft)?.unfinished(draft) ?? [];
