// The package's public surface.

export { Starcert, type Book, type StartSettings } from "./client.js";
export type { Settings } from "./connection.js";
export { StarcertError } from "./errors.js";
export { model, starBattle } from "./puzzles.js";
export type { Arrows, Model, Packing, Puzzle, Seating, StarBattle, Sudoku, Takuzu, Zip } from "./puzzles.js";
export type * from "./types.js";
