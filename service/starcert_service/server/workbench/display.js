// Puts the workspace's puzzle on the page. A painted or unfinished draft is sketched here, and the service draws any other.

import { drawScene, pinLabels, svgElement, tableOf } from "./drawing.js";
import { followPointers } from "./gestures.js";
import { byId, element, holding, isCancellation, paragraphs } from "./page.js";
import { screenshotOf, showScreenshot } from "./screenshot.js";
import { ask } from "./service.js";
import { cellName } from "./draft.js";

const NO_PICTURE = { scenes: [], notes: [] };

/** When something above the boards grows or shrinks, a scrolled page follows, so that they stay under the finger. */
function keepBoardsStill() {
  let last = 0;
  const observer = new ResizeObserver(() => {
    const top = byId("work").getBoundingClientRect().top + scrollY;
    if (scrollY && last) {
      document.body.style.minHeight = `${scrollY + top - last + innerHeight}px`;
      scrollBy(0, top - last);
    }
    last = top;
  });
  for (const id of ["status", "file-panel", "setup", "tools", "help"]) observer.observe(byId(id));
}

export class Display {
  picture = NO_PICTURE; // the service's latest
  wanted = null; // the draft that it was last asked to draw

  constructor(workspace) {
    this.workspace = workspace;
    keepBoardsStill();
    addEventListener("scroll", () => byId("grids").querySelectorAll("svg").forEach(pinLabels));
  }

  show() {
    const { draft, view, editor } = this.workspace;
    const shown = view.preview ?? draft;
    byId("source").hidden = Boolean(editor);
    if (!editor && byId("source").value !== draft.text) byId("source").value = draft.text;
    if (editor?.isPainted || editor?.unfinished(shown).length) {
      this.picture = { scenes: editor.sketches(shown, { ...view, doubtful: screenshotOf(draft)?.doubtful }), notes: [] };
      this.wanted = null;
      this.#draw(this.picture.scenes);
    } else {
      this.#fetch(draft);
      this.#draw(view.scenes ?? this.picture.scenes);
    }
    showScreenshot(draft, () => this.workspace.set({ ...this.workspace.draft, screenshot: undefined }));
    byId("legend").replaceChildren(...paragraphs(this.picture.notes));
  }

  /** After an outage, the picture may be missing. */
  retry() {
    this.wanted = null;
    this.show();
  }

  /** The old picture stays, faded, until the new one comes. */
  async #fetch(draft) {
    if (this.wanted === draft) return;
    this.wanted = draft;
    byId("grids").ariaBusy = "true";
    let picture;
    try {
      picture = await ask("picture", "picture", draft.text, draft.marks);
    } catch (error) {
      if (isCancellation(error)) return;
      picture = { scenes: [], notes: [`There is no picture: ${error.message}`] };
    }
    if (this.wanted !== draft) return;
    this.picture = picture;
    byId("grids").ariaBusy = "false";
    this.show();
  }

  #draw(all) {
    const { view, editor, cursor, stroke } = this.workspace;
    const grids = byId("grids");
    const scenes = stroke ? all.slice(0, grids.children.length) : all; // one more would move the board under the pointer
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
      const isEditable = editor && (editor.isPainted || (at === 0 && scene.width > 0)); // the others are its pieces, say
      svg.setAttribute("tabindex", isEditable ? 0 : -1);
      svg.setAttribute("role", isEditable ? "application" : "img");
      svg.setAttribute("aria-label", `Board ${at + 1}${isEditable ? `, at ${cellName(scene, cursor)}` : ""}`);
      grids.children[at].style.setProperty("--most", `${Math.max(400, scene.width * 72)}px`);
      if (scene.width) drawScene(svg, scene, isEditable ? cursor : null);
      else svg.replaceChildren();
      pinLabels(svg);
    });
  }

  #figure(at) {
    const svg = svgElement("svg");
    followPointers(svg, this.workspace, at);
    svg.addEventListener("keydown", (event) => {
      const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
      if (isShortcut || !this.workspace.press(at, event.key, event.shiftKey)) return;
      event.preventDefault();
      svg.querySelector(".cursor")?.scrollIntoView({ block: "nearest", inline: "nearest" });
    });
    const pane = holding("div", "pane", svg, holding("div", "table"));
    pane.addEventListener("scroll", () => pinLabels(svg));
    return holding("figure", "", element("figcaption"), pane);
  }
}
