// Tell the reader of an older edition of a lesson, and fetch the new one on request.
import { Banner } from "./banner.js";
import { button } from "./dom.js";
import { recall, remember } from "./memory.js";
import { say } from "./text.js";

export class Editions {
  constructor(app, ServerConnection, Widget) {
    Object.assign(this, { app, ServerConnection, Widget });
  }

  async request(method) {
    const settings = this.app.serviceManager.serverSettings;
    const url = `${settings.baseUrl}pedagogy/edition`;
    const response = await this.ServerConnection.makeRequest(url, { method }, settings);
    const body = await response.json();
    if (!response.ok) throw new Error(body.message);
    return body;
  }

  async watch(panel) {
    const { context, model } = panel;
    await context.ready;
    // A JupyterLab that was not started by `pedagogy lab` knows of no editions.
    const current = await this.request("GET").catch(() => ({}));
    if (panel.isDisposed) return;
    const name = () => context.path.split("/").at(-1);

    function draw() {
      const edition = current[name()];
      const older = edition && edition !== model.getMetadata("pedagogy")?.edition;
      banner.say(older && !recall().keepsEdition ? say("olderEdition") : "");
    }

    const open = () => this.open(name()).then(draw, (error) => banner.say(say("noEdition", error)));
    function decline() {
      remember({ keepsEdition: true });
      draw();
    }
    const buttons = [
      button(say("newEdition"), open, say("newEditionHint")),
      button(say("decline"), decline),
    ];
    const banner = new Banner(this.Widget, panel, "pg-edition", ...buttons);
    context.pathChanged.connect(draw, panel);
    draw();
  }

  async open(name) {
    const { folder } = await this.request("POST");
    await this.app.commands.execute("filebrowser:open-path", { path: `${folder}/${name}` });
  }
}
