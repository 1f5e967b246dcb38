// The controls above the puzzle: its family, its size and its other settings, and making a new one.

import { GENRES } from "./genres.js";
import { blankGenre } from "./words.js";
import { byId, element, note, reporting } from "./page.js";
import { post, waitingFor } from "./service.js";
import { blank, fromText, isPainted, isStars, remarked, toText, withBoardCount } from "./draft.js";

const MOST_ATTEMPTS = 200;
const numbers = (first, last, step = 1) => Array.from({ length: (last - first) / step + 1 }, (_, at) => first + at * step);
const SIDES = { genre: numbers(2, 40), star_battle: numbers(1, 32), takuzu: numbers(2, 32, 2), zip: numbers(2, 32), sudoku: [4, 6, 8, 9, 10, 12, 16, 25] };

// What each family that isn't painted starts from.
const STARTS = {
  zip: { width: 5, height: 5, numbers: ["A1", "E5"], walls: [], voids: [] },
  sudoku: { givens: ".".repeat(81) },
  seating: { table: "row", guests: [["Ann", "Bo", "Cy"]], wishes: [["Ann", "at", "end"], ["Bo", "left of", "Ann"]] },
  packing: { page: ["....", "...."], pieces: [{ shape: ["xxx", "x.."] }, { shape: ["xxx"] }, { shape: ["x"] }] },
  arrows: { width: 3, height: 2, arrows: [{ cells: ["A1", "B1"], heading: "right" }, { cells: ["C1", "C2"], heading: "down" }] },
  model: { variables: { rain: "bool", wet: "bool" }, rules: [{ any: ["!rain", "wet"] }], clues: { "it rains": [{ any: ["rain"] }] } },
};

/** What stays when the board is cleared or made anew: its place in a book, and the picture that is being copied. */
const surroundings = ({ row, name, screenshot }) => ({ row, screenshot, ...(row && { name }) });

function startOf(family) {
  if (GENRES[family]) return fromText(blankGenre(family, 6, 6));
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
  #resizing = {}; // the draft that a run of changes of size came `from`, and the one that it came `to`
  #latest = new Map(); // each family's last draft, to come back to
  #spareBoards = {}; // the `boards` that a lower count took away, and the rules that were `left`

  constructor(workspace, welcome) {
    Object.assign(this, { workspace, welcome });
    const on = (id, type, edit) => byId(id).addEventListener(type, reporting(() => workspace.set(edit(workspace.draft, byId(id).value))));
    on("family", "change", (draft, family) => ({ ...(this.#latest.get(family) ?? startOf(family)), screenshot: draft.screenshot }));
    on("size", "change", (draft, value) => this.#resized(Number(value), null));
    on("height", "change", (draft, value) => this.#resized(null, Number(value)));
    on("stars", "input", (draft, value) => (value && byId("stars").validity.valid ? { ...draft, stars: Number(value) } : draft));
    on("boards", "change", (draft, value) => this.#withBoards(draft, Number(value)));
    on("distinct", "change", (draft) => ({ ...draft, distinct: !draft.distinct }));
    on("clear", "click", (draft) => ({ ...this.#cleared(draft), ...surroundings(draft) }));
    let isTyping = false; // all that is typed before the focus leaves is one step of undo
    byId("source").addEventListener("blur", () => (isTyping = false));
    byId("source").addEventListener("input", ({ target }) => {
      workspace.set({ ...workspace.draft, text: target.value, isTyped: true }, isTyping);
      isTyping = true;
    });
    for (const id of ["family", "paste-family"]) byId(id).append(...Object.entries(GENRES).map(([value, { title }]) => element("option", title, { value })));
    byId("stars").addEventListener("blur", () => this.show());
    byId("generate").onclick = reporting(() => this.#generate());
  }

  show() {
    const { draft, editor } = this.workspace;
    const kind = GENRES[draft.family] ? "genre" : draft.family;
    for (const part of document.querySelectorAll("[data-family]")) part.hidden = !editor || !part.dataset.family.includes(kind);
    byId("generate").hidden = byId("tier").parentElement.hidden = kind === "genre";
    this.#latest.set(draft.family, draft);
    byId("family").value = draft.family;
    if (!editor) return;
    const { width, height } = editor.shape(draft);
    choose("size", width, SIDES[kind]);
    choose("height", height, SIDES[kind]);
    byId("size-label").textContent = byId("height").parentElement.hidden ? "Size" : "Width";
    if (!isPainted(draft)) return;
    choose("boards", draft.boards.length || 1, numbers(1, 16));
    if (Number(byId("stars").value) !== draft.stars) byId("stars").value = draft.stars;
    byId("distinct").checked = draft.distinct;
  }

  #withBoards(draft, count) {
    const boards = this.#spareBoards.left === toText(draft) ? this.#spareBoards.boards : draft.boards;
    const changed = withBoardCount({ ...draft, boards }, count);
    this.#spareBoards = { boards, left: toText(changed) };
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
      resized = toText(from) === toText(this.welcome) ? blank(from.family, width) : editor.resized(from, width, height);
    }
    this.#resizing = { from, to: JSON.stringify(resized) };
    return resized;
  }

  #cleared(draft) {
    const { editor } = this.workspace;
    if (isPainted(draft)) return { ...blank(draft.family, draft.width, draft.height, draft.boards.length), stars: draft.stars, distinct: draft.distinct };
    if (!editor) return startOf(draft.family);
    const { width, height } = editor.shape(draft);
    return editor.resized(startOf(draft.family), width, height);
  }

  /** For a puzzle like the one on the page. */
  #request() {
    const { draft, editor } = this.workspace;
    if (editor && editor.shape(draft).width !== editor.shape(draft).height) throw new Error("only square puzzles are generated, so set the height to the width");
    const rules = editor && !isPainted(draft) ? JSON.parse(draft.text) : {};
    if (draft.family === "sudoku" && Object.entries(rules).some(([key, value]) => !["family", "givens", "box"].includes(key) && (value === true || value.length))) {
      throw new Error("only plain Sudokus are generated, and this one has further rules; choose another size to start afresh");
    }
    const request = { family: draft.family, tier: byId("tier").value, size: editor?.shape(draft).width };
    if (isStars(draft)) return { ...request, stars: draft.stars, boards: draft.boards.length };
    if (draft.family === "takuzu") return { ...request, family: draft.distinct ? "takuzu" : "tango", distinct_lines: draft.distinct };
    if (draft.family === "packing") return { ...request, unique: true };
    return draft.family === "model" ? { ...request, text: draft.text } : request;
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
    this.workspace.set(remarked({ ...fromText(made.text), ...surroundings(this.workspace.draft), screenshot: undefined }, { lines: [`It is new, and its tier is ${made.tier}.`] }));
  }
}
