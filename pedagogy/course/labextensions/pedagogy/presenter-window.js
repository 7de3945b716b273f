// The presenter window: it displays what the show sends, keeps time, and sends key presses back.
import { button } from "./dom.js";
import { actionFor } from "./keys.js";
import { recall, remember } from "./memory.js";
import { language, say } from "./text.js";

// The other actions need the slide in front of you, or a gesture in its own window.
const REMOTE = ["next", "back", "first", "last", "digit", "jump", "essentials", "run", "blank"];
const channel = new BroadcastChannel(location.hash.slice(1));
const part = (id) => document.getElementById(id);

function display(view) {
  for (const id of ["counter", "notesLabel", "nextLabel"]) part(id).textContent = view?.[id] ?? "";
  // These three have been through JupyterLab's sanitiser.
  for (const id of ["title", "notes", "next"]) part(id).innerHTML = view?.[id] ?? "";
  part("notice").textContent = view?.notice ?? say("stopped");
  part("runButton").hidden = !view?.offersRun;
  part("essentialsButton").ariaPressed = view?.essentialsOnly ?? false;
  if (view) document.documentElement.style.colorScheme = view.light ? "light" : "dark";
}

function tick() {
  const now = new Date();
  const seconds = Math.floor((now - recall().timerStart) / 1000);
  const time = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  part("clock").textContent = now.toLocaleTimeString([], { timeStyle: "short" });
  part("elapsed").textContent = say("elapsed", { time });
}

function resetTimer() {
  remember({ timerStart: Date.now() });
  tick();
}

function forward(event) {
  const meaning = actionFor(event);
  const action = meaning === "enter" ? "jump" : meaning;
  if (!REMOTE.includes(action)) return;
  event.preventDefault();
  if (!event.repeat) channel.postMessage({ action, key: event.key });
}

function addButtons(nav) {
  for (const action of ["back", "next", "essentials", "run"]) {
    const remote = button(say(action), () => channel.postMessage({ action }), say(`${action}Hint`));
    nav.append(Object.assign(remote, { id: `${action}Button` }));
  }
  nav.append(button(say("resetTimer"), resetTimer));
  nav.onmousedown = (event) => event.preventDefault(); // Or Enter would press the button again.
}

const greet = () => channel.postMessage({});

document.documentElement.lang = language.tag;
document.title = say("presenterTitle");
addButtons(document.querySelector("nav"));
document.addEventListener("keydown", forward);
// Following a link here would load a second JupyterLab, with a second copy of the file.
document.addEventListener("click", (event) => {
  const link = event.target.closest("a");
  if (link?.origin === location.origin) event.preventDefault();
});
channel.onmessage = ({ data }) => (data === "anyone there" ? greet() : display(data));
display(null);
greet();
if (recall().timerStart) tick();
else resetTimer();
setInterval(tick, 1000);
