// The show's end of the line to the presenter window. That window is a plain page that is told
// what to display: it never opens the notebook, so the file has a single writer.
import { notesHtml, titleHtml } from "./markdown.js";
import { recall, remember } from "./memory.js";
import { say } from "./text.js";

/** A lesson's notes close a run of slides, so they are wanted before their own slide comes. */
async function script(deck) {
  const { slide, waiting } = deck.stop;
  const { rendermime } = deck.notebook;
  const noted = deck.slides.slice(slide.number - 1).find(({ notes }) => notes.length > 0);
  const next = deck.nextSlide();
  return {
    title: await titleHtml(rendermime, slide.title),
    notesLabel: say(noted === slide ? "ownNotes" : noted ? "notesAhead" : "noNotes", noted),
    notes: noted ? await notesHtml(rendermime, noted.notes) : "",
    nextLabel: say(next ? (waiting.length > 0 ? "moreOnSlide" : "nextSlide") : "endOfLesson"),
    next: next ? await titleHtml(rendermime, next.title) : "",
  };
}

export class Presenter {
  sending = Promise.resolve();

  constructor(act) {
    // The name is remembered, so the two windows find each other after either one reloads.
    this.name =
      recall().channel ?? `pedagogy-${crypto.getRandomValues(new Uint32Array(2)).join("")}`;
    remember({ channel: this.name });
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data: { action, key } }) => {
      this.listening = true;
      if (action) act(action, key);
      else this.tell(this.deck, this.status);
    };
    this.channel.postMessage("anyone there");
    window.addEventListener("pagehide", () => this.channel.postMessage(null));
  }

  /** Returns whether the browser allowed it. */
  open() {
    const page = new URL(`presenter.html#${this.name}`, import.meta.url);
    const opened = window.open(page, this.name, "popup,width=900,height=640");
    opened?.focus();
    return opened !== null;
  }

  /** Send where the show stands, or with no deck that it has stopped. Messages stay in order. */
  tell(deck, status) {
    Object.assign(this, { deck, status });
    if (!this.listening) return;
    const send = async () => {
      if (status !== this.status) return; // There is newer news behind this in the queue.
      const light = document.body.dataset.jpThemeLight !== "false";
      this.channel.postMessage(deck ? { ...status, ...(await script(deck)), light } : null);
    };
    this.sending = this.sending.then(send).catch(console.error);
  }
}
