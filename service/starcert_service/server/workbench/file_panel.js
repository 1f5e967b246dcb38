// The files that are open. A book lists its broken rows first, keeps what is done to each, and can be downloaded mended.

import { button, byId, counted, download, element, holding, isCancellation, note, reporting } from "./page.js";
import { cancel, waitingFor } from "./service.js";
import { showCorrection } from "./correction.js";

const PAGE = 100; // rows in the list, at first

/** One book's part of the file panel. */
class Section {
  listed = PAGE;
  isGating = false;
  trouble = "";

  constructor(book, filePanel) {
    Object.assign(this, { book, filePanel, saved: book.edition });
    this.summary = element("p", "", { className: "summary" });
    this.progress = element("progress", "", { max: book.rows.length, ariaLabel: "Rows checked" });
    this.stop = button("Cancel", () => cancel(book.lane));
    this.resume = button("Check the rest", () => this.gate());
    this.list = element("ol", "", { className: "rows" });
    this.more = button("Show more", () => ((this.listed += 5 * PAGE), this.show()));
    this.close = button("Close", () => this.#close());
    const number = element("input", "", { type: "number", min: 1, max: book.rows.length, placeholder: "Row", ariaLabel: "Go to row" });
    number.onchange = reporting(() => number.reportValidity() && number.value && filePanel.open(book, book.rows[number.value - 1]));
    this.node = holding(
      "section",
      "book",
      element("h3", book.settings.name || "Pasted puzzles"),
      this.summary,
      holding("div", "bar", this.progress, this.stop, this.resume),
      holding("div", "scroller", this.list, this.more),
      holding("div", "bar", number, button("Report", () => this.#report()), button("Download mended", () => this.#download()), this.close),
    );
  }

  get hasUnsavedMends() {
    return this.book.edition !== this.saved;
  }

  async gate() {
    Object.assign(this, { isGating: true, trouble: "" }).show();
    try {
      await this.book.gateAll(() => this.show());
    } catch (error) {
      this.trouble = isCancellation(error) ? "" : `The check failed: ${error.message}.`;
    }
    Object.assign(this, { isGating: false }).show();
  }

  async regate() {
    this.trouble = "";
    await reporting(() => this.book.regate(), (message) => (this.trouble = `The check failed: ${message}.`))();
    this.show();
  }

  show() {
    const { rows, unchecked, brokenFirst } = this.book;
    const [broken, changed] = [rows.filter((row) => row.isBroken), rows.filter((row) => row.isChanged)];
    const facts = [`${broken.length} broken`, changed.length && `${changed.length} changed`, unchecked.length && `${unchecked.length} not checked`];
    this.summary.textContent = `${counted(rows.length, "row")}: ${facts.filter(Boolean).join(", ")}. ${this.trouble}`.trim();
    this.progress.value = rows.length - unchecked.length;
    this.progress.hidden = this.stop.hidden = !this.isGating;
    this.resume.hidden = this.isGating || !unchecked.length;
    this.more.hidden = rows.length <= this.listed;
    this.close.textContent = "Close";
    const shown = brokenFirst.slice(0, this.listed);
    while (this.list.children.length < shown.length) this.list.append(holding("li", "", element("button")));
    while (this.list.children.length > shown.length) this.list.lastChild.remove();
    shown.forEach((row, at) => this.#showRow(this.list.children[at].firstChild, row)); // in place, to keep the focus
  }

  #showRow(made, row) {
    made.replaceChildren(element("span", `${row.at + 1}. ${row.name}`), element("small", row.state));
    made.className = row.isBroken ? "broken" : row.isChanged ? "mended" : "";
    made.ariaCurrent = String(row.id === this.filePanel.workspace.draft.row);
    made.onclick = reporting(() => this.filePanel.open(this.book, row));
  }

  #close() {
    if (this.hasUnsavedMends && this.close.textContent === "Close") return void (this.close.textContent = "Close, and lose the mends");
    cancel(this.book.lane);
    this.filePanel.remove(this);
  }

  async #download() {
    const { edition } = this.book;
    const { name, data, leftOut } = await waitingFor("Writing the book…", () => this.book.mended());
    download(name, data, "application/octet-stream");
    this.saved = edition;
    const broken = this.book.rows.filter((row) => row.isBroken && !row.error).length;
    const omission = leftOut.length && `It leaves out ${counted(leftOut.length, "row")} that could not be read:`;
    note(`Downloaded ${name}`, broken && `It still has ${counted(broken, "broken row")}.`, omission, ...leftOut.slice(0, 20));
  }

  /** Of the book as it is now. */
  async #report() {
    const { book } = this;
    const { html } = await waitingFor("Writing the report…", () => book.gated("action", { html: true }));
    byId("report").srcdoc = html;
    byId("save-report").onclick = () => download("report.html", html, "text/html");
    byId("report-dialog").showModal();
  }
}

export class FilePanel {
  sections = [];

  constructor(workspace, questions) {
    Object.assign(this, { workspace, questions });
    addEventListener("beforeunload", (event) => this.sections.some((it) => it.hasUnsavedMends) && event.preventDefault());
  }

  /** Lists a book, and resolves when the gate has ended. */
  add(book) {
    const section = new Section(book, this);
    this.sections.push(section);
    byId("file-panel").append(section.node);
    return section.gate();
  }

  /** Lists a file that is no book, with a button that shows it again. */
  addLine(name, state, isBroken, show) {
    const made = button("", show, isBroken ? "broken" : "");
    made.append(element("span", name), element("small", state));
    const line = holding("section", "book line rows", made, button("Close", () => line.remove()));
    byId("file-panel").append(line);
  }

  remove(section) {
    this.sections = this.sections.filter((other) => other !== section);
    section.node.remove();
  }

  #rowOf(draft) {
    return draft.row && this.sections.flatMap(({ book }) => book.rows).find(({ id }) => id === draft.row);
  }

  async open(book, row) {
    if (row.error) return this.#offerCorrection(book, row);
    try {
      if (!row.findings) await waitingFor("Checking the row…", () => book.gate([row], "action"));
    } catch (error) {
      return isCancellation(error) ? this.questions.refresh() : this.refuse(row.name, "No verdict", error.message);
    }
    this.workspace.set(row.toDraft());
    this.questions.refresh();
  }

  #offerCorrection(book, row) {
    const section = this.sections.find((it) => it.book === book);
    if (!row.own || !section) return this.refuse(row.name, "Can't be read", row.error);
    this.questions.setAside(row.name, "error", "Can't be read", row.error, button("Back to the puzzle", () => this.questions.refresh()));
    showCorrection(row.own, async () => {
      await book.correct(row);
      await section.gate();
      if (book.rows.some((it) => it.isChanged)) section.regate();
      await this.open(book, book.rows[Math.min(row.at, book.rows.length - 1)]);
    });
  }

  /** Says in the verdict box that a file or a row has no puzzle to show. */
  refuse(name, headline, ...details) {
    const back = button("Back to the puzzle", () => this.questions.refresh());
    this.questions.setAside(name, "error", headline, ...details, "The puzzle on the page is the one from before", back);
  }

  /** After any change to the draft. */
  keep(draft) {
    const row = this.#rowOf(draft);
    if (row && (row.draft ?? draft).text !== draft.text) Object.assign(row, { verdict: "", faults: null });
    if (row) Object.assign(row, { draft, hasNewAnswer: Boolean(draft.hasNewAnswer) });
    for (const section of this.sections) section.show();
  }

  /** Gives any buttons that the verdict box should offer. */
  decided(draft, verdict) {
    const row = this.#rowOf(draft);
    if (!row) return [];
    row.verdict = verdict;
    this.keep(this.workspace.draft);
    const section = this.sections.find(({ book }) => book.rows.includes(row));
    if (verdict === "unique" && row.isChanged) section.regate();
    const hasWrongAnswer = verdict === "unique" && !row.isChanged && row.errors.some(({ code }) => code.includes("answer"));
    const correct = () => this.workspace.set({ ...this.workspace.draft, hasNewAnswer: true, remarks: undefined });
    return hasWrongAnswer ? [button("Store the right answer", correct)] : [];
  }
}
