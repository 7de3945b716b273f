// After a reload, the file may hold only the picture of a widget that the kernel still has.
// The two have the same text, so the browser tab remembers the widget's id by that.
import { recall, remember } from "./memory.js";

/** A hash, because a derivation's text runs to pages and the tab's memory is small. */
function keyOf({ data }) {
  const letters = [...(data["text/plain"] ?? "")];
  return letters.reduce((hash, letter) => (31 * hash + letter.codePointAt(0)) % 2 ** 47, 0);
}

export function rememberWidget(output, id) {
  const key = keyOf(output);
  if (key) remember({ widgets: { ...recall().widgets, [key]: id } });
}

/** A function from an output to the id that is remembered for it now. */
export function recallWidgets() {
  const { widgets } = recall();
  return (output) => widgets?.[keyOf(output)];
}
