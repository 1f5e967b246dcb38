// Puts the desk's puzzle on the page. A painted sheet is drawn here, and the service draws any other.

import { drawScene, sceneOfBoard, svgElement, tableOf } from "./drawing.js";
import { followPointers } from "./gestures.js";
import { byId, element, holding, isCancellation, paragraphs } from "./page.js";
import { screenshotOf, showScreenshot } from "./screenshot.js";
import { ask } from "./service.js";
import { cellName, isPainted } from "./sheet.js";

const NO_PICTURE = { scenes: [], notes: [] };

export class Display {
  picture = NO_PICTURE; // the service's latest
  wanted = null; // the sheet that it was last asked to draw

  constructor(desk) {
    this.desk = desk;
  }

  show() {
    const { sheet, view, editor } = this.desk;
    const shown = view.preview ?? sheet;
    byId("source").hidden = Boolean(editor);
    if (!editor && byId("source").value !== sheet.text) byId("source").value = sheet.text;
    if (isPainted(shown)) {
      this.picture = NO_PICTURE;
      this.wanted = null;
      const marked = { ...view, doubtful: screenshotOf(sheet)?.doubtful };
      this.#draw((shown.boards.length ? shown.boards : [null]).map((_, at) => sceneOfBoard(shown, at, marked)));
    } else {
      this.#fetch(sheet);
      this.#draw(view.scenes ?? this.picture.scenes);
    }
    showScreenshot(sheet, () => this.desk.set({ ...this.desk.sheet, screenshot: undefined }));
    byId("legend").replaceChildren(...paragraphs(this.picture.notes));
  }

  /** After an outage, the picture may be missing. */
  retry() {
    this.wanted = null;
    this.show();
  }

  /** The old picture stays, faded, until the new one comes. */
  async #fetch(sheet) {
    if (this.wanted === sheet) return;
    this.wanted = sheet;
    byId("grids").ariaBusy = "true";
    let picture;
    try {
      picture = await ask("picture", "picture", sheet.text, sheet.marks);
    } catch (error) {
      if (isCancellation(error)) return;
      picture = { scenes: [], notes: [`There is no picture: ${error.message}`] };
    }
    if (this.wanted !== sheet) return;
    this.picture = picture;
    byId("grids").ariaBusy = "false";
    this.show();
  }

  #draw(scenes) {
    const { view, editor, cursor } = this.desk;
    const grids = byId("grids");
    const widest = Math.max(1, ...scenes.map((scene) => scene.width));
    if (!this.wanted) grids.ariaBusy = "false";
    while (grids.children.length > scenes.length) grids.lastChild.remove();
    while (grids.children.length < scenes.length) grids.append(this.#figure(grids.children.length));
    grids.style.setProperty("--least", `${Math.max(260, widest * 26)}px`);
    scenes.forEach((scene, at) => {
      const [caption, svg, table] = grids.children[at].querySelectorAll("figcaption, svg, .table");
      caption.textContent = [scene.title, view.title].filter(Boolean).join(" · ") || "\u00a0";
      table.replaceChildren(...(scene.width ? [] : [tableOf(scene)]));
      svg.toggleAttribute("hidden", !scene.width);
      svg.setAttribute("tabindex", editor ? 0 : -1);
      svg.setAttribute("role", editor ? "application" : "img");
      svg.setAttribute("aria-label", `Board ${at + 1}${editor ? `, at ${cellName(scene, cursor)}` : ""}`);
      grids.children[at].style.setProperty("--most", `${Math.max(400, scene.width * 72)}px`);
      if (scene.width) drawScene(svg, scene, editor ? cursor : null);
      else svg.replaceChildren();
    });
  }

  #figure(at) {
    const svg = svgElement("svg");
    followPointers(svg, this.desk, at);
    svg.addEventListener("keydown", (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShortcut || !this.desk.press(at, event.key, event.shiftKey)) return;
      event.preventDefault();
      svg.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    return holding("figure", "", element("figcaption"), holding("div", "pane", svg, holding("div", "table")));
  }
}
