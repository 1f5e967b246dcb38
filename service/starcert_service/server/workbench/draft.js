// The puzzle being edited, as a plain value. Nothing here solves anything.
//
// A draft has its `family`, its record as `text`, which may be unfinished, its `marks` and a `name`. One from a book has
// its `row`; and one that was just opened may have `remarks`, which hold only until its rules change.

import { FAMILIES } from "./families.js";

export const LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
export const FIRST_FAMILY = Object.keys(FAMILIES)[0];

export const columnName = (column) => "A".repeat(Math.floor(column / 26)) + LABELS[column % 26];
export const cellName = ({ width }, cell) => columnName(cell % width) + (Math.floor(cell / width) + 1);
export const put = (text, cell, value) => text.slice(0, cell) + value + text.slice(cell + 1);

export function cellNamed({ width }, name) {
  const [, letters, row] = name.match(/^([A-Z]+)(\d+)$/);
  return (row - 1) * width + 26 * (letters.length - 1) + LABELS.indexOf(letters.at(-1));
}

/** A row-major string at another size. */
export function refitted(text, from, to, filler) {
  return Array.from({ length: to.width * to.height }, (_, cell) => {
    const [row, column] = [Math.floor(cell / to.width), cell % to.width];
    return row < from.height && column < from.width ? text[row * from.width + column] : filler;
  }).join("");
}

/** A line for each key. */
export const laidOut = (rules) => `{\n${Object.entries(rules).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`).join(",\n")}\n}`;

/** From a record that the service wrote. */
export const fromText = (text, name = "") => ({ family: JSON.parse(text).family, text, marks: "", name });

export const startOf = (family) => fromText(laidOut({ family, ...FAMILIES[family].start }));

/** Whether two texts hold the same record, however they are laid out. JSON.parse would round long numbers. */
export function areSameRecord(first, second) {
  const inOrder = (text) => JSON.stringify([Object.entries(JSON.parse(text)).sort(), text.match(/\d{16,}/g)?.sort()]);
  try {
    return first === second || inOrder(first) === inOrder(second);
  } catch {
    return false;
  }
}

/** What stays when the board is cleared or made anew: its place in a book, and the picture that is being copied. */
export const surroundings = ({ row, name, screenshot }) => ({ row, screenshot, ...(row && { name }) });

/** `remarks` have `lines` for the verdict box, and may have its `headline` and `tone`. `doubt` holds back the verdict. */
export const remarked = (draft, remarks) => ({ ...draft, remarks: { ...remarks, about: draft.text } });
export const remarksOn = (draft) => (draft.remarks && areSameRecord(draft.remarks.about, draft.text) ? draft.remarks : { lines: [] });
