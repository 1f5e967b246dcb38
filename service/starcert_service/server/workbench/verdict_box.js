// The box that says what is known. It always speaks of one thing: the draft, or a file that has no draft to show.

import { byId, paragraphs } from "./page.js";

/** `tone` is a verdict, or "error", "unfinished" or "checking". */
export function tell(name, tone, headline, ...details) {
  byId("status").ariaBusy = String(tone === "checking");
  document.body.dataset.verdict = tone;
  byId("name").textContent = name;
  byId("verdict").textContent = byId("glance").textContent = headline;
  byId("details").replaceChildren(...paragraphs(details));
}
