// The tools for Zip. editors.js says what an editor is.

import { cellName, cellNamed } from "./draft.js";

const HELP = {
  Number: "Click a cell to give it the next number, or to take its number away.",
  Wall: "Click an edge to put a wall there, or to take it away.",
  Void: "A void is no part of the board.",
  Mark: "Click the edge between two cells to mark that step of your own path. It doesn't change the puzzle.",
};

const rulesOf = (draft) => ({ numbers: [], walls: [], voids: [], ...JSON.parse(draft.text) });
const without = (items, item) => items.filter((other) => other !== item);
const toggled = (items, item) => (items.includes(item) ? without(items, item) : [...items, item]);
const stepsOf = (draft) => without(draft.marks.split(" "), "");

/** Marks on cells that have gone go too. */
function changed(draft, changes) {
  const rules = { ...rulesOf(draft), ...changes };
  if (rules.numbers.length < 2) throw new Error("a Zip needs two numbers, so add another first");
  const stays = (step) => step.match(/[A-Z]+\d+/g)?.every((name) => isInside(rules, name) && !rules.voids.includes(name));
  return { ...draft, text: JSON.stringify(rules), marks: stepsOf(draft).filter(stays).join(" ") };
}

function isInside({ width, height }, name) {
  const wide = { width: 100 };
  const cell = cellNamed(wide, name);
  return cell % wide.width < width && cell < height * wide.width;
}

function onCell(draft, tool, { cell }) {
  const rules = rulesOf(draft);
  const name = cellName(rules, cell);
  const [own, other] = tool === "Void" ? ["voids", "numbers"] : ["numbers", "voids"];
  return changed(draft, { [own]: toggled(rules[own], name), [other]: without(rules[other], name) });
}

function onEdge(draft, tool, first, second) {
  const rules = rulesOf(draft);
  const names = [first, second].map((cell) => cellName(rules, cell));
  if (names.some((name) => rules.voids.includes(name))) throw new Error("that edge is beside a void");
  if (tool !== "Mark") return changed(draft, { walls: toggled(rules.walls, names.join("|")) });
  const step = names.join("-");
  const others = stepsOf(draft).filter((mark) => mark === step || mark.match(/[A-Z]+\d+/g)?.join("-") !== step);
  return { ...draft, marks: toggled(others, step).join(" ") };
}

function onKey(draft, tool, { cell, typedBefore }, key) {
  const rules = rulesOf(draft);
  const name = cellName(rules, cell);
  const [numbers, voids] = [without(rules.numbers, name), without(rules.voids, name)];
  const typed = [typedBefore + key, key].find((it) => /^[1-9][0-9]*$/.test(it) && (it === key || it <= numbers.length + 1));
  if (typed) numbers.splice(typed - 1, 0, name);
  else if (key !== "Delete") return null;
  return { draft: changed(draft, { numbers, voids }), typed };
}

/** Corners stand in for numbers if too few are left. */
function resized(draft, width, height) {
  const rules = rulesOf(draft);
  const fits = (clue) => clue.split("|").every((name) => isInside({ width, height }, name));
  const kept = rules.numbers.filter(fits);
  const corners = ["A1", cellName({ width }, width - 1)].filter((name) => !kept.includes(name));
  const numbers = [...kept, ...corners].slice(0, Math.max(2, kept.length));
  const voids = rules.voids.filter((name) => fits(name) && !numbers.includes(name));
  return changed(draft, { width, height, numbers, voids, walls: rules.walls.filter(fits) });
}

export const ZIP = {
  shape: rulesOf,
  tools: () => Object.keys(HELP),
  edgeTools: ["Wall", "Mark"],
  help: (tool) => HELP[tool],
  keys: "Arrows move, Space uses the tool, typing a number puts it here, and = and | change the edge to the right and below.",
  onCell,
  onEdge,
  onKey,
  resized,
};
