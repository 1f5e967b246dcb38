// The controls above the puzzle: its family, its size and its other settings, and making a new one.

import { byId, element, note, reporting } from "./page.js";
import { post, waitingFor } from "./service.js";
import { blank, fromText, isPainted, isStars, remarked, toText, withBoardCount } from "./sheet.js";

const MOST_ATTEMPTS = 200;
const numbers = (first, last, step = 1) => Array.from({ length: (last - first) / step + 1 }, (_, at) => first + at * step);
const SIDES = { star_battle: numbers(1, 32), takuzu: numbers(2, 32, 2), zip: numbers(2, 32), sudoku: [4, 6, 8, 9, 10, 12, 16, 25] };

// What each family that isn't painted starts from.
const STARTS = {
  zip: { width: 5, height: 5, numbers: ["A1", "E5"], walls: [], voids: [] },
  sudoku: { givens: ".".repeat(81) },
  seating: { table: "row", guests: [["Ann", "Bo", "Cy"]], wishes: [["Ann", "at", "end"], ["Bo", "left of", "Ann"]] },
  packing: { page: ["....", "...."], pieces: [{ shape: ["xxx", "x.."] }, { shape: ["xxx"] }, { shape: ["x"] }] },
  arrows: { width: 3, height: 2, arrows: [{ cells: ["A1", "B1"], heading: "right" }, { cells: ["C1", "C2"], heading: "down" }] },
  model: { variables: { rain: "bool", wet: "bool" }, rules: [{ any: ["!rain", "wet"] }], clues: { "it rains": [{ any: ["rain"] }] } },
};

function startOf(family) {
  if (!STARTS[family]) return blank(family, family === "takuzu" ? 6 : 8);
  const lines = Object.entries({ family, ...STARTS[family] }).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`);
  return fromText(`{\n${lines.join(",\n")}\n}`);
}

function choose(id, value, choices) {
  const all = [...new Set([...choices, value])].sort((a, b) => a - b);
  if (byId(id).textContent !== all.join("")) byId(id).replaceChildren(...all.map((choice) => element("option", choice)));
  byId(id).value = value;
}

export class Setup {
  #resizing = {}; // the sheet that a run of changes of size came `from`, and the one that it came `to`

  constructor(desk, welcome) {
    Object.assign(this, { desk, welcome });
    const on = (id, type, edit) => byId(id).addEventListener(type, reporting(() => desk.set(edit(desk.sheet, byId(id).value))));
    on("family", "change", (sheet, family) => startOf(family));
    on("size", "change", (sheet, value) => this.#resized(Number(value), null));
    on("height", "change", (sheet, value) => this.#resized(null, Number(value)));
    on("stars", "input", (sheet, value) => (value && byId("stars").validity.valid ? { ...sheet, stars: Number(value) } : sheet));
    on("boards", "change", (sheet, value) => withBoardCount(sheet, Number(value)));
    on("distinct", "change", (sheet) => ({ ...sheet, distinct: !sheet.distinct }));
    on("source", "input", (sheet, text) => ({ ...sheet, text, marks: "", isTyped: true }));
    on("clear", "click", (sheet) => this.#cleared(sheet));
    byId("stars").addEventListener("blur", () => this.show());
    byId("generate").onclick = reporting(() => this.#generate());
  }

  show() {
    const { sheet, editor } = this.desk;
    for (const part of document.querySelectorAll("[data-family]")) part.hidden = !editor || !part.dataset.family.includes(sheet.family);
    byId("family").value = sheet.family;
    if (!editor) return;
    const { width, height } = editor.shape(sheet);
    choose("size", width, SIDES[sheet.family]);
    choose("height", height, SIDES[sheet.family]);
    byId("size-label").textContent = byId("height").parentElement.hidden ? "Size" : "Width";
    if (!isPainted(sheet)) return;
    choose("boards", sheet.boards.length || 1, numbers(1, 16));
    if (Number(byId("stars").value) !== sheet.stars) byId("stars").value = sheet.stars;
    byId("distinct").checked = sheet.distinct;
  }

  /** From the sheet before the run of changes, so that going back loses nothing. The welcome puzzle leaves no scraps. */
  #resized(newWidth, newHeight) {
    const { sheet, editor } = this.desk;
    const now = editor.shape(sheet);
    const width = newWidth ?? now.width;
    const height = newHeight ?? (now.width === now.height ? width : now.height);
    const from = this.#resizing.to === JSON.stringify(sheet) ? this.#resizing.from : sheet;
    const first = editor.shape(from);
    let resized = from;
    if (first.width !== width || first.height !== height) {
      resized = toText(from) === toText(this.welcome) ? blank(from.family, width) : editor.resized(from, width, height);
    }
    this.#resizing = { from, to: JSON.stringify(resized) };
    return resized;
  }

  #cleared(sheet) {
    const { editor } = this.desk;
    if (isPainted(sheet)) return { ...blank(sheet.family, sheet.width, sheet.height, sheet.boards.length), stars: sheet.stars, distinct: sheet.distinct };
    if (!editor) return startOf(sheet.family);
    const { width, height } = editor.shape(sheet);
    return editor.resized(startOf(sheet.family), width, height);
  }

  /** For a puzzle like the one on the page. */
  #request() {
    const { sheet, editor } = this.desk;
    const request = { family: sheet.family, tier: byId("tier").value, size: editor?.shape(sheet).width };
    if (isStars(sheet)) return { ...request, stars: sheet.stars, boards: sheet.boards.length };
    if (sheet.family === "takuzu") return { ...request, family: sheet.distinct ? "takuzu" : "tango", distinct_lines: sheet.distinct };
    if (sheet.family === "packing") return { ...request, unique: true };
    return sheet.family === "model" ? { ...request, text: sheet.text } : request;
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
    this.desk.set(remarked(fromText(made.text), { lines: [`It is new, and its tier is ${made.tier}.`] }));
  }
}
