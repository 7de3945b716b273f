// The strip under the slide: a message, the buttons and the slide counter.
import { button, element } from "./dom.js";
import { say } from "./text.js";

const TOOLS = ["back", "next", "contents", "presenter", "essentials", "fullScreen", "leave"];

export class Bar {
  constructor(act) {
    const buttonFor = (action) => button(say(action), () => act(action), say(`${action}Hint`));
    const tools = TOOLS.map(buttonFor);
    this.essentials = tools[TOOLS.indexOf("essentials")];
    this.notice = element("span", { className: "pg-notice", role: "status" });
    this.offer = element("span", { className: "pg-offer" }, ...["run", "decline"].map(buttonFor));
    this.counter = button("", () => act("contents"), say("contentsHint"));
    this.counter.className = "pg-counter";
    this.node = element(
      "div",
      // A click leaves the focus on the slide, where the keys work.
      { className: "pg-bar", onmousedown: (event) => event.preventDefault() },
      this.notice,
      this.offer,
      element("span", { className: "pg-tools" }, ...tools),
      this.counter,
    );
  }

  draw({ counter, notice, offersRun, essentialsOnly }) {
    this.counter.textContent = counter;
    // A screen reader would read the same message out again.
    if (this.notice.textContent !== notice) this.notice.textContent = notice;
    this.offer.hidden = !offersRun;
    this.essentials.ariaPressed = essentialsOnly;
  }
}
