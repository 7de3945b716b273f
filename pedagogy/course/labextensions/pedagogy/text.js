// Everything that the plugin says, as whole sentences with named slots.
import { recall, remember } from "./memory.js";

// `pedagogy lab` puts the translations in JupyterLab's page, and the presenter window inherits
// that tab's memory. A plain `jupyter lab` has none, and speaks English.
const page = document.getElementById("jupyter-config-data");
if (page) remember({ language: JSON.parse(page.textContent).pedagogyLanguage });
export const language = recall().language ?? { tag: "en", messages: {} };
const plurals = new Intl.PluralRules(language.tag);

// Babel finds the messages by these two names. Each gives a message's forms by plural category.
const N_ = (message) => ({ other: language.messages[message] ?? message });
const ngettext = (one, other) => language.messages[one] ?? { one, other };

const TEXT = {
  description: N_("Presents a lesson as slides, and brings a saved lesson to life."),
  category: N_("Slide show"),
  present: N_("Present"),
  presentHint: N_("Present this notebook as slides, from the selected cell"),
  showNotes: N_("Show Speaker Notes"),
  nothingToShow: N_("There is nothing to present: every cell is skipped or is a speaker note."),

  back: N_("Back"),
  backHint: N_("Go back (Page Up, ← or Shift+Space)"),
  next: N_("Next"),
  nextHint: N_("Go on (Page Down, → or Space)"),
  contents: N_("Slides"),
  contentsHint: N_("Go to any slide or lesson (G)"),
  presenter: N_("Notes"),
  presenterHint: N_("Open the presenter window, with the notes and a clock (P)"),
  essentials: N_("Essentials only"),
  essentialsHint: N_("Leave out the exercises and the deeper slides (E)"),
  fullScreen: N_("Full screen"),
  fullScreenHint: N_("Fill the screen, or stop filling it (F)"),
  leave: N_("Leave"),
  leaveHint: N_("Leave the show (Esc)"),
  run: N_("Run it"),
  runHint: N_("Run every code cell that has not been run, from the top (R)"),
  decline: N_("Not now"),
  declineHint: N_("Present the outputs as they are"),

  counter: N_("{number} / {total}"),
  untitled: N_("Slide {number}"),
  lessons: N_("Lessons"),
  notRun: N_("This lesson has not been run since it was opened or restarted."),
  connecting: N_("Waiting for Python…"),
  running: N_("The lesson is running…"),
  runFailed: ngettext(
    "A cell on slide {number} ended in an error. The other cells were run.",
    "{count} cells ended in errors, the first on slide {number}. The other cells were run.",
  ),
  firstSlide: N_("This is the first slide."),
  lastSlide: N_("This is the last slide."),
  lessonBefore: N_("This is the first slide. Press again to open and run {lesson}."),
  lessonAfter: N_("This is the last slide. Press again to open and run {lesson}."),
  cannotOpen: N_("{path} cannot be opened."),
  typedNumber: N_("Press Enter to go to slide {number}."),
  noSuchSlide: N_("There is no slide {number}."),
  essentialsOn: N_("Exercises and deeper slides are left out."),
  essentialsOff: N_("Every slide is shown."),
  blanked: N_("The screen is blank. Press Space to see the slide."),
  popUpBlocked: N_("The browser blocked the presenter window. Allow pop-ups here, then press P."),

  bringToLife: N_("Bring the lesson to life"),
  bringToLifeHint: N_(
    "Run every code cell that has not been run, from the top. Your code stays as it is",
  ),
  asSaved: N_("These results are saved ones. When you run a cell, those above it are run first."),
  partlyRun: N_("Some of these results are still saved ones."),
  cellFailed: ngettext(
    "The lesson has been run, but a cell ended in an error.",
    "The lesson has been run, but {count} cells ended in errors.",
  ),
  showFailed: ngettext("Show that cell", "Show the first of them"),
  widgetSaved: N_("This is a saved view. Its controls appear when the lesson is run."),
  widgetStopped: N_(
    "This widget has stopped, and its controls are gone. This is its opening view.",
  ),
  typedWords: N_("You had typed this before the widget stopped. It is not saved, so copy it:"),

  olderEdition: N_("This lesson has a newer edition. Your copy and your answers stay as they are."),
  newEdition: N_("Open the new edition"),
  newEditionHint: N_("Put the new lessons in a folder beside yours, and open this one there"),
  noEdition: N_("The new edition could not be copied: {message}"),

  presenterTitle: N_("Presenter window"),
  stopped: N_("The show is not running. Press Present in JupyterLab."),
  ownNotes: N_("Notes for this slide"),
  notesAhead: N_("Notes ahead, on slide {number}"),
  noNotes: N_("There are no more notes in this lesson."),
  nextSlide: N_("Next slide"),
  moreOnSlide: N_("Next slide, after the rest of this one"),
  endOfLesson: N_("The lesson ends here."),
  elapsed: N_("{time} elapsed"),
  resetTimer: N_("Reset the timer"),
};

/** The slot `count` chooses among plural forms. */
export function say(id, slots = {}) {
  const form = TEXT[id][plurals.select(slots.count)] ?? TEXT[id].other;
  return form.replace(/\{(\w+)\}/g, (_, name) => slots[name]);
}
