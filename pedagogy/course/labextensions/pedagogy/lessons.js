// Which notebooks are lessons, and the other lessons in a notebook's folder.
import { slideType } from "./slides.js";

const LESSON = /^(\d\d)_.*\.ipynb$/;
const numberOf = (path) => Number(LESSON.exec(path.split("/").at(-1))?.[1]);

/** By what it holds, since a student may rename it: it has slides, and imports the package. */
export function isLesson(model) {
  const cells = [...model.cells];
  const imports = (cell) => /^import pedagogy\b/m.test(cell.sharedModel.getSource());
  return cells.some((cell) => slideType(cell) === "slide") && cells.some(imports);
}

/** In teaching order. A copy such as 05_name-Copy1 comes after its original. */
export async function lessonsBeside(path, contents) {
  const folder = await contents.get(path.split("/").slice(0, -1).join("/"));
  return folder.content
    .filter((file) => LESSON.test(file.name))
    .map(({ path, name }) => ({ path, name: name.replace(/\.ipynb$/, ""), number: numberOf(path) }))
    .sort((a, b) => a.number - b.number || a.name.length - b.name.length);
}

/** The lesson after (1) or before (-1) the one at `path`, if there is one. */
export function neighbour(lessons, path, direction) {
  const distance = (lesson) => direction * (lesson.number - numberOf(path));
  return lessons
    .filter((lesson) => distance(lesson) > 0)
    .sort((a, b) => distance(a) - distance(b))[0];
}
