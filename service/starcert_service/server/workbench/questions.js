// What the page asks the server about the draft, and how it shows the answers.

import { button, byId, download, element, holding, note, reporting, sentence } from "./page.js";
import { ask, cancel, waitingFor } from "./service.js";
import { cellNamed, fromText, remarksOn } from "./draft.js";
import { hideCorrection } from "./correction.js";
import { unfinished } from "./editor.js";
import { tell } from "./verdict_box.js";

const HEADLINES = {
  unique: ["Unique", "It has exactly one solution."],
  multiple: ["Ambiguous", "It has more than one solution. Solve shows two of them."],
  none: ["Impossible", "It has no solution."],
  unknown: ["Undecided", "The budget ran out first. It may have any number of solutions."],
};
const ENDINGS = {
  solved: ["Solved", "The marks are the whole solution."],
  stuck: ["No next step", "No technique finds one from here."],
  work: ["No next step", "The work ran out before one was found."],
  contradiction: ["No next step", "The puzzle has no solution."],
};
const ACTIONS = ["solve", "flip", "step", "audit", "certify"];

export class Questions {
  result = null;
  asked = ""; // what the verdict box is about
  shown = 0; // which of two solutions

  /** `decided` hears of each draft's verdict. */
  constructor(workspace, decided) {
    Object.assign(this, { workspace, decided });
    for (const action of ACTIONS) byId(action).onclick = reporting(() => this[action]());
  }

  /** Only painted drafts are drawn from cells. The others come with scenes. */
  #cells(names) {
    const { draft, editor } = this.workspace;
    const shape = editor?.isPainted && editor.shape(draft);
    return new Set(shape ? names.map((name) => cellNamed(shape, name)) : []);
  }

  #enable(verdict) {
    const solvable = verdict === "unique" || verdict === "multiple";
    const broken = verdict === "none" || verdict === "multiple";
    const enabled = { solve: solvable, step: solvable, flip: verdict === "multiple", audit: solvable || broken, certify: solvable || broken };
    for (const action of ACTIONS) byId(action).disabled = !enabled[action];
    byId("audit").classList.toggle("primary", broken);
    byId("step").classList.toggle("primary", verdict === "unique");
  }

  /** Gives the verdict box to something other than the draft, such as a file that was refused. */
  setAside(name, tone, headline, ...details) {
    cancel("verdict");
    cancel("action");
    note();
    hideCorrection();
    this.asked = "";
    this.#enable("");
    tell(name, tone, headline, ...details);
  }

  /** After any change. Marks alone don't affect the verdict. */
  refresh() {
    const { draft } = this.workspace;
    const about = JSON.stringify([draft.text, draft.name, draft.row, remarksOn(draft)]);
    cancel("action");
    note();
    if (about === this.asked) return;
    const { doubt, tone, headline, lines } = remarksOn(draft);
    const faults = unfinished(draft);
    if (doubt) {
      const anyway = button("Check it as it is", () => this.workspace.set({ ...this.workspace.draft, remarks: undefined }));
      this.setAside(draft.name, tone, headline, ...lines, anyway);
    } else if (faults.length) {
      this.setAside(draft.name, "unfinished", this.workspace.editor.isPainted ? "Keep painting" : "Keep going", ...faults);
    } else {
      this.#check();
    }
    this.asked = about;
  }

  #check() {
    const { draft } = this.workspace;
    const again = button("Try again", () => {
      this.asked = "";
      this.workspace.display.retry();
      this.refresh();
    });
    const failed = (message) => this.setAside(draft.name, "error", "No verdict", message, again);
    this.setAside(draft.name, "checking", "Checking…", button("Stop", () => failed("It was stopped"), "late"));
    reporting(async () => this.#conclude(draft, await ask("verdict", "verdict", draft.text)), failed)();
  }

  #conclude(draft, result) {
    const remarks = remarksOn(draft);
    const [headline, meaning] = HEADLINES[result.verdict];
    const details = new Set([meaning, ...remarks.lines, ...result.warnings].map(sentence));
    tell(draft.name, remarks.tone ?? result.verdict, remarks.headline ?? headline, ...details, ...this.decided(draft, result.verdict));
    this.result = result;
    this.shown = 0;
    this.#enable(result.verdict);
    if (!Object.keys(this.workspace.view).length) this.workspace.show({ focus: this.#cells(result.differing) });
  }

  #showSolution() {
    const { solutions, differing } = this.result;
    const title = solutions.length > 1 ? `Solution ${this.shown + 1}` : "The solution";
    const { text, scenes } = solutions[this.shown];
    this.workspace.show({ solution: text, scenes, focus: this.#cells(differing), title, isSolved: true });
  }

  solve() {
    if (this.workspace.view.isSolved) this.workspace.show({ focus: this.#cells(this.result.differing) });
    else this.#showSolution();
  }

  flip() {
    this.shown = 1 - this.shown;
    this.#showSolution();
  }

  #ask(heading, question, marks) {
    return waitingFor(heading, () => ask("action", question, this.workspace.draft.text, marks));
  }

  async step() {
    const { draft } = this.workspace;
    const { status, step, marks, scenes } = await this.#ask("Looking for a step…", "hint", draft.marks);
    if (!step) {
      this.workspace.show({});
      return note(...ENDINGS[status]);
    }
    if (status === "mistake") {
      this.workspace.show({ focus: this.#cells(step.cells), scenes });
      return note("A mark is wrong", step.reason);
    }
    this.workspace.set({ ...draft, marks });
    this.workspace.show({ focus: this.#cells([...step.stars, ...step.dots]), reason: this.#cells(step.cells), scenes });
    const heading = `${step.technique[0].toUpperCase()}${step.technique.slice(1)} · ${step.tier}`;
    note(heading, step.reason, step.leans_on_uniqueness && "This step leans on the puzzle being unique.");
    byId("grids").querySelector(".ring")?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  async audit() {
    const { sentences, scenes, conflict, sometimes, repairs } = await this.#ask("Looking for the cause…", "audit");
    const isSound = this.result.verdict === "unique";
    const cells = conflict ? { reason: this.#cells(conflict), title: "The conflict" } : { focus: this.#cells(sometimes) };
    const view = isSound ? {} : { ...cells, scenes: scenes.length ? scenes : undefined };
    this.workspace.show(view);
    const heading = isSound ? "Nothing to repair" : conflict ? "The conflict" : "Where the solutions differ";
    note(heading, sentences[0], ...repairs.map((repair) => this.#offer(repair, view)), ...sentences.slice(1));
  }

  #offer(repair, otherwise) {
    const { workspace } = this;
    const { name, marks, row, family, screenshot } = workspace.draft;
    const mended = { ...fromText(repair.text, name), row, screenshot };
    if (mended.family === family) mended.marks = marks; // a typed record may be of any family
    const { solution, scenes, cells } = repair;
    const preview = { preview: mended, solution, scenes, focus: this.#cells(cells.filter(Boolean)), title: "Preview" };
    const apply = () => {
      workspace.set(mended);
      byId("undo").focus({ preventScroll: true }); // its own button has gone
    };
    const toggle = button("Preview", () => workspace.show(workspace.view === preview ? otherwise : preview));
    return holding("div", "repair", element("p", sentence(repair.sentence)), toggle, button("Apply", apply, "primary"));
  }

  async certify() {
    const { preview } = this.workspace.view;
    const offers = preview ? ["It is about the repaired puzzle of the preview.", ...byId("notes").querySelectorAll(".repair")] : [];
    const text = (preview ?? this.workspace.draft).text;
    const { certificate, warnings } = await waitingFor("Proving…", () => ask("action", "certificate", text));
    if (!certificate) return note("No certificate", ...warnings, ...offers.slice(1));
    download("certificate.json", certificate, "application/json");
    note("Certificate downloaded", "Anyone can check it with “starcert verify certificate.json”, or by dropping it on this page.", ...offers);
  }
}
