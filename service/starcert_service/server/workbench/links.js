// A draft in the page's address.
//
// Chat and Markdown cut punctuation off a link's end, and take some as emphasis, so values have only letters, digits and
// percent escapes. The rules come first, then the name and the marks, and `end` last: that tells how much of a cut link
// can be trusted. Links without `v` are of the first version.

import { FIRST_FAMILY, remarked, startOf } from "./draft.js";
import { editorOf } from "./editor.js";
import { fromShortForm, toShortForm } from "./short_links.js";

function escaped(value) {
  const escape = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(String(value).toWellFormed()).replace(/[-_.!~*'()]/g, escape);
}

export function toAddress(draft) {
  const { marks, ...rules } = (editorOf(draft) && toShortForm(draft)) || { family: draft.family, text: draft.text, marks: draft.marks };
  const parts = Object.entries({ v: 2, ...rules, whole: 1, name: draft.name, marks, end: 1 });
  return `#${parts.filter(([, value]) => value !== "").map(([key, value]) => `${key}=${escaped(value)}`).join("&")}`;
}

/** What can be saved of the address, with remarks if that is not all. Null if there is no address. */
export function fromAddress(hash) {
  if (hash.length < 2) return null;
  const parts = new URLSearchParams(hash.slice(1));
  const losses = new Set();
  if (parts.has("v") && !parts.has("whole")) losses.add("rules");
  if (parts.has("v") && !parts.has("end")) losses.add("marks");
  const draft = parts.has("text")
    ? { family: parts.get("family"), text: parts.get("text"), marks: losses.size ? "" : (parts.get("marks") ?? "") }
    : fromShortForm(parts, (part) => losses.add(part));

  const damaged = { headline: "Damaged link", tone: "error", doubt: true };
  if (!draft) return remarked(startOf(FIRST_FAMILY), { ...damaged, lines: ["The link holds no puzzle. It may have been cut short."] });
  draft.name = parts.get("name") ?? "";
  if (losses.has("rules")) return remarked(draft, { ...damaged, lines: ["This is what could be saved of it. Some of the puzzle may be missing."] });
  // The first version had no end mark, so only what follows its rules shows that they are whole.
  if (!parts.has("v") && !parts.has("text") && !["givens", "marks", "name"].some((key) => parts.has(key))) {
    const lines = ["A link of this age doesn't say whether it is whole. Compare what is shown with your puzzle."];
    return remarked(draft, { headline: "Older link", tone: "unknown", doubt: true, lines });
  }
  const ofMarks = draft.marks ? "some marks may be missing" : "any marks are lost";
  return losses.size ? remarked(draft, { lines: [`The link was cut short. The puzzle is whole, but ${ofMarks}.`] }) : draft;
}
