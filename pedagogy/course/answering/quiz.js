// Wakes each exercise on a page. Python wrote its rules as intervals, and this only compares.
(() => {
  const DECIMAL = String.raw`([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)`;
  const NUMBER = new RegExp(`^${DECIMAL}(?:/${DECIMAL})?(%)?$`, "i");

  /** What a box holds: a number, NaN if that cannot be read, or null if it is blank. */
  function read(input) {
    if (input.type !== "text") return Number(input.checked);
    if (/^[. ]*$/.test(input.value)) return null;
    const text = input.value.replace(/[−–]/g, "-").replace(/[°º]/g, "").replace(/,/g, ".");
    const tight = text.replace(/\s+(?=[%/])|([-/])\s+/g, "$1").trim();
    const [, top, bottom = 1, percent] = NUMBER.exec(tight) ?? [];
    const value = top / bottom / (percent ? 100 : 1);
    return Math.abs(value) < 1e100 ? value : Number.NaN;
  }

  /** The answer as a test asks to see it: sorted, with columns of given lengths, or multiplied. */
  function seen(values, { sorted, lengths, times = 1 }) {
    const column = (i) => values.filter((_, j) => j % lengths.length === i % lengths.length);
    const stretch = (x, i) => (x / (Math.hypot(...column(i)) || 1)) * lengths[i % lengths.length];
    if (sorted) return [...values].sort((a, b) => a - b);
    return values.map(lengths ? stretch : (x) => x * times);
  }

  /** The entries that lie outside whichever of a test's boxes fits best. */
  function misses(values, test, sets) {
    const entries = seen(values, test);
    const inside = (x, set) => sets[set].some(([low, high]) => low <= x && x <= high);
    return test.boxes
      .map((box) => box.flatMap((set, i) => (inside(entries[i], set) ? [] : [i])))
      .reduce((best, next) => (next.length < best.length ? next : best));
  }

  /** The reply to an answer, and the entries to mark. */
  function judge(inputs, { rules, tests, sets, replies, blank, unreadable }) {
    const values = inputs.map(read);
    const where = (faulty) => values.flatMap((x, i) => (faulty(x) ? [i] : []));
    if (values.includes(null)) return [blank, []];
    if (inputs[0].type !== "text" && !values.includes(1)) return [blank, []];
    if (values.includes(Number.NaN)) return [unreadable, where(Number.isNaN)];
    const holds = (i) => misses(values, tests[i], sets).length <= (tests[i].spare ?? 0);
    const { reply, marks } = rules.find((r) => r.when.every(holds) && !r.unless.some(holds));
    return [replies[reply], marks === null ? [] : misses(values, tests[marks], sets)];
  }

  /** A browser may refuse storage, and an exercise works without it. */
  function stored(use) {
    try {
      return use(localStorage);
    } catch {
      return null;
    }
  }

  /** A phone's number pad may have no minus sign, and has no fraction bar. */
  function addKeys(form, inputs) {
    let [box] = inputs;
    form.addEventListener("focusin", ({ target }) => {
      if (inputs.includes(target)) box = target;
    });
    for (const key of form.querySelectorAll("[data-key]")) {
      key.addEventListener("mousedown", (event) => event.preventDefault()); // The pad stays up.
      key.addEventListener("click", () => {
        const [minus] = /^\s*[-−–]/.exec(box.value) ?? [""];
        if (key.dataset.key === "-")
          box.value = minus ? box.value.slice(minus.length) : `-${box.value}`;
        else box.setRangeText("/", box.selectionStart, box.selectionEnd, "end");
        box.focus();
        box.dispatchEvent(new Event("input", { bubbles: true }));
      });
    }
  }

  function show(form, inputs, [reply, marked] = [{ id: "", html: "" }, []]) {
    const status = form.querySelector(".pg-reply");
    status.innerHTML = reply.html;
    status.dataset.id = reply.id;
    for (const [i, input] of inputs.entries())
      input.setAttribute("aria-invalid", marked.includes(i));
  }

  function wake(exercise) {
    const name = exercise.dataset.exercise;
    const form = exercise.querySelector("form");
    const inputs = [...form.querySelectorAll("input")];
    const marking = JSON.parse(form.querySelector("script")?.textContent ?? "null");
    const field = inputs[0].type === "text" ? "value" : "checked";
    const key = `pg-answer:${name}`;
    const keep = (judged) => {
      const answer = inputs.map((input) => input[field]);
      stored((storage) => storage.setItem(key, JSON.stringify({ answer, judged })));
    };
    const solved = () =>
      exercise.dispatchEvent(new CustomEvent("pg-solved", { bubbles: true, detail: { name } }));

    const kept = stored((storage) => JSON.parse(storage.getItem(key)));
    if (kept?.answer?.length === inputs.length) {
      for (const [i, input] of inputs.entries()) input[field] = kept.answer[i];
      if (marking && kept.judged) show(form, inputs, judge(inputs, marking));
    }
    form.addEventListener("input", () => {
      keep(false);
      if (marking)
        show(form, inputs); // A verdict never stands beside another answer.
      else if (inputs[0].checked) solved();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      if (!marking) return;
      const verdict = judge(inputs, marking);
      show(form, inputs, verdict);
      keep(true);
      if (verdict[0].id === "right") solved();
    });
    addKeys(form, inputs);
    form.hidden = false;
  }

  const wakeAll = () => document.querySelectorAll(".pg-exercise[data-exercise]").forEach(wake);
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", wakeAll);
  else wakeAll();
})();
