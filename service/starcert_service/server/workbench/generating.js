// The Generate button, which makes a puzzle like the one on the page. It is on only for settings that it can heed.

import { fromText, remarked, surroundings } from "./draft.js";
import { FAMILIES } from "./families.js";
import { byId, choose, note, reporting } from "./page.js";
import { post, waitingFor } from "./service.js";

const MOST_ATTEMPTS = 200;

export class Generating {
  #family = "";

  constructor(workspace) {
    this.workspace = workspace;
    byId("generate").onclick = reporting(() => this.#generate());
  }

  show() {
    const { draft } = this.workspace;
    const generator = FAMILIES[draft.family]?.generator;
    const obstacle = generator ? this.#obstacle(generator) : "";
    byId("generate").hidden = byId("tier").parentElement.hidden = !generator;
    byId("generate").disabled = byId("tier").disabled = Boolean(obstacle);
    byId("obstacle").textContent = obstacle;
    byId("count").parentElement.hidden = !generator?.counts;
    if (generator?.counts && this.#family !== draft.family) choose("count", generator.usualSize, generator.sizes);
    byId("count-label").textContent = generator?.counts;
    this.#family = draft.family;
    const lacking = this.#bySwitches().map((it) => it.lacksTier);
    for (const option of byId("tier").options) option.disabled = lacking.includes(option.value);
    if (lacking.includes(byId("tier").value)) byId("tier").value = "";
  }

  /** What the family's switches declare of their present states. */
  #bySwitches() {
    const { draft, editor } = this.workspace;
    const switches = editor?.settings.filter(({ kind }) => kind === "switch") ?? [];
    return switches.map((it) => it[editor.settingsOf(draft)[it.key] ? "on" : "off"]);
  }

  #obstacle({ sizes, counts, heeds }) {
    const { draft, editor } = this.workspace;
    if (counts || !sizes.length) return "";
    if (!editor) return "Generate takes its size from the grid, so it is off while the puzzle is shown as text.";
    const { width, height } = editor.shape(draft);
    if (width !== height || !sizes.includes(width)) return `Generate makes squares with a side of ${sizes[0]} to ${sizes.at(-1)}.`;
    const rules = Object.entries(JSON.parse(draft.text));
    const [further] = rules.find(([key, value]) => !heeds.includes(key) && (value === true || value.length)) ?? [];
    return further ? `Generate makes no puzzles with ${further}; Clear takes those away.` : "";
  }

  #request() {
    const { draft, editor } = this.workspace;
    const { sizes, counts, options } = FAMILIES[draft.family].generator;
    const request = { ...options, family: draft.family, tier: byId("tier").value };
    if (!sizes.length) return { ...request, text: draft.text };
    request.size = counts ? Number(byId("count").value) : editor.shape(draft).width;
    return Object.assign(request, editor?.settingsOf(draft), ...this.#bySwitches().map((it) => it.toGenerate));
  }

  async #generate() {
    const request = this.#request();
    const made = await waitingFor("Generating…", async (progress) => {
      for (let attempt = 1; ; attempt++) {
        const [seed] = crypto.getRandomValues(new Uint32Array(1));
        const made = await post("action", "make", JSON.stringify({ ...request, seed }));
        if (made.text || attempt === MOST_ATTEMPTS) return made;
        Object.assign(progress, { max: MOST_ATTEMPTS, value: attempt });
      }
    });
    if (!made.text) return note("No puzzle was found", `${MOST_ATTEMPTS} attempts failed. Of the last: ${made.failure}`);
    if (made.isUnchanged) return note("Nothing new", "Every one of its clues is needed, so there are none to choose from.");
    const draft = { ...fromText(made.text), ...surroundings(this.workspace.draft), screenshot: undefined };
    this.workspace.set(remarked(draft, { lines: [`It is new, and its tier is ${made.tier}.`] }));
  }
}
