// Connects a player to a recording, which recording.py describes, in place of a kernel.
import { CONTROLS, element } from "./controls.js";
import { foldedLayer, unfoldedDrag } from "./fold.js";
import { Player } from "./player.js";
import { Reel } from "./reel.js";
import { unsqueezed } from "./unpack.js";

const GLIDE_FRAMES = 24;
const NARROW = 560; // Pixels. Below this, the words of a whole row of panels are too small to read.

class Replay extends Player {
  constructor(node, recording, reel) {
    const keyboard = recording.controls.some(({ kind }) => !kind);
    super(node, { onDrag: (drag) => this.follow(drag), keyboard, stride: recording.stride });
    this.reel = reel;
    this.controls = recording.controls.flatMap((control, axis) => {
      const choose = (i) => this.go(reel.rail(this.frame, [axis])[i]);
      return control.kind ? { axis, ...CONTROLS[control.kind](control, choose) } : [];
    });
  }

  /** Show the picture folded, or whole if there is no `fold`. */
  arrange(fold) {
    if (this.backdrops && fold === this.fold) return;
    this.fold = fold;
    this.backdrops = this.reel.backdrops.map((backdrop) => this.arranged(backdrop));
    this.node.classList.toggle("pg-folded", Boolean(fold));
    if (this.frame) this.go(this.reel.frames[this.resting[1].number]);
  }

  arranged(layer) {
    return this.fold ? foldedLayer(this.fold, layer) : layer;
  }

  layer(frame) {
    return { ...this.arranged(this.reel.layer(frame)), on: this.backdrops[frame.on] };
  }

  go(frame) {
    const layer = this.layer(frame);
    this.show(layer.on, layer);
    this.stop();
  }

  glide(frame) {
    const film = this.reel.between(this.frame, frame, GLIDE_FRAMES);
    this.go(frame);
    this.play(film.map((each) => this.layer(each)));
  }

  follow(drag) {
    if (this.held?.gesture !== drag.gesture)
      this.held = { gesture: drag.gesture, from: this.reel.frames[this.frame.number] };
    const { from } = this.held;
    const grip = this.reel.grips(from)[drag.grip];
    if (!grip || !this.reel.drags[drag.grip]) return;
    const frame = this.reel.dragged(from, this.fold ? unfoldedDrag(this.fold, grip, drag) : drag);
    if (frame.number !== this.frame.number) this.go(frame);
  }

  /** The controls follow the picture, so they never show a value that it does not have. */
  draw(backdrop, frame) {
    super.draw(backdrop, frame);
    for (const { axis, show } of this.controls) {
      const stops = this.reel.rail(frame, [axis]).map(({ place }) => place[axis]);
      show(stops, frame.place[axis]);
    }
  }
}

/** Fill `node` with an explorer that needs no Python. */
export async function replay(node, recording) {
  const reel = new Reel(recording, await unsqueezed(recording.packed));
  const player = new Replay(element("div"), recording, reel);
  const button = (label, onclick) => element("button", { type: "button", onclick }, label);
  const reset = () => player.go(reel.frames[recording.opening]);
  const bar = element(
    "div",
    { className: "pg-controls" },
    ...player.controls.map((control) => control.node),
    ...recording.buttons.map(({ label, to }) =>
      button(label, () => player.glide(reel.frames[to[player.frame.number]])),
    ),
    button(recording.reset, reset),
  );
  const whole = element("div", { className: "pg-replay" }, bar, player.node);
  whole.append(element("p", { className: "pg-aside pg-fold-note" }, recording.foldNote));
  if (recording.note) whole.append(element("p", { className: "pg-aside" }, recording.note));
  const fit = () =>
    player.arrange((whole.clientWidth || innerWidth) < NARROW ? recording.fold : null);
  node.replaceChildren(whole);
  fit();
  reset();
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(whole);
}
