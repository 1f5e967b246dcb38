// Calls to the server. A new call on a lane cancels the one before it, which frees its worker.

import { button, element, holding, note } from "./page.js";

const lanes = new Map();
let asking = null;

export function cancel(lane) {
  lanes.get(lane)?.abort();
}

function askForToken() {
  const dialog = document.getElementById("token-dialog");
  asking ??= new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(document.getElementById("token").value.trim()), { once: true });
    dialog.showModal();
    document.getElementById("token").select(); // so that typing replaces a wrong one
  }).finally(() => (asking = null));
  return asking;
}

/** Asks a question about a draft's puzzle. */
export function ask(lane, question, text, marks = "") {
  return post(lane, "ask", JSON.stringify({ question, text, marks }));
}

/** One of the workbench's routes. `settings` say how a file is to be read. */
export function post(lane, route, body, settings = {}) {
  return send(lane, `workbench/${route}?${new URLSearchParams(settings)}`, body, "application/octet-stream");
}

/** One of the service's own calls, such as CheckBook. */
export function call(lane, method, request) {
  return send(lane, `starcert.v1.Certifier/${method}`, JSON.stringify(request), "application/json");
}

async function send(lane, path, body, type) {
  cancel(lane);
  const controller = new AbortController();
  lanes.set(lane, controller);
  for (let asked = false; ; asked = true) {
    const token = sessionStorage.getItem("token");
    const headers = { "Content-Type": type, ...(token ? { Authorization: `Bearer ${token}` } : {}) };
    const response = await fetch(path, { method: "POST", body, headers, signal: controller.signal }).catch((error) => {
      throw controller.signal.aborted ? error : new Error("the server can't be reached");
    });
    if (response.status === 401 && !asked) {
      sessionStorage.setItem("token", (await askForToken()).replace(/[^!-~]/g, ""));
      continue;
    }
    const answer = await response.json().catch(() => null);
    controller.signal.throwIfAborted();
    if (response.ok && answer) return answer;
    const cause = answer?.details?.[0]?.fieldViolations?.[0].description ?? answer?.message;
    throw new Error(cause ?? `the server answered with status ${response.status}`);
  }
}

/** Shows progress and a Cancel button in the notes while `work` runs. That calls the server on the lane "action". */
export async function waitingFor(heading, work) {
  const progress = element("progress", "", { ariaLabel: heading });
  note(heading, holding("div", "bar", progress, button("Cancel", () => (cancel("action"), note("Cancelled")))));
  try {
    return await work(progress);
  } finally {
    if (progress.isConnected) note();
  }
}
