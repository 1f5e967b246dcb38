// Calls to the server. A new call on a lane cancels the one before it, which frees its worker.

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
  }).finally(() => (asking = null));
  return asking;
}

async function post(lane, path, body, type) {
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
    const answer = await response.json().catch(() => ({ message: `the server answered with status ${response.status}` }));
    controller.signal.throwIfAborted();
    if (!response.ok) throw new Error(answer.details?.[0]?.fieldViolations?.[0].description ?? answer.message);
    return answer;
  }
}

/** One of the proto's calls, for one item. */
export async function call(lane, name, request) {
  const response = await post(lane, `starcert.v1.Certifier/${name}`, JSON.stringify(request), "application/json");
  const result = response.result ?? response.results[0];
  if (result.error) throw new Error(result.error);
  return { ...result, verdict: result.verdict.replace("VERDICT_", "").toLowerCase() };
}

export function upload(route, body, settings) {
  return post("upload", `workbench/${route}?${new URLSearchParams(settings)}`, body, "application/octet-stream");
}
