// A still picture gives way to its recording as the reader comes near it.
import { replay } from "../../../widgets/browser/replay.js";
import { all, load } from "./dom.js";

const asleep = new Set(all("[data-recording]"));

async function wakeExplorer(node) {
  if (!asleep.delete(node)) return;
  try {
    await replay(node, await load(node.dataset.recording));
  } catch (error) {
    node.querySelector(".notice").hidden = false;
    throw error;
  }
}

const approach = new IntersectionObserver(
  (entries) => {
    for (const { isIntersecting, target } of entries) if (isIntersecting) wakeExplorer(target);
  },
  { rootMargin: "150% 0px" },
);
for (const node of asleep) approach.observe(node);

// Tab would jump over controls that are not there yet.
addEventListener("keydown", ({ key }) => key === "Tab" && asleep.forEach(wakeExplorer));
