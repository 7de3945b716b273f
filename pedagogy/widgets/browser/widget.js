// Connects a player to its kernel, through anywidget.
import { Player } from "./player.js";

const REST_MS = 45; // Longer than the gap between the repeats of a key that is held down.

/** Once a control has come to rest, ask for the frames on either side of it. */
function initialize({ model }) {
  let timer;
  model.on("change:frame", () => {
    clearTimeout(timer);
    if (model.get("moved")) timer = setTimeout(() => model.send("rested"), REST_MS);
  });
  return () => clearTimeout(timer);
}

/** If the control's next move is to one of these frames, `show` it without waiting for Python. */
async function anticipate(model, frames, show) {
  const [origin, id] = [model.get("frame"), model.get("moved")];
  if (frames.length === 0) return;
  const control = await model.widget_manager.get_model(id);
  control.once("change:value change:index", () => {
    const now = control.get("index") ?? control.get("value");
    const found = frames.find(([number]) => Math.abs(number - now) < 1e-9);
    if (found && model.get("frame") === origin) show(found[1]);
  });
}

function render({ model, el }) {
  function onDrag(drag) {
    model.set("drag", drag);
    model.save_changes();
  }
  const player = new Player(el, { onDrag, keyboard: model.get("keyboard") });
  const show = (frame) => player.show(model.get("backdrop"), frame);
  model.on("change:backdrop change:frame change:moved", () => show(model.get("frame")));
  model.on("msg:custom", ({ film, ahead }) => {
    if (film) player.play(film);
    else anticipate(model, ahead, show);
  });
  show(model.get("frame"));
  return () => player.stop();
}

export default { initialize, render };
