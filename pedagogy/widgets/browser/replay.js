// Connects a player to a recording, which recording.py describes, in place of a kernel.
import { CONTROLS, element } from "./controls.js";
import { Player } from "./player.js";
import { Reel } from "./reel.js";
import { unsqueezed } from "./unpack.js";

const GLIDE_FRAMES = 24;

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

  go(frame) {
    const layer = this.reel.layer(frame);
    this.show(layer.on, layer);
    this.stop();
  }

  glide(frame) {
    const film = this.reel.between(this.frame, frame, GLIDE_FRAMES);
    this.go(frame);
    this.play(film.map((each) => this.reel.layer(each)));
  }

  follow(drag) {
    if (this.held?.gesture !== drag.gesture)
      this.held = { gesture: drag.gesture, from: this.reel.frames[this.frame.number] };
    const frame = this.reel.dragged(this.held.from, drag);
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
  if (recording.note) whole.append(element("p", { className: "pg-steps-note" }, recording.note));
  reset();
  node.replaceChildren(whole);
}
