// A picture in two rows, for a narrow screen. folding.py says which parts go where.

const outside = (value, low, length) => Math.max(0, low - value, value - low - length);
const shifted = ([x, y, ...size], [dx, dy]) => [x + dx, y + dy, ...size];

/** How far the fold moves a point: as far as the tile that is nearest to it. */
function shiftAt({ tiles }, [x, y]) {
  const gaps = tiles.map(({ box }) => outside(x, box[0], box[2]) + outside(y, box[1], box[3]));
  return tiles[gaps.indexOf(Math.min(...gaps))].shift;
}

/** A grip goes with its panel. */
function shiftOf(fold, { box: [left, top, width, height] }) {
  return shiftAt(fold, [left + width / 2, top + height / 2]);
}

export function foldedLayer(fold, layer) {
  const svg = fold.tiles.map(({ box, shift }) => {
    const [x, y, width, height] = shifted(box, shift);
    const where = `x="${x}" y="${y}" width="${width}" height="${height}"`;
    return `<svg ${where} viewBox="${box}">${layer.svg}</svg>`;
  });
  const grips = layer.grips.map((grip) => {
    const shift = shiftOf(fold, grip);
    return { ...grip, box: shifted(grip.box, shift), at: grip.at && shifted(grip.at, shift) };
  });
  const names = layer.names.map(({ names, xy }) => {
    const shift = shiftAt(fold, xy);
    return { names, xy: xy.map((value, i) => value + shift[i % 2]) };
  });
  return { ...layer, size: fold.size, svg: svg.join(""), grips, names };
}

/** A drag of this grip on the folded picture, as it would be on the whole one. */
export function unfoldedDrag(fold, grip, drag) {
  const back = shiftOf(fold, grip).map((value) => -value);
  return { ...drag, start: shifted(drag.start, back), now: shifted(drag.now, back) };
}
