// The show: it starts, passes from lesson to lesson, and ends. JupyterLab's own layout is covered
// and never changed, so there is nothing to restore afterwards.
import { ACTIONS } from "./actions.js";
import { Bar } from "./bar.js";
import { Deck, slidesIn } from "./deck.js";
import { keepFitted } from "./fit.js";
import { guard } from "./guard.js";
import { lessonsBeside } from "./lessons.js";
import { recall, remember } from "./memory.js";
import { Presenter } from "./presenter.js";
import { say } from "./text.js";

export class Show {
  deck = null; // The notebook on show, if any.
  lessons = [];
  prompt = {};
  declined = new WeakSet(); // The lives of notebooks that the presenter chose not to run.

  constructor(app, notebooks, runs, warn) {
    Object.assign(this, { app, notebooks, runs, warn });
    this.bar = new Bar(this.act);
    this.presenter = new Presenter(this.act);
    runs.changed = (life) => {
      if (life.state === "done") this.declined.delete(life); // If it stops again, that is news.
      this.report();
    };
  }

  /** A link on a slide opens its file behind the show, so the show must follow or make way. */
  follow(opened) {
    if (this.deck && !this.opening && opened !== this.deck.panel) this.start(opened);
  }

  act = (action, key) => {
    if (!this.deck || this.opening) return;
    const { prompt } = this;
    this.prompt = {};
    // From a blank screen, a key only brings the slide back.
    if (!prompt.blank) this.prompt = ACTIONS[action](this, prompt, key) ?? {};
    this.report();
  };

  /** Put a notebook on show at a cell, by default the active one. */
  async start(panel, cell) {
    if (!this.notebooks.has(panel)) return this.leave();
    const [lessons] = await Promise.all([
      // Without the server there is no other lesson to go to, but this one can still be shown.
      lessonsBeside(panel.context.path, this.app.serviceManager.contents).catch(() => []),
      panel.context.ready,
      panel.revealed,
    ]);
    if (slidesIn(panel).length === 0) {
      this.warn(say("nothingToShow"), { autoClose: 8000 });
      return this.leave();
    }
    this.clearStage();
    this.setStage(panel);
    this.lessons = lessons;
    this.deck.goTo(cell ?? panel.content.activeCellIndex);
    this.app.shell.activateById(panel.id);
  }

  setStage(panel) {
    this.staged = new AbortController();
    const { signal } = this.staged;
    document.body.classList.add("pg-presenting");
    if (!this.bar.node.isConnected) document.body.append(this.bar.node);
    const fit = keepFitted(panel.content, this.bar.node, signal);
    this.deck = new Deck(panel, recall().essentialsOnly ?? false, () => {
      this.report();
      fit();
    });
    guard(panel.content, this.app.commands, this.act, signal);
    panel.disposed.connect(this.leave, this);
  }

  clearStage() {
    this.staged?.abort();
    this.deck?.panel.disposed.disconnect(this.leave, this);
    this.deck?.close();
    Object.assign(this, { deck: null, lessons: [], prompt: {} });
  }

  leave() {
    const notebook = this.deck?.notebook;
    this.clearStage();
    this.bar.node.remove();
    document.querySelector(".pg-contents")?.close();
    document.body.classList.remove("pg-presenting", "pg-blank");
    if (document.fullscreenElement) document.exitFullscreen();
    remember({ path: null });
    this.presenter.tell(null);
    if (notebook?.isVisible) notebook.activate();
  }

  /** After a reload. */
  async resume() {
    const { path, cell } = recall();
    if (path) await this.open(path, cell);
  }

  /** Put another file on show. Returns whether it now is. */
  async open(path, cell = 0) {
    const { commands, serviceManager } = this.app;
    this.opening = true;
    try {
      // Read first: JupyterLab would put an empty tab and two dialogs in place of a broken file.
      await serviceManager.contents.get(path, { type: "notebook", content: true });
      await this.start(await commands.execute("docmanager:open", { path }), cell);
    } catch {
      this.prompt = { notice: say("cannotOpen", { path }) };
      this.report();
    }
    this.opening = false;
    return this.deck?.panel.context.path === path;
  }

  /** Enter the lesson after (1) at its start or the one before (-1) at its end, and run it. */
  async goOnTo(path, direction) {
    if (!(await this.open(path, direction > 0 ? 0 : Number.POSITIVE_INFINITY))) return;
    this.deck.keepEssentials(this.deck.essentialsOnly);
    await this.runLesson();
  }

  async runLesson() {
    const { deck } = this;
    const failed = await this.runs.bringToLife(deck.panel);
    const first = deck.notebook.widgets.indexOf(failed[0]);
    if (first >= 0 && deck === this.deck) {
      const slide = deck.slides.findLast(({ cells }) => cells[0].index <= first) ?? deck.slides[0];
      this.prompt = { notice: say("runFailed", { number: slide.number, count: failed.length }) };
    }
    this.report();
  }

  /** Tell the bar, the presenter window and the tab's memory where the show stands. */
  report() {
    if (!this.deck?.stop) return;
    const { panel, stop, slides, essentialsOnly } = this.deck;
    const life = this.runs.lifeOf(panel);
    const { state } = life;
    const quiet = state === "done" || (state === "notRun" && this.declined.has(life));
    const status = {
      counter: say("counter", { number: stop.slide.number, total: slides.length }),
      notice: this.prompt.notice ?? (quiet ? "" : say(state)),
      offersRun: state === "notRun" && !quiet && !this.prompt.notice,
      essentialsOnly,
    };
    document.body.classList.toggle("pg-blank", this.prompt.blank ?? false);
    this.bar.draw(status);
    this.presenter.tell(this.deck, status);
    remember({ path: panel.context.path, cell: stop.cell });
  }
}
