// The buttons of the desk's tools, and the words that explain them.

import { tint } from "./drawing.js";
import { button, byId } from "./page.js";

function toolButton(desk, tool, at) {
  const made = button(tool, () => {
    desk.tool = tool;
    showTools(desk);
  });
  made.dataset.tool = tool;
  if (tool.length > 1) return made;
  return tint(Object.assign(made, { className: "swatch", ariaLabel: `Region ${tool}` }), at);
}

export function showTools(desk) {
  const { editor, sheet } = desk;
  const bar = byId("tools");
  byId("solve").ariaPressed = String(Boolean(desk.view.isSolved));
  bar.hidden = byId("help").hidden = !editor;
  if (!editor) return;
  const [tools, keypad] = [editor.tools(sheet), editor.keypad?.(sheet) ?? []];
  if (bar.textContent !== [...tools, ...keypad].join("")) {
    const keys = keypad.map((key) => button(key, () => desk.press(0, key), "key"));
    bar.replaceChildren(...tools.map((tool, at) => toolButton(desk, tool, at)), ...keys);
  }
  for (const made of bar.querySelectorAll("[data-tool]")) {
    made.setAttribute("aria-pressed", made.dataset.tool === desk.tool);
    made.classList.toggle("unused", Boolean(sheet.boards?.some((board) => !board.includes(made.dataset.tool))));
  }
  byId("tool-help").textContent = editor.help(desk.tool);
  byId("keys").textContent = editor.keys;
  byId("grids").classList.toggle("with-cursor", keypad.length > 0);
}
