// The text of a book's row that can't be read. It takes the board's place, so that no other row is edited by mistake.

import { byId, reporting } from "./page.js";

/** `own.text` keeps what is typed, in case another row is opened meanwhile. */
export function showCorrection(own, correct) {
  byId("correction").hidden = false;
  byId("own-text").value = own.text;
  byId("own-text").oninput = ({ target }) => (own.text = target.value);
  byId("correct").onclick = reporting(correct);
}

export function hideCorrection() {
  byId("correction").hidden = true;
}
