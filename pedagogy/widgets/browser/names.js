// Pointing at a mark names it, and lights every mark of that name.
import { put } from "./grips.js";

const REACH = { mouse: 14, pen: 14, touch: 24 }; // In the figure's pixels.

export class Names {
  marks = [];

  constructor(stage, locate) {
    this.stage = stage;
    this.label = stage.querySelector(".pg-name");
    this.rings = stage.querySelector(".pg-lit");
    const point = (event) => {
      const dragging = event.type === "pointermove" && stage.matches(".pg-dragging");
      this.light(dragging ? null : this.nearest(locate(event), REACH[event.pointerType]));
    };
    stage.addEventListener("pointermove", point);
    stage.addEventListener("pointerdown", point);
    // A finger leaves as soon as it has tapped, and its name stays until the next tap.
    stage.addEventListener("pointerleave", ({ pointerType }) => {
      if (pointerType !== "touch") this.light(null);
    });
    stage.addEventListener("pointercancel", () => this.light(null));
  }

  /** The marks have moved, and a name that is lit goes with its own. */
  place(sets) {
    this.marks = sets.flatMap(({ names, xy }, set) =>
      names.map((name, i) => ({ name, set, x: xy[2 * i], y: xy[2 * i + 1] })),
    );
    const { lit } = this;
    if (lit) this.light(this.marks.find(({ name, set }) => name === lit.name && set === lit.set));
  }

  nearest([x, y], reach) {
    let [found, least] = [null, reach];
    for (const mark of this.marks) {
      const distance = Math.hypot(mark.x - x, mark.y - y);
      if (distance <= least) [found, least] = [mark, distance];
    }
    return found;
  }

  light(mark) {
    if (mark === this.lit) return;
    this.lit = mark;
    this.label.hidden = !mark;
    const same = mark ? this.marks.filter(({ name }) => name === mark.name) : [];
    this.rings.innerHTML = same.map(({ x, y }) => `<circle cx="${x}" cy="${y}" r="9"/>`).join("");
    this.label.textContent = mark?.name ?? "";
    if (!mark) return;
    put(this.label, [mark.x, mark.y]);
    this.label.classList.toggle("pg-below", this.label.offsetTop < this.label.offsetHeight + 16);
  }
}
