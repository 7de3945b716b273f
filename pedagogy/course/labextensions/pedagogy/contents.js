// The list from which to jump to any slide, or to another lesson.
import { button, element } from "./dom.js";
import { titleHtml } from "./markdown.js";
import { say } from "./text.js";

const STEPS = { ArrowDown: 1, ArrowRight: 1, PageDown: 1, ArrowUp: -1, ArrowLeft: -1, PageUp: -1 };

export function openContents(deck, lessons, openLesson) {
  const dialog = element("dialog", { className: "pg-contents", ariaLabel: say("contents") });

  function entry(label, choose) {
    return button(label, () => {
      dialog.close();
      choose();
    });
  }

  function slideEntry(slide) {
    const choice = entry(slide.title, () => deck.goTo(slide.cells[0].index));
    choice.autofocus = slide === deck.stop.slide;
    choice.classList.toggle("pg-left-out", deck.essentialsOnly && slide.optional);
    titleHtml(deck.notebook.rendermime, slide.title).then((html) => {
      choice.innerHTML = html;
    });
    return element("li", {}, choice);
  }

  const lessonEntry = ({ name, path }) =>
    element(
      "li",
      {},
      entry(name, () => openLesson(path)),
    );
  dialog.append(
    element("h2", {}, say("contents")),
    element("ol", {}, ...deck.slides.map(slideEntry)),
  );
  if (lessons.length > 0) {
    dialog.append(
      element("h2", {}, say("lessons")),
      element("ul", {}, ...lessons.map(lessonEntry)),
    );
  }
  dialog.onkeydown = (event) => moveFocus(dialog, event);
  dialog.onclick = (event) => event.target === dialog && dialog.close();
  dialog.onclose = () => dialog.remove();
  document.body.append(dialog);
  dialog.showModal();
}

function moveFocus(dialog, event) {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const choices = [...dialog.querySelectorAll("button")];
  choices[choices.indexOf(event.target) + STEPS[event.key]]?.focus();
}
