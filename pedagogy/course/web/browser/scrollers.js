// Whatever is too wide for the page scrolls by itself, and then the keyboard can reach it.
import { all } from "./dom.js";

const SCROLLERS = "pre, .output, .wide, p, ul, ol, .pg-answer";

export function wakeScrollers(main) {
  const observer = new ResizeObserver((entries) => {
    const wide = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
    for (const [i, { target }] of entries.entries())
      if (wide[i]) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
  });
  for (const node of all(SCROLLERS, main)) observer.observe(node);
}
