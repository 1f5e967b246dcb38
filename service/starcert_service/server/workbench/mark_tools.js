// The kinds of tool that make a player's marks. editor.js says what a kind is.

import { symbolFor, symbols } from "./cell_tools.js";
import { cellName, put } from "./draft.js";
import { edgeBetween, fits, toggled, without } from "./list_tools.js";

const EMPTY = ".";

/** These marks are a grid, and then any candidates that hints have ruled out. Those of this cell are dropped. */
function marked(marks, shape, cell, symbol) {
  const [grid, ...ruledOut] = (marks || EMPTY.repeat(shape.width * shape.height)).split(" ");
  const changed = [put(grid, cell, symbol), ...ruledOut.filter((literal) => !literal.startsWith(`${cellName(shape, cell)}!`))].join(" ");
  return /[^.]/.test(changed) ? changed : "";
}

/** Symbols in the cells that are empty in the record's string. */
export const symbolMarks = {
  keypad: symbols.keypad,
  onKey(place, key) {
    const symbol = symbolFor(place, key);
    if (symbol && place.value[place.cell] !== EMPTY) throw new Error(`${place.name} is given, so it takes no mark`);
    return symbol && { marks: marked(place.marks, place.shape, place.cell, symbol) };
  },
  fitted({ value, marks, shape }) {
    if (marks.split(" ")[0].length !== value.length) return { marks: "" };
    return { marks: [...value].reduce((rest, given, cell) => (given === EMPTY ? rest : marked(rest, shape, cell, EMPTY)), marks) };
  },
};

const stepsIn = (marks) => without(marks.split(" "), "");
const endsOf = (step) => step.match(/[A-Z]+\d+/g) ?? [];

/** Steps between cells, such as A1-B1. */
export const stepMarks = {
  onEdge(place, names) {
    const step = edgeBetween(place, names, "-");
    const others = stepsIn(place.marks).filter((mark) => mark === step || endsOf(mark).join("-") !== step);
    return { marks: toggled(others, step).join(" ") };
  },
  fitted({ rules, tool, marks, shape }) {
    const stays = (step) => fits(shape, step) && !endsOf(step).some((name) => rules[tool.excludes]?.includes(name));
    return { marks: stepsIn(marks).filter(stays).join(" ") };
  },
};
