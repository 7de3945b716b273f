// What the plugin adds to JupyterLab: a slide show, and lessons that say whether they are alive.
import { element } from "./dom.js";
import { Editions } from "./edition.js";
import { NotesInReading } from "./notes.js";
import { Reading } from "./reading.js";
import { keepBookmark, keepUnchanged } from "./returning.js";
import { Runs } from "./runs.js";
import { Show } from "./show.js";
import { showStills } from "./stills.js";
import { say } from "./text.js";

export async function definePlugin(borrow) {
  const { INotebookTracker, NotebookActions } = await borrow("@jupyterlab/notebook");
  const { ICommandPalette, Notification } = await borrow("@jupyterlab/apputils");
  const { CodeCell } = await borrow("@jupyterlab/cells");
  const { IDocumentWidgetOpener } = await borrow("@jupyterlab/docmanager");
  const { OutputArea } = await borrow("@jupyterlab/outputarea");
  const { ServerConnection } = await borrow("@jupyterlab/services");
  const { IStateDB } = await borrow("@jupyterlab/statedb");
  const lumino = await borrow("@lumino/widgets");
  return {
    id: "pedagogy:show",
    description: say("description"),
    autoStart: true,
    requires: [INotebookTracker, IDocumentWidgetOpener, IStateDB],
    optional: [ICommandPalette],
    activate(app, notebooks, opener, workspace, palette) {
      addStyles("show.css", "controls.css", "reading.css");
      const runs = new Runs(notebooks, NotebookActions, CodeCell);
      const editions = new Editions(app, ServerConnection, lumino.Widget);
      const readings = new WeakMap(); // An output knows its notebook only by the renderers.
      showStills(OutputArea, lumino, (rendermime) => readings.get(rendermime));
      app.docRegistry.addWidgetExtension("Notebook", {
        createNew(panel) {
          readings.set(panel.content.rendermime, new Reading(lumino.Widget, panel, runs));
          editions.watch(panel);
          keepUnchanged(panel);
          // A second view of an open notebook has drawn its outputs already.
          for (const cell of panel.content.widgets) cell.outputArea?.onStateChanged();
        },
      });
      app.restored.then(() => keepBookmark(notebooks, workspace));

      const show = new Show(app, notebooks, runs, Notification.warning);
      addCommands(app.commands, notebooks, show, new NotesInReading(notebooks));
      for (const command of ["pedagogy:present", "pedagogy:show-notes"]) {
        palette?.addItem({ command, category: say("category") });
      }
      opener.opened.connect((_, opened) => show.follow(opened));
      app.restored.then(() => show.resume());
    },
  };
}

function addStyles(...files) {
  for (const file of files) {
    const href = new URL(file, import.meta.url);
    document.head.append(element("link", { rel: "stylesheet", href }));
  }
}

function addCommands(commands, notebooks, show, notes) {
  commands.addCommand("pedagogy:present", {
    label: say("present"),
    caption: say("presentHint"),
    isEnabled: () => notebooks.currentWidget !== null,
    execute: () => (show.deck ? show.leave() : show.start(notebooks.currentWidget)),
  });
  commands.addCommand("pedagogy:show-notes", {
    label: say("showNotes"),
    isToggled: () => notes.visible,
    execute: () => notes.toggle(),
  });
  notebooks.currentChanged.connect(() => commands.notifyCommandChanged("pedagogy:present"));
}
