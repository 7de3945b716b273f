// Shows the layers that frames.py describes. It knows nothing of where they come from.
import { Grips } from "./grips.js";
import { Names } from "./names.js";

const FILM_MS = 800;
const MARKUP = `
  <div class="pg-stage">
    <svg class="pg-picture" role="img">
      <g aria-hidden="true"></g><g aria-hidden="true"></g><g class="pg-lit"></g>
    </svg>
    <div class="pg-name" hidden></div>
  </div>
  <div class="pg-caption" aria-live="polite"></div>`;

export class Player {
  /** `onDrag({ gesture, grip, start, now })` hears of drags, in the figure's pixels. */
  constructor(node, { onDrag, keyboard, stride }) {
    node.classList.add("pg-player");
    node.innerHTML = MARKUP;
    this.node = node;
    [this.stage, this.caption] = node.children;
    this.picture = this.stage.firstElementChild;
    const locate = (event) => this.locate(event);
    const drag = (report) => {
      this.stop();
      onDrag(report);
    };
    this.grips = new Grips(this.stage, locate, drag, keyboard, stride);
    this.names = new Names(this.stage, locate);
  }

  /** Where a pointer is in the figure, however the page is zoomed or scaled. */
  locate({ clientX, clientY }) {
    const { left, top, width } = this.picture.getBoundingClientRect();
    const scale = this.size[0] / width;
    return [(clientX - left) * scale, (clientY - top) * scale];
  }

  /** The picture to rest on. While a film runs, it waits for the end. */
  show(backdrop, frame) {
    this.resting = [backdrop, frame];
    if (!this.running) this.draw(backdrop, frame);
  }

  /** Run through some frames, and come to rest. */
  play(film) {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const [backdrop] = this.resting;
    const start = performance.now();
    const next = () => {
      const frame = film[Math.floor((film.length * (performance.now() - start)) / FILM_MS)];
      if (!frame) return this.stop();
      this.draw(backdrop, frame);
      this.running = requestAnimationFrame(next);
    };
    cancelAnimationFrame(this.running);
    this.caption.ariaBusy = true; // A screen reader should say only the last caption.
    next();
  }

  stop() {
    if (!this.running) return;
    cancelAnimationFrame(this.running);
    this.running = this.caption.ariaBusy = null;
    this.draw(...this.resting);
  }

  draw(usual, frame) {
    const backdrop = frame.on ?? usual;
    if (backdrop === this.backdrop && frame === this.frame) return;
    const [below, above] = this.picture.children;
    this.stage.hidden = !backdrop.size;
    if (backdrop !== this.backdrop && backdrop.size) {
      this.size = backdrop.size;
      this.node.style.setProperty("--pg-across", this.size[0]);
      this.node.style.setProperty("--pg-down", this.size[1]);
      this.picture.setAttribute("viewBox", `0 0 ${this.size.join(" ")}`);
      this.picture.setAttribute("aria-label", backdrop.description);
      below.innerHTML = backdrop.svg;
    }
    if (frame.svg !== this.frame?.svg) above.innerHTML = frame.svg ?? "";
    this.caption.hidden = frame.caption === undefined;
    this.caption.classList.toggle("pg-error", Boolean(frame.failed));
    if (frame.caption !== this.frame?.caption) this.caption.innerHTML = frame.caption ?? "";
    const both = (key) => [...(backdrop[key] ?? []), ...(frame[key] ?? [])];
    this.grips.place(both("grips"));
    this.names.place(both("names"));
    Object.assign(this, { backdrop, frame });
  }
}
