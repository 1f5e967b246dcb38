// The puzzle being edited, as a plain value: its edits, and its forms on the wire and in the address.
// Nothing here solves anything.

export const LABELS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdef";
export const OPEN = "?";
export const VOID = "*";

export const columnName = (column) => "A".repeat(Math.floor(column / 26)) + LABELS[column % 26];
export const cellName = (sheet, cell) => columnName(cell % sheet.width) + (Math.floor(cell / sheet.width) + 1);
export const isStars = (sheet) => sheet.family === "star_battle";
export const symbols = (sheet) => (isStars(sheet) ? ".x" : "01");
export const put = (text, cell, value) => text.slice(0, cell) + value + text.slice(cell + 1);

export function cellNamed(sheet, name) {
  const [, letters, row] = name.match(/^([A-Z]+)(\d+)$/);
  return (row - 1) * sheet.width + 26 * (letters.length - 1) + LABELS.indexOf(letters.at(-1));
}

export function blank(family, width, height = width, boards = 1) {
  const open = OPEN.repeat(width * height);
  const own = family === "star_battle" ? Array(boards).fill(open) : [];
  return { family, width, height, stars: 1, boards: own, givens: open, marks: open, signs: [], distinct: false, name: "" };
}

/** Keeps what still fits. */
export function resized(sheet, width, height) {
  const refit = (text) =>
    Array.from({ length: width * height }, (_, cell) => {
      const [row, column] = [Math.floor(cell / width), cell % width];
      return row < sheet.height && column < sheet.width ? text[row * sheet.width + column] : OPEN;
    }).join("");
  const boards = sheet.boards.map((board) => refit(board).replace(/[a-z]/gi, (it) => (LABELS.indexOf(it) < width ? it : OPEN)));
  const inside = (cell) => cell % sheet.width < width && cell < height * sheet.width;
  const signs = sheet.signs.filter((sign) => signEnds(sheet, sign).every(inside));
  return { ...sheet, width, height, boards, signs, givens: refit(sheet.givens), marks: refit(sheet.marks) };
}

export function withBoardCount(sheet, count) {
  const fresh = sheet.boards[0].replace(/[^*]/g, OPEN);
  return { ...sheet, boards: Array.from({ length: count }, (_, at) => sheet.boards[at] ?? fresh) };
}

/** All boards share their voids. */
export function painted(sheet, at, cell, label) {
  const paint = (board, index) =>
    index === at || label === VOID ? put(board, cell, label) : board[cell] === VOID ? put(board, cell, OPEN) : board;
  return { ...sheet, boards: sheet.boards.map(paint) };
}

export const signEnds = (sheet, sign) => sign.split(/[=x]/).map((name) => cellNamed(sheet, name));

/** From no sign to =, then x, then none again. */
export function withNextSign(sheet, first, second) {
  const [same, different] = ["=", "x"].map((sign) => cellName(sheet, first) + sign + cellName(sheet, second));
  const next = sheet.signs.includes(same) ? [different] : sheet.signs.includes(different) ? [] : [same];
  return { ...sheet, signs: [...sheet.signs.filter((sign) => sign !== same && sign !== different), ...next] };
}

/** What is still to be painted, in words. The server has the last word on what is a puzzle. */
export function unfinished(sheet) {
  return sheet.boards.flatMap((board, at) => {
    const unpainted = board.split(OPEN).length - 1;
    const missing = [...LABELS.slice(0, sheet.width)].filter((label) => !board.includes(label));
    const regionless = !unpainted && missing.length === sheet.width - 1;
    const faults = [];
    if (missing.length && missing.length < sheet.width && !regionless) {
      faults.push(missing.length > 1 ? `regions ${missing.join(", ")} are missing` : `region ${missing[0]} is missing`);
    }
    if (unpainted) faults.push(unpainted > 1 ? `${unpainted} cells are unpainted` : `${cellName(sheet, board.indexOf(OPEN))} is unpainted`);
    return faults.length ? [`Board ${at + 1}: ${faults.join(", and ")}.`] : [];
  });
}

export function toWire(sheet) {
  const { boards, stars, givens, width, height, signs, distinct } = sheet;
  return isStars(sheet) ? { starBattle: { boards, stars, givens } } : { takuzu: { width, height, givens, signs, distinctLines: distinct } };
}

function inPalette(board, size) {
  const labels = [...new Set(board.replaceAll(VOID, ""))];
  if (labels.every((label) => LABELS.slice(0, size).includes(label))) return board;
  return board.replace(/[^*]/g, (label) => LABELS[labels.indexOf(label)]);
}

const canShow = (puzzle) => puzzle.starBattle || puzzle.takuzu || ["star_battle", "takuzu"].includes(puzzle.family);

/** From the rules of a puzzle, as either the proto or the reader spells them. */
export function fromWire(puzzle, name = "") {
  if (!canShow(puzzle)) throw new Error("the workbench can show only Star Battle and Takuzu; use the command line for this puzzle");
  const rules = puzzle.starBattle ?? puzzle.takuzu ?? puzzle;
  const size = rules.boards && Math.sqrt(rules.boards[0].length);
  const sheet = size ? blank("star_battle", size) : blank("takuzu", rules.width, rules.height);
  return {
    ...sheet,
    name,
    boards: rules.boards?.map((board) => inPalette(board, size)) ?? [],
    stars: rules.stars ?? 1,
    givens: rules.givens || sheet.givens,
    signs: rules.signs ?? [],
    distinct: Boolean(rules.distinctLines ?? rules.distinct_lines),
  };
}

export function toAddress(sheet) {
  const cells = (text) => (/[^?]/.test(text) ? text.replaceAll(OPEN, "-") : "");
  const own = isStars(sheet)
    ? { stars: sheet.stars, boards: sheet.boards.join("_").replaceAll(OPEN, "-") }
    : { takuzu: `${sheet.width}x${sheet.height}`, signs: sheet.signs.join("_"), distinct: sheet.distinct ? 1 : "" };
  const parts = Object.entries({ ...own, givens: cells(sheet.givens), marks: cells(sheet.marks), name: sheet.name });
  return `#${new URLSearchParams(parts.filter(([, value]) => value !== ""))}`;
}

/** Null unless the address holds a well-formed sheet. */
export function fromAddress(hash) {
  const parts = new URLSearchParams(hash.slice(1));
  const cells = (key) => (parts.get(key) ?? "").replaceAll("-", OPEN);
  const boards = cells("boards").split("_");
  const size = Math.sqrt(boards[0].length);
  const [width, height] = parts.has("takuzu") ? parts.get("takuzu").split("x").map(Number) : [size, size];
  if (![width, height].every((side) => Number.isInteger(side) && side >= 1 && side <= 32) || boards.length > 16) return null;
  const sheet = blank(parts.has("takuzu") ? "takuzu" : "star_battle", width, height);
  const fits = (text, allowed) => text.length === width * height && [...text].every((it) => allowed.includes(it));
  Object.assign(sheet, {
    boards: isStars(sheet) ? boards : [],
    stars: Number(parts.get("stars") ?? 1),
    givens: cells("givens") || sheet.givens,
    marks: cells("marks") || sheet.marks,
    signs: isStars(sheet) ? [] : (parts.get("signs")?.split("_") ?? []),
    distinct: parts.has("distinct"),
    name: parts.get("name") ?? "",
  });
  const sound =
    Number.isInteger(sheet.stars) &&
    sheet.boards.every((board) => fits(board, LABELS.slice(0, width) + VOID + OPEN)) &&
    [sheet.givens, sheet.marks].every((text) => fits(text, symbols(sheet) + OPEN)) &&
    sheet.signs.every((sign) => /^A?[A-Z]\d\d?[=x]A?[A-Z]\d\d?$/.test(sign));
  return sound ? sheet : null;
}
