// Finds sections in the index that search.py wrote, whatever their accents, capitals and dashes.
import { load, say } from "./dom.js";

const EXCERPT = [60, 140]; // letters before and after a match

/** Letter for letter, so that a match's place is the same in the original. */
const plain = (text) =>
  text.replace(/[-–]/g, " ").replace(/[^\0-@[-~]/g, (c) => c.toLowerCase().normalize("NFD")[0]);

/** A term's definition comes first, then headings, and then whatever says it most. */
function score({ terms, title, text }, words) {
  if (!words.every((word) => text.includes(word) || title.includes(word))) return 0;
  const phrase = words.join(" ");
  const defined = terms.includes(phrase) ? 2 : Number(terms.some((term) => term.includes(phrase)));
  const mentions = Math.min(text.split(phrase).length, 9);
  return 20 * defined + 10 * title.includes(phrase) + mentions;
}

function tag(name, ...children) {
  const node = document.createElement(name);
  node.append(...children);
  return node;
}

function excerpt({ text, folded }, words) {
  const word = [words.join(" "), ...words].find((each) => folded.text.includes(each)) ?? "";
  const start = folded.text.indexOf(word);
  const end = start + word.length;
  const before = text.slice(0, start).replace(new RegExp(`^.+ (?=.{${EXCERPT[0]}})`), "… ");
  const after = text.slice(end).replace(new RegExp(`^(.{${EXCERPT[1]}}\\S*) .+`), "$1 …");
  return tag("p", before, tag("mark", text.slice(start, end)), after);
}

function result(section, words) {
  const link = Object.assign(tag("a", section.title), { href: section.address });
  return tag("li", link, tag("small", section.lesson), excerpt(section, words));
}

async function sections() {
  return (await load("assets/search.js")).map((section) => {
    const [title, text, ...terms] = [section.title, section.text, ...section.terms].map(plain);
    return { ...section, folded: { title, text, terms } };
  });
}

export function wakeSearch(form) {
  const [input, status, list] = ["input", "p", "ol"].map((name) => form.querySelector(name));
  let index;
  async function search() {
    index ??= sections();
    const known = await index;
    const words = plain(input.value.normalize()).split(/\s+/).filter(Boolean);
    const scored = words.length ? known.map((each) => [score(each.folded, words), each]) : [];
    const found = scored.filter(([points]) => points).sort(([a], [b]) => b - a);
    list.replaceChildren(...found.map(([, each]) => result(each, words)));
    if (words.length) say(status, { count: found.length });
    else status.textContent = "";
  }
  input.addEventListener("input", search);
  form.addEventListener("submit", (event) => event.preventDefault());
  if (location.hash === `#${input.id}`) input.focus();
}
