// What each key means in the show, and in the presenter window.

const CLICKER = { PageDown: "next", PageUp: "back" };
const ARROWS = {
  ArrowRight: "next",
  ArrowDown: "next",
  ArrowLeft: "back",
  ArrowUp: "back",
  Home: "first",
  End: "last",
};
const LETTERS = {
  g: "contents",
  p: "presenter",
  e: "essentials",
  f: "fullScreen",
  r: "run",
  b: "blank",
  ".": "blank", // What a clicker's blank-screen button sends.
};

// Who keeps which keys while they have the focus.
const KEEPS_TYPING = ":read-write, .cm-content";
const KEEPS_ARROWS = "[role=slider], [role=application], select, input";
const KEEPS_SPACE = "[type=checkbox], [type=radio]";
const KEEPS_ENTER = "button, a, select, summary, input";

/** The show's action for a key press, or nothing if the key belongs to what has the focus. */
export function actionFor({ key, target, shiftKey, ctrlKey, metaKey, altKey }) {
  const chord = ctrlKey || metaKey || altKey;
  const inEditor = target.matches(".cm-content");
  const typing = target.matches(KEEPS_TYPING);
  if (key === "Enter" && (chord || shiftKey) && (inEditor || !typing)) {
    return shiftKey ? "runAndAdvance" : "runCell";
  }
  if (chord) return undefined;
  if (key in CLICKER) return CLICKER[key];
  // In an editor Esc is JupyterLab's, which closes a tooltip first.
  if (typing) return key === "Escape" && !inEditor ? "stopTyping" : undefined;
  if (key === "Escape") return "escape";
  if (key === "Enter") return target.matches(KEEPS_ENTER) ? undefined : "enter";
  if (key === " ") return target.matches(KEEPS_SPACE) ? undefined : shiftKey ? "back" : "next";
  if (key in ARROWS) return target.matches(KEEPS_ARROWS) ? undefined : ARROWS[key];
  return /^\d$/.test(key) ? "digit" : LETTERS[key.toLowerCase()];
}
