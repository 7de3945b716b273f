// What each key and button does to the show.
import { openContents } from "./contents.js";
import { neighbour } from "./lessons.js";
import { remember } from "./memory.js";
import { say } from "./text.js";

// An action may return a prompt: a notice, with whatever the very next action needs to know.
// It is given that of the action before it, as `prompt`.
export const ACTIONS = {
  next: (show, prompt) => move(show, 1, prompt),
  back: (show, prompt) => move(show, -1, prompt),
  first: ({ deck }) => deck.goTo((deck.ahead(-1).at(-1) ?? deck.stop).cell),
  last: ({ deck }) => deck.goTo((deck.ahead(1).at(-1) ?? deck.stop).cell),
  contents: (show) => openContents(show.deck, show.lessons, (path) => show.open(path)),

  digit(_show, prompt, key) {
    const number = (prompt.number ?? "") + key;
    return { number, notice: say("typedNumber", { number }) };
  },
  jump({ deck }, { number }) {
    const slide = deck.slides[number - 1];
    if (slide) deck.goTo(slide.cells[0].index);
    else if (number) return { notice: say("noSuchSlide", { number }) };
  },
  enter: (show, prompt) => (prompt.number ? ACTIONS.jump(show, prompt) : editCode(show.deck)),

  runCell: (show) => runCell(show, 0),
  runAndAdvance: (show) => runCell(show, 1),
  stopTyping: ({ deck }) => deck.select(deck.notebook.activeCellIndex),
  run: (show) => void show.runLesson(),
  decline: (show) => void show.declined.add(show.runs.lifeOf(show.deck.panel)),

  essentials({ deck }) {
    const essentialsOnly = !deck.essentialsOnly;
    remember({ essentialsOnly });
    deck.keepEssentials(essentialsOnly);
    return { notice: say(essentialsOnly ? "essentialsOn" : "essentialsOff") };
  },
  presenter: ({ presenter }) => (presenter.open() ? {} : { notice: say("popUpBlocked") }),
  blank: () => ({ blank: true, notice: say("blanked") }),
  fullScreen() {
    if (document.fullscreenElement) document.exitFullscreen();
    else document.documentElement.requestFullscreen();
  },
  escape: (show, prompt) => (prompt.number ? {} : show.leave()),
  leave: (show) => show.leave(),
};

/** Leaving a lesson takes a second press, so that one click too many does no harm. */
function move(show, direction, prompt) {
  const { deck, lessons } = show;
  const [stop] = deck.ahead(direction);
  if (stop) return deck.goTo(stop.cell);
  const lesson = neighbour(lessons, deck.panel.context.path, direction);
  if (!lesson) return { notice: say(direction > 0 ? "lastSlide" : "firstSlide") };
  if (prompt.direction === direction) return void show.goOnTo(lesson.path, direction);
  const notice = say(direction > 0 ? "lessonAfter" : "lessonBefore", { lesson: lesson.name });
  return { direction, notice };
}

function editCode(deck) {
  const [index] = deck.codeCells();
  if (index === undefined) return;
  deck.select(index);
  deck.notebook.mode = "edit";
}

function runCell({ deck, runs }, advance) {
  const cells = deck.codeCells();
  if (cells.length === 0) return;
  deck.select(cells[advance] ?? cells[0]);
  runs.run(deck.panel, [deck.notebook.widgets[cells[0]]]);
}
