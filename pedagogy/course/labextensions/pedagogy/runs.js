// Running what a notebook's kernel has not: all of it, or what lies above a cell.
import { isLesson } from "./lessons.js";
import { isCode, Life } from "./life.js";

// JupyterLab's way to ask that an error should not cancel the cells queued behind it.
const CARRY_ON = { tags: ["raises-exception"] };

const hasFailed = ({ model }) =>
  model.type === "code" &&
  model.sharedModel.getOutputs().some(({ output_type }) => output_type === "error");

export class Runs {
  lives = new WeakMap(); // By document, since two views of a notebook have one kernel.
  changed = () => {};

  constructor(notebooks, actions, CodeCell) {
    Object.assign(this, { actions, CodeCell });
    actions.executionScheduled.connect((_, { cell }) => {
      const panel = notebooks.find(({ content }) => content.widgets.includes(cell));
      if (panel && isCode(cell.model)) this.prepare(panel, cell);
    });
  }

  lifeOf({ context }) {
    if (!this.lives.has(context)) {
      const life = new Life(context);
      life.addEventListener("change", () => this.changed(life));
      this.lives.set(context, life);
    }
    return this.lives.get(context);
  }

  /** JupyterLab is about to send this cell. In a lesson, those above it get in first. */
  prepare(panel, cell) {
    const life = this.lifeOf(panel);
    const { widgets } = panel.content;
    const above = widgets.slice(0, widgets.indexOf(cell)).filter(({ model }) => life.awaits(model));
    if (isLesson(panel.model)) this.send(panel, above);
    // The request is made as soon as this signal has been handled.
    life.track(
      cell.model,
      Promise.resolve().then(() => cell.outputArea.future?.done),
    );
  }

  send(panel, cells) {
    const life = this.lifeOf(panel);
    const replies = cells.map((cell) =>
      this.CodeCell.execute(cell, panel.sessionContext, CARRY_ON),
    );
    return Promise.all(cells.map(({ model }, index) => life.track(model, replies[index])));
  }

  /** Unlike JupyterLab's Run commands, this neither moves the active cell nor adds one. */
  async run(panel, cells) {
    await panel.sessionContext.ready;
    return this.actions.runCells(panel.content, cells, panel.sessionContext);
  }

  /** Run each cell that needs it, even below one that fails. Returns those that did. */
  async bringToLife(panel) {
    const life = this.lifeOf(panel);
    await life.wake();
    const cells = panel.content.widgets.filter(({ model }) => life.needsRun(model));
    await this.send(panel, cells);
    return cells.filter((cell) => !cell.isDisposed && hasFailed(cell));
  }
}
