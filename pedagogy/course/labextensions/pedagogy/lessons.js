// The other lessons in a notebook's folder.

const LESSON = /^(\d\d)_.*\.ipynb$/;
const numberOf = (path) => Number(LESSON.exec(path.split("/").at(-1))?.[1]);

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
