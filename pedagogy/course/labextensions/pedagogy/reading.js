// What the ordinary view says about a notebook's life: empty prompts, and a lesson's banner.
import { Banner } from "./banner.js";
import { button } from "./dom.js";
import { isLesson } from "./lessons.js";
import { say } from "./text.js";

export class Reading {
  failed = null; // The first cell that failed when the lesson was brought to life.
  typed = new Map(); // What had been typed in widgets that stopped, by the widget's text.

  constructor(Widget, panel, runs) {
    Object.assign(this, { panel, runs, life: runs.lifeOf(panel) });
    this.offer = button(say("bringToLife"), this.bringToLife, say("bringToLifeHint"));
    this.goThere = button(say("showFailed"), () => this.showFailed());
    this.banner = new Banner(Widget, panel, "pg-life", this.offer, this.goThere);
    this.life.addEventListener("change", () => this.draw());
    panel.context.ready.then(() => this.draw());
  }

  bringToLife = async () => {
    this.panel.content.activate(); // The button is about to go, and the keys would go with it.
    this.failed = await this.runs.bringToLife(this.panel);
    this.draw();
  };

  showFailed() {
    const notebook = this.panel.content;
    const index = notebook.widgets.indexOf(this.failed);
    this.failed = null;
    this.draw();
    if (index < 0) return;
    notebook.activeCellIndex = index;
    notebook.scrollToItem(index, "center").catch(() => {});
    notebook.activate();
  }

  draw() {
    const { panel, life } = this;
    if (panel.isDisposed) return;
    for (const cell of panel.content.widgets) {
      cell.toggleClass("pg-not-run", life.awaits(cell.model));
      cell.toggleClass("pg-busy", life.running.has(cell.model.id));
    }
    const { state } = life;
    if (state !== "done" || this.failed?.hasClass("pg-busy")) this.failed = null;
    this.offer.hidden = state !== "notRun";
    this.goThere.hidden = !this.failed;
    this.banner.say(isLesson(panel.model) ? this.message(state) : "");
  }

  message(state) {
    if (state === "done") return this.failed ? say("cellFailed") : "";
    if (state !== "notRun") return say(state);
    const started = this.life.cells.some((cell) => !this.life.needsRun(cell));
    return say(started ? "partlyRun" : "asSaved");
  }
}
