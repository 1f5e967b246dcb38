// The buttons of the workspace's tools, and the words that explain them.

import { tint } from "./drawing.js";
import { button, byId } from "./page.js";

function toolButton(workspace, tool, at) {
  const made = button(tool, () => {
    workspace.tool = tool;
    showTools(workspace);
  });
  made.dataset.tool = tool;
  if (tool.length > 1) return made;
  return tint(Object.assign(made, { className: "swatch", ariaLabel: `Region ${tool}` }), at);
}

export function showTools(workspace) {
  const { editor, draft } = workspace;
  const bar = byId("tools");
  byId("solve").ariaPressed = String(Boolean(workspace.view.isSolved));
  bar.hidden = byId("help").hidden = !editor;
  if (!editor) return;
  const [tools, keypad] = [editor.tools(draft), editor.keypad(draft, workspace.tool)];
  if (bar.textContent !== [...tools, ...keypad].join("")) {
    const keys = keypad.map((key) => button(key, () => workspace.press(0, key), "key"));
    bar.replaceChildren(...tools.map((tool, at) => toolButton(workspace, tool, at)), ...keys);
  }
  for (const made of bar.querySelectorAll("[data-tool]")) {
    made.setAttribute("aria-pressed", made.dataset.tool === workspace.tool);
    made.classList.toggle("unused", made.matches(".swatch") && editor.isUnused(draft, made.dataset.tool));
  }
  byId("tool-help").textContent = editor.help(workspace.tool);
  byId("keys").textContent = editor.keys;
  byId("grids").classList.toggle("with-cursor", keypad.length > 0);
}
