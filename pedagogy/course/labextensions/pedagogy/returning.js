// Coming back to a lesson: finding it again, and finding it as it was left.

/** `pedagogy lab` reads the bookmark from the workspace, to open that notebook next time. */
export function keepBookmark(notebooks, workspace) {
  function mark() {
    const path = notebooks.currentWidget?.context.path;
    if (path) workspace.save("pedagogy:bookmark", { path });
  }
  const followName = (panel) => panel.context.pathChanged.connect(mark);
  notebooks.forEach(followName);
  notebooks.widgetAdded.connect((_, panel) => followName(panel));
  notebooks.currentChanged.connect(mark);
  mark();
}

/** JupyterLab notes the kernel's version in a notebook, and autosave would take that for an edit. */
export async function keepUnchanged({ model, context }) {
  await context.ready;
  const { setMetadata } = model;
  model.setMetadata = (key, value) => {
    const { dirty } = model;
    setMetadata.call(model, key, value);
    if (["kernelspec", "language_info"].includes(key)) model.dirty = dirty;
  };
}
