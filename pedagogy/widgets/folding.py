"""How to cut a row of panels into two rows, for a phone. `browser/fold.js` does the cutting."""

from typing import Any

from matplotlib.axes import Axes
from matplotlib.transforms import Bbox

from pedagogy.widgets.explorer import Explorer

MARGIN = 8  # pixels around what the opening frame shows, for what other frames may show
WORTHWHILE = 0.8  # of the figure's width


def extent(artists: list[Any]) -> Bbox:
    return Bbox.union([artist.get_tightbbox() for artist in artists])


def cuts(left: list[Axes], right: list[Axes]) -> list[list[Bbox]]:
    """The parts of the figure that make two rows. There are none if the panels overlap."""
    first, second = extent(left), extent(right)
    if first.x1 > second.x0 + 1:
        return []
    middle, rows = (first.x1 + second.x0) / 2, [[first.padded(MARGIN)], [second.padded(MARGIN)]]
    rows[0][0].x1, rows[1][0].x0 = min(rows[0][0].x1, middle), max(rows[1][0].x0, middle)
    if right[0].get_shared_y_axes().joined(left[0], right[0]):  # it needs the labels again
        low, high = rows[1][0].intervaly
        rows[1].insert(0, Bbox.from_extents(first.x0 - MARGIN, low, left[0].bbox.x0 - 6, high))
    return rows


def width(rows: list[list[Bbox]]) -> float:
    return max(sum(float(box.width) for box in row) for row in rows)


def folded(explorer: Explorer) -> dict[str, Any] | None:
    """The folded picture's `size`, and `tiles`: each a `box` of the figure and its `shift`."""
    figure = explorer.figure
    with explorer.moving_parts():
        panels = sorted(filter(Axes.get_visible, figure.axes), key=lambda ax: ax.bbox.x0)
        keys = [[extent([key]).padded(2)] for key in (*figure.legends, *figure.texts)]
        ways = [cuts(panels[:i], panels[i:]) for i in range(1, len(panels))]
    rows = min((rows + keys for rows in ways if rows), key=width, default=None)
    if rows is None or (across := width(rows)) > WORTHWHILE * figure.bbox.width:
        return None
    tiles, y = [], 0.0
    for row in rows:
        x = (across - width([row])) / 2
        for box in map(explorer.camera.vectors.place, row):
            tiles.append({"box": box, "shift": [round(x - box[0], 1), round(y - box[1], 1)]})
            x += box[2]
        y += float(row[0].height)
    return {"size": [round(across), round(y)], "tiles": tiles}
