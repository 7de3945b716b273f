// What the plugin adds to JupyterLab: two commands, and a show that survives a reload.
import { element } from "./dom.js";
import { NotesInReading } from "./notes.js";
import { Runs } from "./runs.js";
import { Show } from "./show.js";
import { say } from "./text.js";

export async function definePlugin(borrow) {
  const { INotebookTracker, NotebookActions } = await borrow("@jupyterlab/notebook");
  const { ICommandPalette, Notification } = await borrow("@jupyterlab/apputils");
  const { IDocumentWidgetOpener } = await borrow("@jupyterlab/docmanager");
  return {
    id: "pedagogy:show",
    description: "Presents a lesson as slides.",
    autoStart: true,
    requires: [INotebookTracker, IDocumentWidgetOpener],
    optional: [ICommandPalette],
    activate(app, notebooks, opener, palette) {
      addStyles("show.css", "controls.css");
      const runs = new Runs(notebooks, NotebookActions);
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
