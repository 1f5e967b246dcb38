// A draft in the page's address.
//
// Chat and Markdown cut punctuation off a link's end, and take some as emphasis, so values have only letters, digits and
// percent escapes. The rules come first, then the name and the marks, and `end` last: that tells how much of a cut link
// can be trusted. Links without `v` are of the first version, which had "-" for an open cell and "_" between boards.

import { OPEN, blank, hasMarks, isPainted, isStars, paletteFor, remarked, signEnds, symbols } from "./draft.js";

const SIGN = /^A?[A-Z][1-9]\d?[=x]A?[A-Z][1-9]\d?$/;
const MOST_BOARDS = 16;
const LONGEST_SIDE = 32;

function escaped(value) {
  const escape = (character) => `%${character.charCodeAt(0).toString(16).toUpperCase()}`;
  return encodeURIComponent(String(value).toWellFormed()).replace(/[-_.!~*'()]/g, escape);
}

export function toAddress(draft) {
  const cells = (text) => (/[^?]/.test(text) ? text.replaceAll(OPEN, "o").replaceAll(".", "d") : "");
  let rules = { family: draft.family, text: draft.text };
  if (isPainted(draft)) {
    const own = isStars(draft)
      ? { stars: draft.stars, size: draft.width, boards: draft.boards.join("_").replaceAll(OPEN, "-") }
      : { takuzu: `${draft.width}x${draft.height}`, distinct: draft.distinct ? 1 : "", signs: draft.signs.join("_") };
    rules = { ...own, givens: cells(draft.givens) };
  }
  const marks = isPainted(draft) ? cells(draft.marks) : draft.marks;
  const parts = Object.entries({ v: 2, ...rules, whole: 1, name: draft.name, marks, end: 1 });
  return `#${parts.filter(([, value]) => value !== "").map(([key, value]) => `${key}=${escaped(value)}`).join("&")}`;
}

/** The draft, as far as it can be read. Calls `lost` with "rules" or "marks" for what can't. */
function paintedIn(parts, lost) {
  const boards = (parts.get("boards") ?? "").split("_");
  const size = Number(parts.get("size") ?? Math.ceil(Math.sqrt(boards[0].length)));
  const [width, height] = parts.has("takuzu") ? parts.get("takuzu").split("x").map(Number) : [size, size];
  const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  if (!isSide(width) || !isSide(height) || boards.length > MOST_BOARDS) return null;
  const draft = blank(parts.has("takuzu") ? "takuzu" : "star_battle", width, height);

  const mended = (text, stray, part) => {
    const cells = text.replace(stray, OPEN).padEnd(width * height, OPEN).slice(0, width * height);
    if (cells !== text) lost(part);
    return cells;
  };
  const layer = (key, part) => {
    const text = parts.get(key)?.replace(/[-o]/g, OPEN).replaceAll("d", ".") ?? draft.givens;
    return mended(text, new RegExp(`[^?${symbols(draft)}]`, "g"), part);
  };
  const fits = (sign) => SIGN.test(sign) && signEnds(draft, sign).every((cell) => cell < width * height);
  const signs = isStars(draft) ? [] : (parts.get("signs")?.split("_") ?? []);
  const stars = Number(parts.get("stars") ?? 1);
  if (!signs.every(fits) || !Number.isInteger(stars)) lost("rules");
  if (isStars(draft)) {
    if (!/^[-*A-Za-z0-9]/.test(boards[0])) return null;
    draft.boards = boards.map((board) => mended(board.replaceAll("-", OPEN), /[^?*A-Za-z0-9]/g, "rules"));
    draft.palette = paletteFor(draft.boards, width);
  }
  return {
    ...draft,
    stars: Number.isInteger(stars) ? stars : 1,
    givens: layer("givens", "rules"),
    marks: layer("marks", "marks"),
    signs: signs.filter(fits),
    distinct: parts.has("distinct"),
  };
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
    : paintedIn(parts, (part) => losses.add(part));

  const damaged = { headline: "Damaged link", tone: "error", doubt: true };
  if (!draft) return remarked(blank("star_battle", 8), { ...damaged, lines: ["The link holds no puzzle. It may have been cut short."] });
  draft.name = parts.get("name") ?? "";
  if (losses.has("rules")) return remarked(draft, { ...damaged, lines: ["This is what could be saved of it. Some of the puzzle may be missing."] });
  // The first version had no end mark, so only what follows its rules shows that they are whole.
  if (!parts.has("v") && !parts.has("text") && !["givens", "marks", "name"].some((key) => parts.has(key))) {
    const lines = ["A link of this age doesn't say whether it is whole. Compare what is shown with your puzzle."];
    return remarked(draft, { headline: "Older link", tone: "unknown", doubt: true, lines });
  }
  const ofMarks = hasMarks(draft) ? "some marks may be missing" : "any marks are lost";
  return losses.size ? remarked(draft, { lines: [`The link was cut short. The puzzle is whole, but ${ofMarks}.`] }) : draft;
}
