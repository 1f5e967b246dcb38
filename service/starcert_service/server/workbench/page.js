// Small helpers for the page. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);
export const sentence = (text) => text[0].toUpperCase() + text.slice(1) + (/[.…]$/.test(text) ? "" : ".");
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

export function element(tag, text = "", properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

export function holding(tag, className, ...children) {
  const made = element(tag, "", { className });
  made.append(...children.filter(Boolean));
  return made;
}

export const button = (text, action, className = "") => element("button", text, { onclick: reporting(action), className });

/** Strings become paragraphs, elements stay as they are, and what is false is left out. */
export function paragraphs(parts) {
  return parts.filter(Boolean).map((part) => (typeof part === "string" ? element("p", sentence(part)) : part));
}

/** Shows a heading and paragraphs or elements beside the boards; with no arguments, nothing. */
export function note(heading, ...parts) {
  document.body.style.minHeight = `${scrollY + innerHeight}px`; // a page that shrank would slide under the finger
  byId("notes").replaceChildren(...(heading ? [element("h3", heading), ...paragraphs(parts)] : []));
  byId("notes").scrollTop = 0;
}

export const isCancellation = (error) => error.name === "AbortError";

/** Wraps an action so that its failure is shown, and its cancellation is not. */
export function reporting(action, show = (message) => note("That did not work", message)) {
  return async (...given) => {
    try {
      await action(...given);
    } catch (error) {
      if (!isCancellation(error)) show(error.message);
    }
  };
}

export function download(name, content, type) {
  const href = URL.createObjectURL(new Blob([content], { type }));
  element("a", "", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Fills a list with numbers, and picks one, which need not be among them. */
export function choose(id, value, choices) {
  const all = [...new Set([...choices, value])].sort((a, b) => a - b);
  if (byId(id).textContent !== all.join("")) byId(id).replaceChildren(...all.map((choice) => element("option", choice)));
  byId(id).value = value;
}

export function base64(blob) {
  return new Promise((resolve, reject) => {
    const reader = Object.assign(new FileReader(), { onload: () => resolve(reader.result.split("base64,").at(-1)), onerror: reject });
    reader.readAsDataURL(blob);
  });
}

export const bytesOf = (inBase64) => Uint8Array.from(atob(inBase64), (byte) => byte.charCodeAt(0));
