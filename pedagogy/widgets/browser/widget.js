// Connects a player to its kernel, through anywidget.
import { Player } from "./player.js";

function render({ model, el }) {
  function onDrag(drag) {
    model.set("drag", drag);
    model.save_changes();
  }
  const player = new Player(el, { onDrag, keyboard: model.get("keyboard") });
  const show = () => player.show(model.get("backdrop"), model.get("frame"));
  model.on("change:backdrop change:frame", show);
  model.on("msg:custom", ({ film }) => player.play(film));
  show();
  return () => player.stop();
}

export default { render };
