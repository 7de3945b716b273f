// The frames of a recording, and which of them a control or a drag asks for.
import { unpacked } from "./unpack.js";

// What moving a control from end to end costs, in pixels of a handle's distance from the pointer.
// It settles ties; with more than two controls, many frames put the handle in about one place.
const RELUCTANCE = { few: 0.01, many: 80 };

function least(items, cost) {
  const costs = items.map(cost);
  return items[costs.indexOf(Math.min(...costs))];
}

export class Reel {
  rails = new Map();

  constructor({ controls, drags }, { patterns, backdrops, frames }) {
    Object.assign(this, { drags, backdrops, frames, patterns: patterns.map(unpacked) });
    this.lengths = controls.map(({ texts }) => texts.length);
    for (const [number, frame] of frames.entries()) frame.number = number;
  }

  /** A frame in full, as the player takes it. `on` is the number of its backdrop. */
  layer(frame) {
    const text = frame.pieces.map(([pattern, row]) => this.patterns[pattern](row)).join("");
    const [svg, names] = JSON.parse(text);
    return { ...frame, svg, names };
  }

  apart(one, other) {
    return Math.hypot(...one.map((stop, axis) => (stop - other[axis]) / this.lengths[axis]));
  }

  nearest(place, among = this.frames) {
    return least(among, (frame) => this.apart(frame.place, place));
  }

  /** The frames that differ from this one only on these axes; if none does, the nearest such set. */
  rail(from, axes) {
    const rest = ({ place }) => place.map((stop, axis) => (axes.includes(axis) ? 0 : stop));
    if (!this.rails.has(`${axes}`)) {
      const sets = {};
      for (const frame of this.frames) {
        sets[rest(frame)] ??= [];
        sets[rest(frame)].push(frame);
      }
      this.rails.set(
        `${axes}`,
        Object.values(sets).filter((set) => set.length > 1),
      );
    }
    const here = rest(from);
    return least(this.rails.get(`${axes}`), ([frame]) => this.apart(rest(frame), here)) ?? [from];
  }

  grips(frame) {
    return [...this.backdrops[frame.on].grips, ...frame.grips];
  }

  /** Where a drag that began on the frame `from` has come to. */
  dragged(from, { grip, start, now }) {
    const { axes, heeds, twins, gears } = this.drags[grip];
    const rail = this.rail(from, axes);
    if (gears) {
      const place = [...from.place];
      const step = [now[0] - start[0], now[1] - start[1]];
      for (const [i, axis] of axes.entries()) place[axis] = geared(gears[i], place[axis], step);
      return this.nearest(place, rail);
    }
    const miss = (at) =>
      at ? Math.hypot(heeds[0] * (at[0] - now[0]), heeds[1] * (at[1] - now[1])) : Infinity;
    const reluctance = RELUCTANCE[axes.length > 2 ? "many" : "few"];
    return least(rail, (frame) => {
      const grips = this.grips(frame);
      const missed = Math.min(...twins.map((twin) => miss(grips[twin]?.at)));
      return Math.hypot(missed, reluctance * this.apart(frame.place, from.place));
    });
  }

  /** Some frames on the way between two. */
  between(from, to, count) {
    return Array.from({ length: count }, (_, i) =>
      this.nearest(from.place.map((stop, axis) => stop + ((to.place[axis] - stop) * i) / count)),
    );
  }
}

/** The stop to which a step across a surface takes a slider. */
function geared({ stops, rates, wraps }, stop, [across, down]) {
  const span = stops.at(-1) - stops[0];
  let value = stops[stop] + rates[0] * across + rates[1] * down;
  if (wraps) value -= span * Math.floor((value - stops[0]) / span);
  return stops.indexOf(least(stops, (each) => Math.abs(each - value)));
}
