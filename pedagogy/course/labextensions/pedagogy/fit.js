// Scale the slide to the screen, now and whenever either of them changes.

// In the slide's own pixels. A screen of any shape shows at least WIDTH × HEIGHT of them.
const WIDTH = 1120;
const HEIGHT = 690;
const WIDEST = 1400; // Longer lines of prose are hard to follow.
const SMALLEST = 0.3; // Nobody could read a slide that shrank more, so it scrolls instead.
const SCROLLERS = ".cm-scroller, .jp-RenderedHTMLCommon, .jp-OutputArea-output";
const FRAMES = ".pg-player, .widget-readout"; // What changes with each move of a slider.
const HELD = ".pg-dragging, .noUi-active";

/** How much of the longest line of code, formula or table is out of sight. */
function hiddenWidth(slide) {
  const scrollers = slide.querySelectorAll(`:is(.pg-shown, .pg-waiting) :is(${SCROLLERS})`);
  return Math.max(0, ...[...scrollers].map((node) => node.scrollWidth - node.clientWidth));
}

/** Explorers' pictures share the height that the slide has left over, or that it lacks. */
function sizePictures(slide, height) {
  const pictures = slide.querySelectorAll(":is(.pg-shown, .pg-waiting) .pg-stage").length;
  slide.style.setProperty("--pg-spare", "0px");
  const spare = Math.floor((height - slide.offsetHeight - 1) / pictures);
  if (pictures > 0) slide.style.setProperty("--pg-spare", `${spare}px`);
}

function fit({ viewportNode: slide, outerNode: screen }, bar) {
  const room = { width: window.innerWidth, height: window.innerHeight - bar.offsetHeight };
  const usual = Math.min(room.width / WIDTH, room.height / HEIGHT);
  const width = Math.min(room.width / usual, WIDEST);
  slide.style.setProperty("--pg-width", `${width}px`);
  const needed = Math.min(width + hiddenWidth(slide), width / SMALLEST);
  slide.style.setProperty("--pg-width", `${needed}px`);
  const across = Math.min(usual, room.width / needed);
  sizePictures(slide, room.height / across);
  const down = room.height / slide.offsetHeight;
  const scrolls = down < SMALLEST * usual;
  const scale = scrolls ? across : Math.min(across, down);
  slide.style.setProperty("--pg-scale", scale);
  slide.style.setProperty("--pg-left", `${(room.width - scale * needed) / 2}px`);
  screen.style.setProperty("--pg-height", `${room.height}px`);
  if (scrolls === screen.classList.contains("pg-scrolls")) return;
  screen.classList.toggle("pg-scrolls", scrolls);
  screen.scrollTop = 0; // The browser would bring back that of the ordinary view.
}

/** Keep the slide fitted until `signal` aborts. Returns a function that fits it at once. */
export function keepFitted(notebook, bar, signal) {
  const now = () => fit(notebook, bar);
  let frame;
  function soon() {
    cancelAnimationFrame(frame);
    // A caption may gain a line during a drag, and nothing should move under the pointer.
    frame = requestAnimationFrame(() => (notebook.node.querySelector(HELD) ? soon() : now()));
  }
  const sizes = new ResizeObserver(soon);
  for (const node of [notebook.viewportNode, notebook.node, bar]) sizes.observe(node);
  // A line that grows longer changes no size, since it scrolls inside its cell.
  const content = new MutationObserver((changes) => {
    if (!changes.every(({ target }) => target.closest?.(FRAMES))) soon();
  });
  content.observe(notebook.viewportNode, { subtree: true, childList: true, characterData: true });
  signal.addEventListener("abort", () => {
    sizes.disconnect();
    content.disconnect();
    cancelAnimationFrame(frame);
  });
  return now;
}
