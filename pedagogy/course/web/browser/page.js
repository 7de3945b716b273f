// Wakes what every page may have. Until then, and with scripts off, a page is plain reading.
import { all } from "./dom.js";
import { wakeMemory } from "./memory.js";
import { wakeContents, wakeLesson } from "./progress.js";
import { wakeDownload } from "./saving.js";
import { wakeScrollers } from "./scrollers.js";
import { wakeSearch } from "./search.js";
import { wakeStepper } from "./steps.js";
import { wakeSwitch, wakeTheme } from "./theme.js";

/** Beside the text there is room for the outline to stay open. The width is that of layout.css. */
function wakeOutline(details) {
  const roomy = matchMedia("(min-width: 75rem)");
  roomy.onchange = () => Object.assign(details, { open: roomy.matches });
  roomy.onchange();
}

const PARTS = {
  ".theme": wakeSwitch,
  ".lesson": wakeLesson,
  ".outline details": wakeOutline,
  ".stepper": wakeStepper,
  ".lesson main": wakeScrollers,
  "a[href^='download/'][download]": wakeDownload,
  "main.contents": wakeContents,
  "[role=search]": wakeSearch,
};

wakeMemory();
wakeTheme();
document.addEventListener("DOMContentLoaded", () => {
  for (const [selector, wake] of Object.entries(PARTS)) all(selector).forEach(wake);
});
