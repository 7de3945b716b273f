// Is a notebook alive? Its stored outputs cannot tell, since they look the same with no kernel,
// so the kernel is asked. The show, the banner and the widgets all take their answer from here.
import { recallWidgets } from "./unsaved.js";

export const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const GONE = ["restarting", "autorestarting", "terminating", "dead"];

const sourceOf = (model) => model.sharedModel.getSource().trim();
export const isCode = (model) => model.type === "code" && sourceOf(model) !== "";

/** JupyterLab saves a widget as a view. `pedagogy refresh` leaves a mark in the view's place. */
export const isWidget = ({ data, metadata }) =>
  Boolean(data?.[WIDGET_VIEW] || metadata?.pedagogy?.widget);

/** The code that a kernel has run since it started, and the ids of its widgets. */
async function ask(kernel) {
  const everything = { hist_access_type: "range", session: 0, start: 1, raw: true, output: false };
  const [history, comms] = await Promise.all([
    kernel.requestHistory(everything),
    kernel.requestCommInfo({ target_name: "jupyter.widget" }),
  ]);
  return {
    sources: (history.content.history ?? []).map(([, , source]) => source.trim()),
    widgets: Object.keys(comms.content.comms ?? {}),
  };
}

/** Announces each change with a "change" event. */
export class Life extends EventTarget {
  kernel = null; // While it can be reached.
  answered = false;
  waiting = new Set(); // Ids of the cells that were here before the kernel, and have not run in it.
  running = new Map(); // By cell id, the promise of the kernel's reply.
  widgets = new Set(); // Ids of the kernel's widgets.
  unsaved = recallWidgets();

  constructor({ model, sessionContext, ready }) {
    super();
    Object.assign(this, { model, sessionContext });
    ready.then(() => this.forget());
    for (const signal of ["kernelChanged", "statusChanged", "connectionStatusChanged"]) {
      sessionContext[signal].connect(() => this.follow());
    }
    sessionContext.iopubMessage.connect((_, message) => this.hear(message));
  }

  announce() {
    this.dispatchEvent(new Event("change"));
  }

  get cells() {
    return [...(this.model.cells ?? [])].filter(isCode);
  }

  follow() {
    const kernel = this.sessionContext.session?.kernel;
    const reachable = kernel?.connectionStatus === "connected" && !GONE.includes(kernel.status);
    if (this.kernel && (this.kernel !== kernel || !reachable)) this.forget();
    if (!this.kernel && reachable) this.meet(kernel);
    // With no kernel in reach, only the status tells "starting" from "shut down".
    if (!this.kernel) this.announce();
  }

  hear({ header, content }) {
    // When another tab restarts the kernel, its status never says so, but the sender changes.
    if (this.sender && this.sender !== header.session) {
      this.forget();
      this.follow();
    }
    this.sender = header.session;
    if (header.msg_type === "comm_open") this.widgets.add(content.comm_id);
  }

  forget() {
    Object.assign(this, { kernel: null, answered: false, sender: null, meeting: null });
    this.waiting = new Set(this.cells.map(({ id }) => id));
    this.widgets.clear();
    this.announce();
  }

  async meet(kernel) {
    const meeting = ask(kernel).catch(() => null); // A restart cancels the questions.
    Object.assign(this, { kernel, meeting });
    const answer = await meeting;
    if (!answer || meeting !== this.meeting) return;
    for (const cell of this.cells) {
      if (answer.sources.includes(sourceOf(cell))) this.waiting.delete(cell.id);
    }
    this.answered = true;
    for (const id of answer.widgets) this.widgets.add(id);
    this.announce();
  }

  /** Follow a cell that has been sent to the kernel. One that fails has still been run. */
  async track({ id }, reply) {
    this.running.set(id, reply);
    this.announce();
    const status = (await reply.catch(() => null))?.content.status;
    if (this.running.get(id) !== reply) return;
    this.running.delete(id);
    if (status === "ok" || status === "error") this.waiting.delete(id);
    else this.waiting.add(id); // Run All stopped above it, or the kernel did.
    this.announce();
  }

  /** The id of the live widget that an output stands for, if there is one. */
  widgetFor(output) {
    const ids = [output.data[WIDGET_VIEW]?.model_id, this.unsaved(output)];
    return ids.find((id) => this.widgets.has(id));
  }

  /** Has this cell yet to run in the present kernel? */
  awaits(cell) {
    return isCode(cell) && this.waiting.has(cell.id) && !this.running.has(cell.id);
  }

  /** The same, or it shows a widget that the kernel does not have. */
  needsRun(cell) {
    const isStill = (output) => isWidget(output) && !this.widgetFor(output);
    return this.awaits(cell) || (isCode(cell) && cell.sharedModel.getOutputs().some(isStill));
  }

  get hasNoKernel() {
    return (
      this.sessionContext.hasNoKernel || this.sessionContext.session?.kernel?.status === "dead"
    );
  }

  /** "connecting", "notRun", "running" or "done". */
  get state() {
    const catchingUp = [...this.running.keys()].some((id) => this.waiting.has(id));
    if (this.kernel && catchingUp) return "running";
    if (!this.answered && !this.hasNoKernel) return "connecting";
    return this.cells.some((cell) => this.needsRun(cell)) ? "notRun" : "done";
  }

  /** Resolves when a kernel has answered, starting one if it was shut down. */
  async wake() {
    const { sessionContext } = this;
    if (this.hasNoKernel) {
      await sessionContext.changeKernel({ name: sessionContext.specsManager.specs.default });
    }
    while (!this.answered) {
      await new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
    }
  }
}
