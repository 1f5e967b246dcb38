// The puzzle being edited, as a plain value. Nothing here solves anything.
//
// Star Battle and Takuzu are *painted*: their drafts have strings of cells, and may be unfinished. Any other draft has
// its record as `text`. Every draft has `marks` and a `name`; one from a book has its `row`; and one that was just opened
// may have `remarks`, which hold only until its rules change.

export const LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
export const OPEN = "?";
export const VOID = "*";

export const columnName = (column) => "A".repeat(Math.floor(column / 26)) + LABELS[column % 26];
export const cellName = ({ width }, cell) => columnName(cell % width) + (Math.floor(cell / width) + 1);
export const isStars = (draft) => draft.family === "star_battle";
export const isPainted = (draft) => draft.text === undefined;
export const symbols = (draft) => (isStars(draft) ? ".x" : "01");
export const put = (text, cell, value) => text.slice(0, cell) + value + text.slice(cell + 1);
export const hasMarks = (draft) => (isPainted(draft) ? /[^?]/.test(draft.marks) : draft.marks !== "");
export const unmarked = (draft) => ({ ...draft, marks: isPainted(draft) ? OPEN.repeat(draft.marks.length) : "" });

export function cellNamed({ width }, name) {
  const [, letters, row] = name.match(/^([A-Z]+)(\d+)$/);
  return (row - 1) * width + 26 * (letters.length - 1) + LABELS.indexOf(letters.at(-1));
}

/** The labels that the boards use, so that they match the book's, and then letters until there are enough. */
export function paletteFor(boards, size) {
  const labels = new Set(boards.join("").replace(/[?*]/g, ""));
  for (const label of LABELS) if (labels.size < size) labels.add(label);
  return [...labels].sort();
}

export function blank(family, width, height = width, count = 1) {
  const open = OPEN.repeat(width * height);
  const boards = family === "star_battle" ? Array(count).fill(open) : [];
  const palette = boards.length ? paletteFor([], width) : [];
  return { family, width, height, stars: 1, boards, palette, givens: open, marks: open, signs: [], distinct: false, name: "" };
}

/** A row-major string at another size. */
export function refitted(text, from, to, filler) {
  return Array.from({ length: to.width * to.height }, (_, cell) => {
    const [row, column] = [Math.floor(cell / to.width), cell % to.width];
    return row < from.height && column < from.width ? text[row * from.width + column] : filler;
  }).join("");
}

/** Keeps what still fits. */
export function resized(draft, width, height) {
  const refit = (text) => refitted(text, draft, { width, height }, OPEN);
  const palette = isStars(draft) ? paletteFor(draft.palette.slice(0, width), width) : [];
  const boards = draft.boards.map((board) => refit(board).replace(/[^*?]/g, (it) => (palette.includes(it) ? it : OPEN)));
  const inside = (cell) => cell % draft.width < width && cell < height * draft.width;
  const signs = draft.signs.filter((sign) => signEnds(draft, sign).every(inside));
  return { ...draft, width, height, boards, palette, signs, givens: refit(draft.givens), marks: refit(draft.marks) };
}

export function withBoardCount(draft, count) {
  const fresh = draft.boards[0].replace(/[^*]/g, OPEN);
  return { ...draft, boards: Array.from({ length: count }, (_, at) => draft.boards[at] ?? fresh) };
}

export const signEnds = (draft, sign) => sign.split(/[=x]/).map((name) => cellNamed(draft, name));

export const canBeMarked = (draft, cell) => draft.givens[cell] === OPEN && draft.boards[0]?.[cell] !== VOID;

/** What stays when the board is cleared or made anew: its place in a book, and the picture that is being copied. */
export const surroundings = ({ row, name, screenshot }) => ({ row, screenshot, ...(row && { name }) });

/** The draft's rules, as a record that the service reads in only one way. */
export function toText(draft) {
  if (!isPainted(draft)) return draft.text;
  const { family, stars, givens, width, height, signs, distinct } = draft;
  if (!isStars(draft)) return JSON.stringify({ family, width, height, givens, signs, distinct_lines: distinct });
  const boards = draft.boards.map((board) => board.match(new RegExp(`.{${width}}`, "g")).join(" "));
  return JSON.stringify({ family, boards, stars, givens: /[^?]/.test(givens) ? givens : "" });
}

/** From a record that the service wrote. */
export function fromText(text, name = "") {
  const rules = JSON.parse(text);
  const { family } = rules;
  if (family !== "star_battle" && family !== "takuzu") return { family, text, marks: "", name };
  const boards = rules.boards?.map((board) => board.replaceAll(" ", "")) ?? [];
  const draft = boards.length ? blank(family, Math.sqrt(boards[0].length)) : blank(family, rules.width, rules.height);
  return {
    ...draft,
    name,
    boards,
    palette: boards.length ? paletteFor(boards, draft.width) : [],
    stars: rules.stars ?? 1,
    givens: rules.givens || draft.givens,
    signs: rules.signs ?? [],
    distinct: Boolean(rules.distinct_lines),
  };
}

/** `remarks` have `lines` for the verdict box, and may have its `headline` and `tone`. `doubt` holds back the verdict. */
export const remarked = (draft, remarks) => ({ ...draft, remarks: { ...remarks, about: toText(draft) } });
export const remarksOn = (draft) => (draft.remarks?.about === toText(draft) ? draft.remarks : { lines: [] });
