// Makes an editor of the tools that a family declares. The service's families/editing.py lists what they may say.
//
// Each tool has a *kind*, which works on the `value` under the tool's `key` in the record. A kind has any of:
//
//   shape(value, tool)       the grid's width, height or both, if the record doesn't state them
//   refit(place)             the value for the new `place.shape`; the old one is `place.before`
//   onCell(place), onEdge(place, names), onKey(place, key)
//                            a change: the new `value`, `others` of the record, or `marks`
//   keypad(place)            keys to offer as buttons, beside Delete
//   fitted(place)            the marks without those that have no place any more
//   sketch(place, scene)     draws the value, for a puzzle that is too unfinished for the service to draw

import * as cellTools from "./cell_tools.js";
import * as listTools from "./list_tools.js";
import * as markTools from "./mark_tools.js";
import { cellName } from "./draft.js";

const KINDS = { ...cellTools, ...listTools, ...markTools };

export class DeclaredEditor {
  keys = "Arrows move, Space uses the tool, typing writes, and Delete takes away.";

  constructor({ tools, start, keptOnResize }) {
    Object.assign(this, { start, keptOnResize, declared: tools.map((tool) => ({ ...tool, kind: KINDS[tool.kind] })) });
    this.edgeTools = this.declared.filter(({ kind }) => kind.onEdge).map(({ name }) => name);
    if (this.edgeTools.length) this.keys += " = and | change the edge to the right and below.";
  }

  tools = () => this.declared.map(({ name }) => name);
  help = (name) => this.#named(name).help;

  /** The tool for a click above the grid, or to its left. */
  toolBeside = (isAbove) => this.declared.find(({ axis }) => axis === (isAbove ? "width" : "height"))?.name;

  #named(name) {
    return this.declared.find((tool) => tool.name === name);
  }

  /** The one that takes keys while this one is chosen. */
  #typing(name) {
    return [this.#named(name), ...this.declared].find(({ kind }) => kind.onKey);
  }

  shape(draft) {
    const rules = JSON.parse(draft.text);
    const told = this.declared.map((tool) => tool.kind.shape?.(rules[tool.key], tool));
    return Object.assign({ width: rules.width, height: rules.height }, ...told);
  }

  #place(draft, tool, more = {}) {
    const [rules, shape] = [JSON.parse(draft.text), this.shape(draft)];
    return { rules, shape, tool, value: rules[tool.key] ?? [], marks: draft.marks, name: cellName(shape, more.cell ?? 0), ...more };
  }

  #changed(draft, tool, { value, others, marks = draft.marks }) {
    const rules = JSON.parse(draft.text);
    const isSame = !value || (!others && JSON.stringify(value) === JSON.stringify(rules[tool.key] ?? []));
    return { ...draft, marks, text: isSame ? draft.text : JSON.stringify({ ...rules, ...others, [tool.key]: value }) };
  }

  onCell(draft, name, place) {
    const tool = this.#named(name);
    return tool.kind.onCell ? this.#changed(draft, tool, tool.kind.onCell(this.#place(draft, tool, place))) : draft;
  }

  onEdge(draft, name, ...cells) {
    const tool = this.#named(this.edgeTools.includes(name) ? name : this.edgeTools[0]);
    const place = this.#place(draft, tool);
    return this.#changed(draft, tool, tool.kind.onEdge(place, cells.map((cell) => cellName(place.shape, cell))));
  }

  onKey(draft, name, place, key) {
    const tool = this.#typing(name);
    const change = tool?.kind.onKey(this.#place(draft, tool, place), key);
    return change ? { ...change, draft: this.#changed(draft, tool, change) } : null;
  }

  keypad(draft, name) {
    const tool = this.#typing(name);
    return tool?.kind.keypad ? [...tool.kind.keypad(this.#place(draft, tool)), "Delete"] : [];
  }

  fitted(draft) {
    const tool = this.declared.find(({ kind }) => kind.fitted);
    return tool ? { ...draft, marks: tool.kind.fitted(this.#place(draft, tool)) } : draft;
  }

  /** What has no tool, such as a jigsaw's regions, can't be fitted to another size, and goes unless it is `keptOnResize`. */
  resized(draft, width, height) {
    const old = JSON.parse(draft.text);
    const rules = { family: draft.family, ...("width" in this.start && { width, height }) };
    for (const key of this.keptOnResize.filter((it) => it in old)) rules[key] = old[key];
    for (const tool of this.declared.filter(({ kind, key }) => kind.refit && (key in old || key in this.start))) {
      rules[tool.key] = tool.kind.refit({ ...this.#place(draft, tool), before: this.shape(draft), shape: { width, height } });
    }
    const keepsMarks = this.declared.some(({ kind }) => kind.fitted);
    return { ...draft, text: JSON.stringify(rules), marks: keepsMarks ? draft.marks : "" };
  }

  unfinished(draft) {
    const rules = JSON.parse(draft.text);
    return this.declared.filter(({ key, least }) => (rules[key]?.length ?? 0) < least).map(({ lacking }) => lacking);
  }

  sketch(draft) {
    const { width, height } = this.shape(draft);
    const scene = { width, squares: Array.from({ length: width * height }, () => ({})), borders: [], lines: [], edgeMarks: [] };
    for (const tool of this.declared) tool.kind.sketch?.(this.#place(draft, tool), scene);
    return scene;
  }
}
