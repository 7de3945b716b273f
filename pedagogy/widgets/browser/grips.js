// What can be dragged. Each grip is an element that outlives the frames, and so keeps the focus.

const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const NUDGE = 6; // The figure's pixels for one key press; five times as many with Shift.

const gap = ([x, y], [a, b]) => Math.hypot(x - a, y - b);
const within = ([x, y], [left, top, width, height]) =>
  x >= left && x <= left + width && y >= top && y <= top + height;

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

/** Give an element a place in the figure's pixels, which the style sheet scales. */
export function put(node, place) {
  for (const [i, value] of place.entries()) node.style.setProperty(`--pg-${"xywh"[i]}`, value);
}

export class Grips {
  grips = [];
  nodes = [];

  constructor(stage, locate, report, keyboard, stride = NUDGE) {
    Object.assign(this, { stage, locate, report, keyboard, stride });
    stage.addEventListener("pointerdown", (event) => this.press(event));
    stage.addEventListener("pointermove", (event) => this.move(event));
    stage.addEventListener("lostpointercapture", (event) => this.release(event));
    // A finger that rests on a handle is not asking for a menu.
    stage.addEventListener("contextmenu", (event) => this.held && swallow(event));
    stage.addEventListener("keydown", (event) => this.nudge(event));
    stage.addEventListener("focusout", () => this.forgetKeys());
  }

  place(grips) {
    this.grips = grips;
    for (const node of this.nodes.splice(grips.length)) node.remove();
    for (const [i, { at, box, label, color }] of grips.entries()) {
      this.nodes[i] ??= this.stage.appendChild(document.createElement("div"));
      const node = this.nodes[i];
      node.className = at ? "pg-grip pg-handle" : "pg-grip pg-surface";
      node.title = label;
      node.style.color = color;
      if (this.keyboard)
        Object.assign(node, { tabIndex: 0, role: "application", ariaLabel: label });
      put(node, at ?? box);
    }
  }

  /** The grip that a press would take. Of handles that overlap, it is the nearest. */
  under(event, point) {
    const { grips, nodes } = this;
    if (event.target.matches(".pg-handle")) {
      const gaps = grips.map(({ at }) => (at ? gap(at, point) : Infinity));
      return gaps.indexOf(Math.min(...gaps));
    }
    if (nodes.includes(event.target)) return nodes.indexOf(event.target);
    if (event.pointerType === "touch") return -1; // A finger here is scrolling the page.
    return grips.findIndex(({ anywhere, box }) => anywhere && within(point, box));
  }

  press(event) {
    const start = this.locate(event);
    const grip = this.under(event, start);
    if (grip < 0 || event.button !== 0 || this.held) return;
    // A handle keeps its distance from the pointer, so it does not jump when taken by its rim.
    const { at } = this.grips[grip];
    const byRim = event.target.matches(".pg-handle");
    const offset = byRim ? [at[0] - start[0], at[1] - start[1]] : [0, 0];
    this.held = { pointer: event.pointerId, offset, drag: { gesture: Math.random(), grip, start } };
    this.forgetKeys();
    this.stage.setPointerCapture(event.pointerId);
    this.stage.classList.add("pg-dragging");
    if (at && !byRim) this.move(event);
  }

  move(event) {
    const point = this.locate(event);
    if (event.pointerId === this.held?.pointer) {
      const { drag, offset } = this.held;
      this.report({ ...drag, now: [point[0] + offset[0], point[1] + offset[1]] });
    } else {
      this.stage.classList.toggle("pg-grabbable", this.under(event, point) >= 0);
    }
  }

  release({ pointerId, target }) {
    // A finger is first captured by the handle that it touches, which loses it to the stage.
    if (pointerId !== this.held?.pointer || target !== this.stage) return;
    this.held = null;
    this.stage.classList.remove("pg-dragging");
  }

  /** Key presses in one direction add up to one drag, so none is lost on a slow connection. */
  nudge(event) {
    const grip = this.nodes.indexOf(event.target);
    if (grip < 0 || !(event.key in NUDGES) || event.ctrlKey || event.altKey || event.metaKey)
      return;
    swallow(event);
    if (this.keys?.key !== event.key) {
      const { at, box } = this.grips[grip];
      const start = at ?? [box[0] + box[2] / 2, box[1] + box[3] / 2];
      this.keys = { key: event.key, drag: { gesture: Math.random(), grip, start, now: start } };
    }
    const { drag } = this.keys;
    const step = this.stride * (event.shiftKey ? 5 : 1);
    drag.now = drag.now.map((value, i) => value + step * NUDGES[event.key][i]);
    this.report({ ...drag });
  }

  forgetKeys() {
    this.keys = null;
  }
}
