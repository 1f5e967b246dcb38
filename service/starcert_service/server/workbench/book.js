// An opened file of puzzles: its rows, what the gate says of them, and their mends. file_panel.js shows it.

import { call, post } from "./service.js";
import { areSameRecord, fromText, remarked } from "./draft.js";
import { unfinished } from "./editor.js";
import { base64, bytesOf } from "./page.js";

const BATCH_SECONDS = 0.5;
const LARGEST_BATCH = 2000;
const WORDS = { unique: "unique", multiple: "ambiguous", none: "impossible", unknown: "undecided" };

const withoutFlag = (warning) => warning.replace(/; see --\w+$/, ""); // the page has its own controls

class Row {
  static count = 0;
  findings = null; // until it has been through the gate
  draft = null; // as the user left it
  verdict = ""; // of that draft, if it is known
  faults = null; // the gate's errors in the mended book, if they are known
  hasNewAnswer = false;

  /** `read` is what the service read: a name, and either an `error` or the rules' `text`, the `record` and `warnings`. */
  constructor(read, at) {
    Object.assign(this, read, { id: ++Row.count, at });
  }

  get errors() {
    return this.findings?.filter((finding) => finding.severity === "error") ?? [];
  }

  get wasBroken() {
    return Boolean(this.error) || this.errors.length > 0;
  }

  get isChanged() {
    return this.hasNewAnswer || (this.draft !== null && !areSameRecord(this.draft.text, this.text));
  }

  get isBroken() {
    return this.isChanged ? this.verdict !== "unique" || this.faults?.length !== 0 : this.wasBroken;
  }

  get state() {
    if (this.error) return "can't be read";
    if (this.isChanged && this.verdict === "unique" && this.faults) return this.faults.length ? `changed, ${this.faults.join(", ")}` : "mended";
    if (this.isChanged) return `changed${this.verdict && `, ${WORDS[this.verdict]}`}`;
    if (!this.findings) return "not checked";
    return this.findings.length ? [...new Set(this.findings.map((finding) => finding.code))].join(", ") : "unique";
  }

  /** With what the gate said, so that a row with one solution and a wrong stored answer doesn't look sound. */
  toDraft() {
    if (this.isChanged) return this.draft;
    const draft = this.draft ?? { ...fromText(this.text, this.name === "puzzle 1" ? "" : this.name), row: this.id, screenshot: this.screenshot };
    const beyondVerdict = this.findings.filter(({ code }) => !["ambiguous", "no-solution", "undecided"].includes(code));
    const lines = [...this.warnings.map(withoutFlag), ...beyondVerdict.map((finding) => finding.message)];
    const failsAnyway = this.wasBroken && this.firstVerdict === "unique";
    return remarked(draft, { lines, ...(failsAnyway && { headline: "Fails the gate", tone: "error" }) });
  }
}

export class Book {
  static count = 0;
  corrections = 0;
  #firstWithKey = new Map();

  constructor(file, settings, rows) {
    Object.assign(this, { file, settings, id: ++Book.count });
    this.rows = rows.map((row, at) => new Row(row, at));
    for (const { screenshot } of this.rows.filter((row) => row.screenshot)) screenshot.address = URL.createObjectURL(file);
    this.lane = `book ${this.id}`;
  }

  get unchecked() {
    return this.rows.filter((row) => !row.error && !row.findings);
  }

  /** Rows stay in their places as they are mended. */
  get brokenFirst() {
    return [...this.rows.filter((row) => row.wasBroken), ...this.rows.filter((row) => !row.wasBroken)];
  }

  async gate(rows, lane = this.lane) {
    const answer = await post(lane, "gate", JSON.stringify({ records: rows.map((row) => row.record) }));
    answer.rows.forEach(({ verdict, findings, key }, at) => {
      const row = rows[at];
      if (!this.#firstWithKey.has(key)) this.#firstWithKey.set(key, row);
      const twin = this.#firstWithKey.get(key);
      if (twin !== row) findings.push({ code: "duplicate", severity: "error", message: `it is the same puzzle as row ${twin.at + 1}` });
      Object.assign(row, { findings, firstVerdict: verdict });
    });
  }

  /** In batches that grow while they are quick, so that there is progress to show. */
  async gateAll(progressed) {
    const waiting = this.unchecked;
    let size = 4;
    while (waiting.length) {
      const start = performance.now();
      await this.gate(waiting.splice(0, size));
      const isQuick = performance.now() - start < 1000 * BATCH_SECONDS;
      size = isQuick ? Math.min(LARGEST_BATCH, 2 * size) : Math.ceil(size / 2);
      progressed();
    }
  }

  /** Writes a row's own text into the file. Rows that read as before keep what was done to them. */
  async correct(row) {
    const reply = await post("action", "correct", JSON.stringify({ book: await base64(this.file), ...row.own }), this.settings);
    const gained = reply.rows.length - this.rows.length;
    const rows = reply.rows.map((read, at) => {
      const old = this.rows[at < row.at ? at : at - gained];
      return old?.record && old.record === read.record ? Object.assign(old, { at }) : new Row(read, at);
    });
    if (this.rows.some((old) => old.isChanged && !rows.includes(old))) throw new Error("that would change another row, which has a mend");
    if (!rows.length) throw new Error("that would leave no row");
    for (const [key, first] of this.#firstWithKey) if (!rows.includes(first)) this.#firstWithKey.delete(key);
    Object.assign(this, { rows, file: new File([bytesOf(reply.data)], this.settings.name ?? ""), corrections: this.corrections + 1 });
  }

  /** Differs whenever the download would. */
  get edition() {
    return JSON.stringify([this.corrections, this.mends]);
  }

  /** Each changed row's rules, by its place. */
  get mends() {
    return Object.fromEntries(this.rows.filter((row) => row.isChanged).map((row) => [row.at, row.draft.text]));
  }

  /** What the gate says of the whole book as it is now, just as `starcert book` would of the download. */
  async gated(lane, options = {}) {
    const { name, data } = this.rows.some((row) => row.isChanged) ? await this.mended(lane) : { ...this.settings, data: this.file };
    const { stars, family, map = "", ignore = "" } = this.settings;
    const words = (text) => text.split(/[ ,]+/).filter(Boolean);
    const reading = { ...(stars && { stars }), ...(family && { family }), map: words(map), ignoreKeys: words(ignore) };
    return call(lane, "CheckBook", { files: [{ name, data: await base64(new Blob([data])) }], options: { reading, ...options } });
  }

  /** A row is mended only if the gate says so. One change can make another row a duplicate, so all are gated. */
  async regate() {
    const { edition } = this;
    const { rows } = await this.gated(`${this.lane} again`);
    if (edition !== this.edition) return;
    const errorsAt = new Map(rows.map(({ row, findings }) => [row - 1, findings.filter(({ severity }) => severity === "error")]));
    for (const row of this.rows) row.faults = (errorsAt.get(row.at) ?? []).map(({ code }) => code);
  }

  /** The whole book with its mends: its `name`, its `data`, and why any rows were `leftOut`. */
  async mended(lane = "action") {
    const open = this.rows.find((row) => row.draft && unfinished(row.draft).length);
    if (open) throw new Error(`row ${open.at + 1} is unfinished`);
    const body = JSON.stringify({ book: await base64(this.file), mends: this.mends });
    const reply = await post(lane, "mend", body, this.settings);
    return { ...reply, data: bytesOf(reply.data) };
  }
}
