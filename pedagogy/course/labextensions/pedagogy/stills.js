// A widget's output: the widget while its kernel has it, and otherwise a still, which is the
// picture or the steps stored with it. Only the screen changes, never the notebook.
import { button, element } from "./dom.js";
import { isWidget, WIDGET_VIEW } from "./life.js";
import { say } from "./text.js";
import { rememberWidget } from "./unsaved.js";

const TEXT_BOXES = ".widget-textarea textarea";

const typedIn = (node) =>
  [...node.querySelectorAll(TEXT_BOXES)].map(({ value }) => value.trim()).filter(Boolean);

/** What was typed in a widget that stopped is in no file, so it stays, over its successor too. */
function quoteTyped({ words = [] } = {}) {
  const quotes = words.map((text) => element("blockquote", {}, text));
  return quotes.length > 0 ? [element("p", {}, say("typedWords")), ...quotes] : [];
}

/** JupyterLab would take a menu's arrow keys, and go to another cell. */
function keepArrowsInMenus(event) {
  if (event.target.matches("select") && event.key.startsWith("Arrow")) event.stopPropagation();
}

/** `ordinary(model)` is how JupyterLab would render an output. */
function widgetOrStill({ Panel, Widget }, rendermime, output, ordinary, owner) {
  const { life, typed, bringToLife } = owner;
  const { [WIDGET_VIEW]: _, ...stored } = output.data;
  const text = stored["text/plain"];
  const panel = new Panel();
  const message = element("span");
  const offer = button(say("bringToLife"), bringToLife, say("bringToLifeHint"));
  const note = element("div", { className: "pg-still-note" }, message, offer);
  let shown = null; // The id of the live widget, undefined for the still, and null at first.

  function live(id) {
    rememberWidget(output, id);
    if (typed.get(text)?.id === id) typed.delete(text); // Only the connection had dropped.
    // Even in a notebook that is not trusted: this widget comes from the kernel, not the file.
    return { data: { [WIDGET_VIEW]: { model_id: id } }, trusted: true };
  }

  function still() {
    const words = typedIn(panel.node);
    if (words.length > 0) typed.set(text, { id: shown, words });
    message.textContent = say(shown ? "widgetStopped" : "widgetSaved");
    return { ...output, data: stored };
  }

  function replace(id) {
    const view = ordinary(rendermime.createModel(id ? live(id) : still()));
    const node = element("div", { className: "pg-still" }, ...quoteTyped(typed.get(text)));
    if (!id && (shown || isWidget(output))) node.prepend(note);
    for (const child of [...panel.widgets]) child.dispose();
    panel.addWidget(new Widget({ node }));
    if (view) panel.addWidget(view);
    shown = id;
  }

  function draw() {
    const id = life.widgetFor(output);
    if (id !== shown) replace(id);
    if (!id) offer.disabled = life.state !== "notRun";
  }

  panel.node.addEventListener("keydown", keepArrowsInMenus);
  life.addEventListener("change", draw);
  panel.disposed.connect(() => life.removeEventListener("change", draw));
  // An output area tells an output from its prompt by this method. It replaces this one to redraw.
  panel.renderModel = async () => {};
  draw();
  return panel;
}

/**
 * From now on, a notebook shows its widgets this way. JupyterLab has no hook for it: a renderer
 * is chosen by the type of data alone, and ipywidgets claims its type anew for every kernel.
 */
export function showStills(OutputArea, lumino, ownerOf) {
  const { createRenderedMimetype } = OutputArea.prototype;
  OutputArea.prototype.createRenderedMimetype = function (model) {
    const ordinary = (other) => createRenderedMimetype.call(this, other);
    const owner = ownerOf(this.rendermime);
    if (!owner) return ordinary(model);
    const output = { data: model.data, metadata: model.metadata, trusted: model.trusted };
    // The first edition did not mark its widgets' pictures, so those are known only by their text.
    const known = isWidget(output) || owner.life.unsaved(output);
    return known
      ? widgetOrStill(lumino, this.rendermime, output, ordinary, owner)
      : ordinary(model);
  };
}
