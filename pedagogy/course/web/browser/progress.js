// What the reader has finished, by lesson number and exercise name, so in every language at once.
import { all, say } from "./dom.js";
import { recall, remember, watch } from "./memory.js";

const lessonKey = (node) => `lesson ${node.dataset.lesson}`;
const exercisesOf = (node) => JSON.parse(node.dataset.exercises);

/** Solving the last exercise of the essential path ticks the box, as the reader may too. */
export function wakeLesson(lesson) {
  const box = lesson.querySelector(".finish input");
  const essential = Object.entries(exercisesOf(lesson)).flatMap(([name, is]) => (is ? name : []));
  box.addEventListener("change", () => remember(lessonKey(lesson), box.checked));
  lesson.addEventListener("pg-solved", ({ detail: { name } }) => {
    remember(name, true);
    if (essential.includes(name) && essential.every(recall)) remember(lessonKey(lesson), true);
  });
  watch(() => {
    box.checked = Boolean(recall(lessonKey(lesson)));
  });
}

function showCard(card) {
  const names = Object.keys(exercisesOf(card));
  for (const node of all(".solved", card))
    say(node, { done: names.filter(recall).length, total: names.length });
  card.querySelector(".finished").hidden = !recall(lessonKey(card));
}

export function wakeContents(contents) {
  const cards = all("[data-lesson]", contents);
  const resume = contents.querySelector(".resume");
  watch(() => {
    cards.forEach(showCard);
    const finished = cards.map((card) => Boolean(recall(lessonKey(card))));
    const done = finished.filter(Boolean).length;
    say(contents.querySelector(".tally"), { done, total: cards.length });
    const next = cards[finished.lastIndexOf(true) + 1] ?? cards[finished.indexOf(false)];
    resume.hidden = !next;
    if (!next || !done) return;
    const link = next.querySelector("a");
    resume.href = link.href;
    say(resume, { lesson: link.textContent });
  });
}
