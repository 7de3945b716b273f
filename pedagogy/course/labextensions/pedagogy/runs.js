// Has a lesson been run? Its stored outputs cannot tell: they look the same with no kernel.

const codeCells = (panel) =>
  panel.content.widgets.filter(
    ({ model }) => model.type === "code" && model.sharedModel.getSource().trim(),
  );

export class Runs {
  done = new WeakSet(); // Cell models that their present kernel has run.
  changed = () => {};

  constructor(notebooks, actions) {
    this.actions = actions;
    actions.executionScheduled.connect((_, { cell }) => {
      cell.addClass("pg-busy");
      this.changed();
    });
    actions.executed.connect((_, { cell, success }) => {
      cell.removeClass("pg-busy");
      if (success) this.done.add(cell.model);
      this.changed();
    });
    notebooks.widgetAdded.connect((_, panel) => {
      panel.sessionContext.kernelChanged.connect(() => this.forget(panel));
      panel.sessionContext.statusChanged.connect((_, status) => {
        if (["restarting", "autorestarting", "dead"].includes(status)) this.forget(panel);
      });
    });
  }

  forget(panel) {
    for (const cell of panel.content.widgets) {
      this.done.delete(cell.model);
      cell.removeClass("pg-busy");
    }
    this.changed();
  }

  /** "done", "running" or "notRun". */
  state(panel) {
    const missing = codeCells(panel).filter(({ model }) => !this.done.has(model));
    if (missing.length === 0) return "done";
    return missing.some((cell) => cell.hasClass("pg-busy")) ? "running" : "notRun";
  }

  /** Unlike JupyterLab's Run commands, this neither moves the active cell nor adds one. */
  async run(panel, cells) {
    await panel.sessionContext.ready;
    return this.actions.runCells(panel.content, cells, panel.sessionContext);
  }

  /** Run the whole lesson, and return the index of the cell that failed, or -1. */
  async runAll(panel) {
    const cells = codeCells(panel);
    for (const cell of cells) cell.addClass("pg-busy"); // The kernel may still be starting.
    const succeeded = await this.run(panel, cells);
    for (const cell of cells) cell.removeClass("pg-busy");
    const isError = (output) => output.output_type === "error";
    const failed = ({ model }) => model.outputs?.toJSON().some(isError);
    return succeeded ? -1 : panel.content.widgets.findIndex(failed);
  }
}
