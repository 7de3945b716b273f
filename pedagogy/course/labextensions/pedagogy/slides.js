// How cells make up slides. Everything here only reads the notebook.
import { say } from "./text.js";

const HEADING = /^#{1,6} +(.+)$/gm;
const FENCED_CODE = /^```.*?^```/gms;
const CHECK = /\bexercises\.check\(/;

export const slideType = (model) => model.getMetadata("slideshow")?.slide_type;

/** What matters about a cell, as plain data. */
export function describe(model, index) {
  const source = model.sharedModel.getSource();
  const prose = model.type === "markdown" ? source.replace(FENCED_CODE, "```").trim() : "";
  return {
    index,
    source,
    type: slideType(model),
    headings: [...prose.matchAll(HEADING)],
    checks: model.type === "code" && CHECK.test(source),
    deeper: model.getMetadata("tags")?.includes("deeper") ?? false,
  };
}

/** A notebook with no slide types breaks at its headings, or failing that at every cell. */
function openingRule(cells) {
  const typed = (cell) => ["slide", "subslide"].includes(cell.type);
  const headed = (cell) => cell.headings.length > 0;
  return [typed, headed].find((rule) => cells.some(rule)) ?? (() => true);
}

function split(cells, opens) {
  const groups = [];
  for (const cell of cells) {
    if (opens(cell) || groups.length === 0) groups.push([]);
    groups.at(-1).push(cell);
  }
  return groups;
}

/** An exercise runs from the last heading before its check to the end of the slide. */
function exerciseOn(cells) {
  const check = cells.findIndex((cell) => cell.checks);
  if (check < 0) return { exercise: [] };
  const heading = cells.slice(0, check).findLastIndex((cell) => cell.headings.length > 0);
  const [first, ...rest] = cells.slice(Math.max(heading, 0));
  const teachesFirst = first.headings.at(-1)?.index > 0;
  return teachesFirst ? { exercise: rest, halfExercise: first } : { exercise: [first, ...rest] };
}

export function slidesOf(cells) {
  const onScreen = cells.filter((cell) => !["notes", "skip"].includes(cell.type));
  const groups = split(onScreen, openingRule(onScreen));
  return groups.map((group, place) => {
    const number = place + 1;
    const span = cells.slice(place && group[0].index, groups[number]?.[0].index);
    const { exercise, halfExercise } = exerciseOn(group);
    const extras = group.filter((cell) => cell.deeper || exercise.includes(cell));
    return {
      number,
      title: group.flatMap((cell) => cell.headings)[0]?.[1] ?? say("untitled", { number }),
      cells: group,
      notes: span.filter((cell) => cell.type === "notes").map((cell) => cell.source),
      optional: extras.includes(group[0]),
      extras,
      halfExercise,
    };
  });
}

/** What each key press shows. An optional slide keeps its stops, since one can jump to it. */
export function stopsOf(slides, essentialsOnly) {
  return slides.flatMap((slide) => {
    const trimmed = essentialsOnly && !slide.optional;
    const kept = (cell) => !(trimmed && slide.extras.includes(cell));
    const steps = split(slide.cells, (cell) => cell.type === "fragment")
      .map((step) => step.filter(kept).map((cell) => cell.index))
      .filter((step) => step.length > 0);
    return steps.map(([cell], step) => ({
      slide,
      cell,
      shown: steps.slice(0, step + 1).flat(),
      waiting: steps.slice(step + 1).flat(),
      halved: trimmed ? slide.halfExercise?.index : undefined,
      leftOut: essentialsOnly && slide.optional,
    }));
  });
}
