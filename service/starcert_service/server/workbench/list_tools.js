// The kinds of tool that keep a list in the record, of cells, edges or groups of cells. editor.js says what a kind is.

import { cellName, cellNamed } from "./draft.js";

const HEADINGS = { "0,1": "right", "1,0": "down", "0,-1": "left", "-1,0": "up" };

export const without = (items, item) => items.filter((other) => other !== item);
export const toggled = (items, item) => (items.includes(item) ? without(items, item) : [...items, item]);

function placeOf(name) {
  const cell = cellNamed({ width: 1000 }, name);
  return [Math.floor(cell / 1000), cell % 1000];
}

/** Whether every cell that a name, an edge or a group mentions is on the grid. */
export function fits({ width, height }, item) {
  return (JSON.stringify(item).match(/[A-Z]+\d+/g) ?? []).map(placeOf).every(([row, column]) => row < height && column < width);
}

const refit = ({ value, shape }) => value.filter((item) => fits(shape, item));

/** A cell can't be in this list and in the one that the tool `excludes`. */
const exclusively = ({ rules, tool, name }, value) => ({ value, others: { [tool.excludes]: without(rules[tool.excludes] ?? [], name) } });

/** Names of cells that are no part of the board. */
export const holes = {
  refit,
  sketch: ({ value, shape }, scene) => value.forEach((name) => (scene.squares[cellNamed(shape, name)].blocked = true)),
  onCell: (place) => exclusively(place, toggled(place.value, place.name)),
};

/** Names of cells, which are numbered in their order. */
export const order = {
  refit,
  sketch: ({ value, shape }, scene) => value.forEach((name, at) => (scene.squares[cellNamed(shape, name)].glyph = String(at + 1))),
  onCell: holes.onCell,
  onKey(place, key) {
    const rest = without(place.value, place.name);
    const typed = [place.typedBefore + key, key].find((it) => /^[1-9][0-9]*$/.test(it) && (it === key || it <= rest.length + 1));
    if (!typed && key !== "Delete") return null;
    return { ...exclusively(place, typed ? rest.toSpliced(typed - 1, 0, place.name) : rest), typed };
  },
};

/** Raises an error if an end of the edge is in the list that the tool `excludes`. */
export function edgeBetween({ rules, tool }, names, joint) {
  if (names.some((name) => rules[tool.excludes]?.includes(name))) throw new Error("that edge is beside a void");
  return names.join(joint);
}

/** Edges, such as A1|B1. */
export const walls = {
  refit,
  sketch: ({ value, shape }, scene) => scene.borders.push(...value.map((wall) => wall.split("|").map((it) => cellNamed(shape, it)))),
  onEdge: (place, names) => ({ value: toggled(place.value, edgeBetween(place, names, "|")) }),
};

/** The cells of the stroke so far, and the list as it was before. */
function stroked({ value, name, stroke }) {
  stroke.before ??= value;
  stroke.cells = [...new Set([...(stroke.cells ?? []), name])];
  return stroke;
}

const groupAt = (groups, name) => groups.find(({ cells }) => cells.includes(name));
const apartFrom = (groups, names) => groups.filter(({ cells }) => !cells.some((name) => names.includes(name)));

/** Groups of `cells`, each with a `sum`. A stroke's cells leave their old groups. */
export const cages = {
  refit,
  keypad: () => [..."1234567890"],
  onCell(place) {
    const { before, cells } = stroked(place);
    const isPick = cells.length === 1 && groupAt(before, place.name);
    return { value: isPick ? before : [...apartFrom(before, cells), { cells }] };
  },
  onKey({ value, name, typedBefore }, key) {
    const cage = groupAt(value, name);
    if (!cage || !/^([0-9]|Delete)$/.test(key)) return null;
    if (key === "Delete") return { value: without(value, cage) };
    const typed = typedBefore.length === 1 ? typedBefore + key : key;
    return { value: value.with(value.indexOf(cage), { ...cage, sum: Number(typed) }), typed };
  },
};

/** Groups of `cells` from tail to head, each with a `heading`. A click turns one that has a single cell. */
export const trails = {
  refit,
  keypad: () => [],
  onCell(place) {
    const { before, cells } = stroked(place);
    const [old, headings] = [groupAt(before, place.name), Object.values(HEADINGS)];
    if (cells.length === 1 && old?.cells.length > 1) return { value: before };
    let heading = headings[(headings.indexOf(old?.heading) + 1) % 4];
    if (cells.length > 1) {
      const [from, to] = cells.slice(-2).map(placeOf);
      heading = HEADINGS[[to[0] - from[0], to[1] - from[1]]];
    }
    if (heading) return { value: [...apartFrom(before, cells), { cells: [...cells], heading }] };
    cells.pop(); // it is not beside the last
    return { value: place.value };
  },
  onKey: ({ value, name }, key) => (key === "Delete" ? { value: apartFrom(value, [name]) } : null),
};

/** Pieces, each with a `shape` in rows of x and dots. They are drawn on the grid, but have no place there. */
export const shapes = {
  refit: ({ value }) => value,
  keypad: () => [],
  onCell(place) {
    const { before, cells } = stroked(place);
    const [rows, columns] = [0, 1].map((axis) => cells.map((name) => placeOf(name)[axis]));
    const span = (all) => Array.from({ length: Math.max(...all) - Math.min(...all) + 1 }, (_, at) => Math.min(...all) + at);
    const mark = (row, column) => (cells.includes(cellName(place.shape, row * place.shape.width + column)) ? "x" : ".");
    return { value: [...before, { shape: span(rows).map((row) => span(columns).map((column) => mark(row, column)).join("")) }] };
  },
  onKey: ({ value }, key) => (key === "Delete" ? { value: value.slice(0, -1) } : null),
};
