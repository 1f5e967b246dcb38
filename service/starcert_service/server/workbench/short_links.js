// The short form in which links hold a Star Battle or a Takuzu. It is a released format, so it names them.
//
// In the first version, "-" was an open cell in the givens and the marks too.

import { fits } from "./list_tools.js";
import { OPEN, SIGN, asBoards, asLayer, flat } from "./paint_tools.js";

const MOST_BOARDS = 16;
const LONGEST_SIDE = 32;

const inLink = (cells) => asLayer(cells).replaceAll(OPEN, "o").replaceAll(".", "d");

/** The link's keys for the rules and the marks of a draft that is on its grid. Null for any other family. */
export function toShortForm({ text, marks }) {
  const { family, boards, stars, width, height, givens, signs, distinct_lines: distinct } = JSON.parse(text);
  if (family === "takuzu") {
    return { takuzu: `${width}x${height}`, distinct: distinct ? 1 : "", signs: signs.join("_"), givens: inLink(givens), marks: inLink(marks) };
  }
  if (family !== "star_battle") return null;
  const cells = flat(boards).map((board) => board.replaceAll(OPEN, "-"));
  return { stars, size: Math.sqrt(cells[0].length), boards: cells.join("_"), givens: inLink(givens), marks: inLink(marks) };
}

/** The draft, as far as it can be read, or null. Calls `lost` with "rules" or "marks" for what can't. */
export function fromShortForm(parts, lost) {
  const isTakuzu = parts.has("takuzu");
  const boards = (parts.get("boards") ?? "").split("_");
  const size = Number(parts.get("size") ?? Math.ceil(Math.sqrt(boards[0].length)));
  const [width, height] = isTakuzu ? parts.get("takuzu").split("x").map(Number) : [size, size];
  const isSide = (side) => Number.isInteger(side) && side >= 1 && side <= LONGEST_SIDE;
  if (!isSide(width) || !isSide(height) || boards.length > MOST_BOARDS) return null;
  if (!isTakuzu && !/^[-*A-Za-z0-9]/.test(boards[0])) return null;

  const mended = (text, stray, part) => {
    const cells = text.replace(stray, OPEN).padEnd(width * height, OPEN).slice(0, width * height);
    if (cells !== text) lost(part);
    return cells;
  };
  const layer = (key, part) => {
    const text = parts.get(key)?.replace(/[-o]/g, OPEN).replaceAll("d", ".");
    return text === undefined ? "" : asLayer(mended(text, isTakuzu ? /[^?01]/g : /[^?.x]/g, part));
  };
  const givens = layer("givens", "rules");
  let rules;
  if (isTakuzu) {
    const signs = parts.get("signs")?.split("_") ?? [];
    const whole = signs.filter((sign) => SIGN.test(sign) && fits({ width, height }, sign));
    if (whole.length < signs.length) lost("rules");
    rules = { family: "takuzu", width, height, givens, signs: whole, distinct_lines: parts.has("distinct") };
  } else {
    const stars = Number(parts.get("stars") ?? 1);
    if (!Number.isInteger(stars)) lost("rules");
    const cells = boards.map((board) => mended(board.replaceAll("-", OPEN), /[^?*A-Za-z0-9]/g, "rules"));
    rules = { family: "star_battle", boards: asBoards(cells), stars: Number.isInteger(stars) ? stars : 1, givens };
  }
  return { family: rules.family, text: JSON.stringify(rules), marks: layer("marks", "marks") };
}
