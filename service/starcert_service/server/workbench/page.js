// Small helpers for the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");

export function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

/** Shows a heading and paragraphs or elements beside the boards; with no arguments, nothing. */
export function note(heading, ...parts) {
  const rest = parts.filter(Boolean).map((part) => (typeof part === "string" ? element("p", sentence(part)) : part));
  byId("notes").replaceChildren(...(heading ? [element("h3", heading), ...rest] : []));
}

/** Wraps an action so that its failure is shown, and its cancellation is not. */
export const reporting = (action, show = (message) => note("That did not work", message)) => async (...given) => {
  try {
    await action(...given);
  } catch (error) {
    if (error.name !== "AbortError") show(error.message);
  }
};

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
