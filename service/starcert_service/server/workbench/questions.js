// What the page asks the server about the sheet, and how it shows the answers.

import { byId, download, element, note, reporting, sentence } from "./page.js";
import { call, cancel } from "./service.js";
import { cellNamed, fromWire, put, symbols, toWire, unfinished } from "./sheet.js";

const HEADLINES = {
  unique: ["Unique", "It has exactly one solution."],
  multiple: ["Ambiguous", "It has more than one solution. The ringed cells differ between two of them."],
  none: ["Impossible", "It has no solution."],
  unknown: ["Undecided", "The budget ran out first. It may have any number of solutions."],
};
const ENDINGS = {
  solved: ["Solved", "Every cell is marked, and every mark is right."],
  stuck: ["No next step", "No technique finds one from here."],
  work: ["No next step", "The work ran out before one was found."],
  contradiction: ["No next step", "The puzzle has no solution."],
};

export class Questions {
  result = null;
  asked = "";
  shown = 0; // which of two solutions

  constructor(desk) {
    this.desk = desk;
    for (const action of ["solve", "flip", "step", "audit", "certify"]) byId(action).onclick = reporting(() => this[action]());
  }

  #cells(names) {
    return new Set(names.map((name) => cellNamed(this.desk.sheet, name)));
  }

  #status(kind, headline, ...details) {
    Object.assign(byId("status"), { ariaBusy: "false" }).dataset.verdict = kind;
    byId("verdict").textContent = headline;
    byId("details").replaceChildren(...details.map((text) => element("p", sentence(text))));
  }

  #enable(verdict) {
    const solvable = verdict === "unique" || verdict === "multiple";
    const broken = verdict === "none" || verdict === "multiple";
    const enabled = { solve: solvable, step: solvable, flip: verdict === "multiple", audit: broken, certify: solvable || broken };
    for (const [id, on] of Object.entries(enabled)) byId(id).disabled = !on;
    byId("audit").classList.toggle("primary", broken);
    byId("step").classList.toggle("primary", verdict === "unique");
  }

  /** After any change. Marks alone don't affect the verdict. */
  refresh() {
    const { sheet } = this.desk;
    const puzzle = toWire(sheet);
    cancel("action");
    note();
    if (JSON.stringify(puzzle) === this.asked) return;
    this.asked = JSON.stringify(puzzle);
    cancel("verdict");
    this.result = null;
    this.#enable("");
    const faults = unfinished(sheet);
    if (faults.length) return this.#status("unfinished", "Keep painting", ...faults);
    Object.assign(byId("status"), { ariaBusy: "true" }).dataset.verdict = "checking";
    byId("verdict").textContent = "Checking…";
    const failed = (message) => {
      this.asked = "";
      this.#status("error", "No verdict", message);
    };
    reporting(async () => {
      const result = (this.result = await call("verdict", "Check", { puzzle }));
      this.#status(result.verdict, ...HEADLINES[result.verdict], ...result.warnings);
      this.#enable(result.verdict);
      this.shown = 0;
      if (result.verdict === "multiple" && !Object.keys(this.desk.view).length) this.desk.show({ focus: this.#differing() });
    }, failed)();
  }

  #differing() {
    const [first, second = first] = this.result.solutions;
    return new Set([...first].flatMap((symbol, cell) => (symbol === second[cell] ? [] : [cell])));
  }

  solve() {
    const title = this.result.solutions.length > 1 ? `Solution ${this.shown + 1}` : "The solution";
    this.desk.show({ solution: this.result.solutions[this.shown], focus: this.#differing(), title });
  }

  flip() {
    this.shown = 1 - this.shown;
    this.solve();
  }

  async step() {
    const { sheet } = this.desk;
    const { status, step } = await call("action", "Hint", { puzzles: [toWire(sheet)], options: { marks: sheet.marks } });
    if (!step) {
      this.desk.show({});
      return note(...ENDINGS[status]);
    }
    if (status === "mistake") {
      this.desk.show({ focus: this.#cells(step.cells) });
      return note("A mark is wrong", step.reason);
    }
    let { marks } = sheet;
    [step.dots, step.stars].forEach((names, on) => this.#cells(names).forEach((cell) => (marks = put(marks, cell, symbols(sheet)[on]))));
    this.desk.set({ ...sheet, marks });
    this.desk.show({ focus: this.#cells([...step.stars, ...step.dots]), reason: this.#cells(step.cells) });
    const heading = `${step.technique[0].toUpperCase()}${step.technique.slice(1)} · ${step.tier}`;
    note(heading, step.reason, step.leansOnUniqueness && "This step leans on the puzzle being unique.");
  }

  async audit() {
    note("Looking for the cause…");
    const { sheet } = this.desk;
    const audit = await call("action", "Audit", { puzzles: [toWire(sheet)], options: { maxRepairs: 6 } });
    const view = audit.conflict ? { reason: this.#cells(audit.conflict.cells), title: "The conflict" } : { focus: this.#cells(audit.sometimes) };
    this.desk.show(view);
    note(
      audit.conflict ? "The conflict" : `${audit.complete ? "" : "At least "}${Number(audit.count).toLocaleString("en")} solutions`,
      audit.conflict?.sentence ?? "The ringed cells vary among them.",
      audit.symmetry && `The puzzle's ${audit.symmetry} maps one solution onto another.`,
      ...audit.uniqueWith.map((setting) => `It would be unique ${setting}.`),
      ...audit.repairs.map((repair) => this.#offer(repair, view)),
      !audit.repairs.length && `No repair was found. Searched: ${audit.searched.join("; ")}.`,
      audit.undecided.length > 0 && `The budget ran out on ${audit.undecided.join(", ")}.`,
    );
  }

  #offer(repair, otherwise) {
    const { desk } = this;
    const mended = fromWire(repair.puzzle, desk.sheet.name);
    const preview = { preview: mended, solution: repair.solution, focus: this.#cells(repair.edits.map((edit) => edit.cell)), title: "Preview" };
    const offer = element("div", "", { className: "repair" });
    offer.append(
      element("p", sentence(repair.edits.map((edit) => edit.sentence).join(", and "))),
      element("button", "Preview", { onclick: () => desk.show(desk.view === preview ? otherwise : preview) }),
      element("button", "Apply", { className: "primary", onclick: () => desk.set(mended) }),
    );
    return offer;
  }

  async certify() {
    note("Proving…");
    const result = await call("action", "Certify", { puzzles: [toWire(this.desk.sheet)] });
    if (!result.certificate) return note("No certificate", ...result.warnings);
    download("certificate.json", atob(result.certificate), "application/json");
    note("Certificate downloaded", "Anyone can check it with “starcert verify certificate.json”, or by dropping it on this page.");
  }
}
