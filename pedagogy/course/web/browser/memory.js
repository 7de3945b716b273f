// Yes-or-no facts about the reader. Each is the time when it was set, negative for a no.
const STORE = "pg-progress";
const facts = {};

function learn(read) {
  try {
    for (const [key, time] of Object.entries(JSON.parse(read()) ?? {}))
      if (Math.abs(time) > Math.abs(facts[key] ?? 0)) facts[key] = time;
  } catch {} // Storage may be refused or spoilt. The facts then last as long as the page.
}

function share() {
  learn(() => localStorage.getItem(STORE));
  try {
    localStorage.setItem(STORE, JSON.stringify(facts));
  } catch {}
  dispatchEvent(new Event("pg-remembered"));
}

/** True, false, or undefined if it was never set. */
export const recall = (key) => (key in facts ? facts[key] > 0 : undefined);

export function remember(key, yes) {
  facts[key] = Math.max(Date.now(), Math.abs(facts[key] ?? 0) + 1) * (yes ? 1 : -1);
  share();
}

/** Call this now, and whenever the facts may have changed. */
export function watch(show) {
  addEventListener("pg-remembered", show);
  show();
}

/** Firefox gives each file on the disk a storage of its own, so links carry the facts along. */
function carry({ target }) {
  const link = target.closest("a[href]");
  const leaves = link?.protocol === "file:" && link.pathname !== location.pathname;
  if (leaves && link.pathname.endsWith(".html") && Object.keys(facts).length)
    link.search = new URLSearchParams({ [STORE]: JSON.stringify(facts) });
}

export function wakeMemory() {
  if (location.protocol === "file:") {
    learn(() => new URLSearchParams(location.search).get(STORE));
    if (location.search) history.replaceState(null, "", location.pathname + location.hash);
    for (const event of ["click", "auxclick"]) addEventListener(event, carry);
  }
  share();
  addEventListener("pageshow", share); // Back may bring a page as it was left.
  addEventListener("storage", () => {
    learn(() => localStorage.getItem(STORE));
    dispatchEvent(new Event("pg-remembered"));
  });
}
