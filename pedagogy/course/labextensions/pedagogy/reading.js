// What the ordinary view says about a notebook's life: empty prompts, and a lesson's banner.
import { Banner } from "./banner.js";
import { button } from "./dom.js";
import { isLesson } from "./lessons.js";
import { say } from "./text.js";

export class Reading {
  failed = []; // The cells that failed when the lesson was brought to life.
  typed = new Map(); // What had been typed in widgets that stopped, by the widget's text.

  constructor(Widget, panel, runs) {
    Object.assign(this, { panel, runs, life: runs.lifeOf(panel) });
    this.offer = button(say("bringToLife"), this.bringToLife, say("bringToLifeHint"));
    this.goThere = button("", () => this.showFailed());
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
    const index = notebook.widgets.indexOf(this.failed[0]);
    this.failed = [];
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
    this.failed = this.failed.filter((cell) => state === "done" && !cell.hasClass("pg-busy"));
    const count = this.failed.length;
    this.offer.hidden = state !== "notRun";
    this.goThere.hidden = count === 0;
    this.goThere.textContent = say("showFailed", { count });
    this.banner.say(isLesson(panel.model) ? this.message(state, count) : "");
  }

  message(state, count) {
    if (state === "done") return count > 0 ? say("cellFailed", { count }) : "";
    if (state !== "notRun") return say(state);
    const started = this.life.cells.some((cell) => !this.life.needsRun(cell));
    return say(started ? "partlyRun" : "asSaved");
  }
}
