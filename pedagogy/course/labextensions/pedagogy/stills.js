// A widget's output: the widget while its kernel has it, and otherwise a still, which is the
// picture or the steps stored with it. Only the screen changes, never the notebook.
import { button, element } from "./dom.js";
import { isWidget, WIDGET_VIEW } from "./life.js";
import { say } from "./text.js";
import { rememberWidget } from "./unsaved.js";

const TEXT_BOXES = ".widget-textarea textarea";

/** The words in a widget's text boxes, such as the workbench's conclusion, are in no file. */
function rescueWords(node) {
  const words = [...node.querySelectorAll(TEXT_BOXES)].map(({ value }) => value.trim());
  const quotes = words.filter(Boolean).map((text) => element("blockquote", {}, text));
  return quotes.length > 0 ? [element("p", {}, say("typedWords")), ...quotes] : [];
}

/** `ordinary(model)` is how JupyterLab would render an output. */
function widgetOrStill({ Panel, Widget }, rendermime, output, ordinary, { life, bringToLife }) {
  const panel = new Panel();
  const { [WIDGET_VIEW]: _, ...stored } = output.data;
  const message = element("span");
  const offer = button(say("bringToLife"), bringToLife, say("bringToLifeHint"));
  let shown = null; // The id of the live widget, undefined for the still, and null at first.
  let stopped = false;

  function showWidget(id) {
    const data = { [WIDGET_VIEW]: { model_id: id } };
    rememberWidget(output, id);
    // Even in a notebook that is not trusted: this widget comes from the kernel, not the file.
    return [ordinary(rendermime.createModel({ data, trusted: true }))];
  }

  function showStill() {
    const { metadata, trusted } = output;
    const still = ordinary(rendermime.createModel({ data: stored, metadata, trusted }));
    const note = element("div", { className: "pg-still-note" }, message, offer);
    const node = element("div", { className: "pg-still" }, note, ...rescueWords(panel.node));
    return isWidget(output) || stopped ? [new Widget({ node }), still] : [still];
  }

  function draw() {
    const id = life.widgetFor(output);
    if (id !== shown) {
      stopped = Boolean(shown);
      shown = id;
      const children = (id ? showWidget(id) : showStill()).filter(Boolean);
      for (const child of [...panel.widgets]) child.dispose();
      for (const child of children) panel.addWidget(child);
    }
    if (id) return;
    message.textContent = say(stopped ? "widgetStopped" : "widgetSaved");
    offer.disabled = life.state !== "notRun";
  }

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
