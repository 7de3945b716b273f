// One notebook on show: where we are in it, and which of its cells are on the screen.
// Cells are only given CSS classes. The notebook's content is never touched.
import { describe, slidesOf, slideType, stopsOf } from "./slides.js";

export const slidesIn = (panel) => slidesOf([...panel.model.cells].map(describe));

export class Deck {
  constructor(panel, essentialsOnly, changed) {
    Object.assign(this, { panel, essentialsOnly, changed, notebook: panel.content });
    this.config = this.notebook.notebookConfig;
    // In this mode JupyterLab attaches only the cells that it believes to be scrolled into view.
    if (this.config.windowingMode === "full") {
      this.notebook.notebookConfig = { ...this.config, windowingMode: "none" };
    }
    this.notebook.addClass("pg-presented");
    this.notebook.addClass("pg-show");
    this.notebook.activeCellChanged.connect(this.follow, this);
    panel.model.cells.changed.connect(this.follow, this);
  }

  close() {
    const { notebook, panel } = this;
    if (panel.isDisposed) return;
    notebook.activeCellChanged.disconnect(this.follow, this);
    panel.model.cells.changed.disconnect(this.follow, this);
    notebook.removeClass("pg-show");
    this.unfoldAnswers(false);
    notebook.activeCell.node.scrollIntoView();
    notebook.notebookConfig = this.config;
    this.closed = true;
  }

  /** Show the slide that holds a cell, revealed as far as that cell. */
  goTo(index) {
    this.draw(index);
    this.notebook.outerNode.scrollTop = 0;
    this.select(this.stop.shown.includes(index) ? index : this.stop.cell);
  }

  /** A link to a heading moves the active cell, and reverting the file replaces every cell. */
  follow() {
    queueMicrotask(() => {
      if (this.closed || slidesIn(this.panel).length === 0) return;
      const active = this.notebook.activeCellIndex;
      if (this.stop.shown.includes(active)) this.draw(this.stop.cell);
      else this.goTo(active);
    });
  }

  draw(index) {
    this.slides = slidesIn(this.panel);
    this.stops = stopsOf(this.slides, this.essentialsOnly);
    this.stop = this.stops.findLast((stop) => stop.cell <= index) ?? this.stops[0];
    const { shown, waiting, halved } = this.stop;
    for (const [place, cell] of this.notebook.widgets.entries()) {
      cell.toggleClass("pg-shown", shown.includes(place));
      cell.toggleClass("pg-waiting", waiting.includes(place));
      cell.toggleClass("pg-halved", place === halved);
      if (cell.model.type === "markdown") cell.rendered = true;
    }
    this.unfoldAnswers(true);
    this.changed();
  }

  /** A reader unfolds an answer by a click. In the show, revealing its fragment is enough. */
  unfoldAnswers(open) {
    for (const { model, node } of this.notebook.widgets) {
      if (model.type !== "markdown" || slideType(model) !== "fragment") continue;
      for (const answer of node.querySelectorAll("details")) answer.open = open;
    }
  }

  select(index) {
    this.notebook.mode = "command";
    this.notebook.activeCellIndex = index;
    this.notebook.deselectAll();
    this.notebook.activeCell.node.focus({ preventScroll: true });
  }

  /** The stops that key presses reach, going forwards (1) or backwards (-1), nearest first. */
  ahead(direction) {
    const here = this.stops.indexOf(this.stop);
    const stops = direction > 0 ? this.stops.slice(here + 1) : this.stops.slice(0, here).reverse();
    return stops.filter((stop) => !stop.leftOut || stop.slide === this.stop.slide);
  }

  nextSlide(direction = 1) {
    return this.ahead(direction).find((stop) => stop.slide !== this.stop.slide)?.slide;
  }

  /** Redraw with or without the extras, stepping off the slide if it is one of them. */
  keepEssentials(only) {
    this.essentialsOnly = only;
    this.goTo(this.stop.cell);
    const other = this.stop.leftOut && (this.nextSlide(1) ?? this.nextSlide(-1));
    if (other) this.goTo(other.cells[0].index);
  }

  /** The code cells on the screen, from the active one on. */
  codeCells() {
    const { widgets, activeCellIndex } = this.notebook;
    const code = this.stop.shown.filter((index) => widgets[index].model.type === "code");
    return code.slice(Math.max(code.indexOf(activeCellIndex), 0));
  }
}
