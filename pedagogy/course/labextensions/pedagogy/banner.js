// A line between a notebook's toolbar and its cells: a message and some buttons.
import { element } from "./dom.js";

export class Banner {
  constructor(Widget, panel, className, ...buttons) {
    this.message = element("span", { role: "status" });
    const node = element("div", { className: `pg-banner ${className}` }, this.message, ...buttons);
    this.widget = new Widget({ node });
    this.widget.hide();
    this.header = panel.contentHeader;
    this.header.addWidget(this.widget);
  }

  /** With no message, the banner goes away. */
  say(message = "") {
    if (message === this.message.textContent) return;
    Object.assign(this.message, { textContent: message, title: message });
    this.widget.setHidden(!message);
    this.header.fit();
  }
}
