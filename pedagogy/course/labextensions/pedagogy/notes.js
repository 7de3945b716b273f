// Speaker notes hold answers, so the ordinary view hides them until somebody asks.
import { recall, remember } from "./memory.js";
import { slideType } from "./slides.js";

const isNotes = (cell) => slideType(cell.model) === "notes";

export class NotesInReading {
  constructor(notebooks) {
    this.toggle(recall().notesVisible ?? false);
    notebooks.widgetAdded.connect((_, { content: notebook }) => {
      this.mark(notebook);
      notebook.modelContentChanged.connect(() => this.mark(notebook));
      notebook.model.cells.changed.connect(() => this.mark(notebook));
      notebook.stateChanged.connect((_, { name, oldValue, newValue }) => {
        // Later, so that whatever moved the active cell has finished.
        if (name === "activeCellIndex")
          queueMicrotask(() => this.pass(notebook, newValue - oldValue));
      });
    });
  }

  toggle(visible = !this.visible) {
    this.visible = visible;
    document.body.classList.toggle("pg-notes-visible", visible);
    remember({ notesVisible: visible });
  }

  mark(notebook) {
    for (const cell of notebook.widgets) {
      // An author who has just made this cell a note should not see it vanish.
      const retyped = cell.node.dataset.pgNotes === "false" && isNotes(cell);
      if (retyped && cell === notebook.activeCell) this.toggle(true);
      cell.node.dataset.pgNotes = isNotes(cell);
    }
  }

  /** Carry the selection past hidden notes, or the next key would act on a cell out of sight. */
  pass(notebook, direction) {
    const { activeCell, activeCellIndex, widgets } = notebook;
    if (this.visible || notebook.hasClass("pg-show") || !activeCell || !isNotes(activeCell)) return;
    const after = widgets.slice(activeCellIndex).find((cell) => !isNotes(cell));
    const before = widgets.slice(0, activeCellIndex).findLast((cell) => !isNotes(cell));
    const index = widgets.indexOf(direction > 0 ? (after ?? before) : (before ?? after));
    if (index < 0) return this.toggle(true);
    if (notebook.isSelected(activeCell)) notebook.extendContiguousSelectionTo(index);
    else notebook.activeCellIndex = index;
    notebook.scrollToItem(index).catch(() => {}); // It rejects if a later scroll overtakes it.
  }
}
