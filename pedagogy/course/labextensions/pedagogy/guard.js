// Nothing typed or pressed in the show may add, delete, move or retype a cell. So JupyterLab
// hears only the shortcuts listed here, wherever the focus is and whatever keys they are bound to.
import { actionFor } from "./keys.js";

const HARMLESS = [
  /^(completer|inline-completer|tooltip|codemirror):/,
  /^editmenu:(undo|redo)$/,
  /^(docmanager:save|kernelmenu:interrupt|notebook:enter-command-mode|pedagogy:present)$/,
];

function isHarmless(event, commands) {
  const keystroke = commands.constructor.keystrokeForKeydownEvent(event);
  return commands.keyBindings
    .filter(({ keys, selector }) => keys.includes(keystroke) && event.target.closest(selector))
    .every(({ command }) => HARMLESS.some((pattern) => pattern.test(command)));
}

/** At either end of an editor, an arrow key would start editing the cell beyond it. */
function leavesEditor({ key, target }, editor) {
  if (!target.matches(".cm-content")) return false;
  const offset = editor.getOffsetAt(editor.getCursorPosition());
  const end = editor.model.sharedModel.getSource().length;
  return (key === "ArrowUp" && offset === 0) || (key === "ArrowDown" && offset === end);
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Until `signal` aborts, send the show's keys to `act` and keep the rest from doing harm. */
export function guard(notebook, commands, act, signal) {
  const listen = (type, capture, listener) =>
    document.body.addEventListener(type, listener, { capture, signal });

  // On its way down, before a slider or an editor can take the clicker's keys.
  listen("keydown", true, (event) => {
    if (event.target.closest("dialog, .jp-Dialog")) return;
    const action = actionFor(event);
    if (action || leavesEditor(event, notebook.activeCell.editor)) swallow(event);
    if (action && !event.repeat) act(action, event.key);
  });
  // On its way back up, after the editor has had it and before JupyterLab, on the document.
  listen("keydown", false, (event) => {
    if (!isHarmless(event, commands)) event.stopPropagation();
  });
  // JupyterLab's menu has Cut and Delete, and a double click would turn prose into its source.
  listen("contextmenu", true, (event) => event.stopPropagation());
  listen("dblclick", true, (event) => {
    if (event.target.closest(".jp-MarkdownCell")) event.stopPropagation();
  });
}
