"""The report's figures: legible with long names, sharp, and with the marks that were asked for."""

from base64 import b64decode
from io import BytesIO
from xml.etree import ElementTree

import pandas as pd
import pytest
from bs4 import BeautifulSoup
from PIL import Image
from plots.long_names import COLUMNS, table
from plots.overlaps import faults
from support import T, refused, simulated, texts

import pedagogy as pg
from pedagogy.export.blocks import block_html
from pedagogy.export.report import findings_of
from pedagogy.plots.style import Picture


def figures(found, sections):
    blocks = (block for section in sections for block in getattr(found, section)())
    return [block for block in blocks if isinstance(block, Picture)]


def embedded(figure):
    image = BeautifulSoup(block_html(figure), "html.parser").img
    kind, _, content = image["src"].removeprefix("data:image/").partition(";base64,")
    return kind, b64decode(content), (int(image["width"]), int(image["height"]))


@pytest.mark.parametrize(("seed", "kind"), list(enumerate(COLUMNS)))
def test_no_text_overlaps_or_is_clipped_with_eight_long_names(kind, seed):
    data = table(kind, seed)
    profile = list(data.columns[8:])
    drawn = {
        pg.pca(data, profile=profile): 4,
        pg.pcoa(pg.distances(data, "manhattan", profile=profile)): 4,
        pg.factor_analysis(data, 3, profile=profile, method="components"): 3,
    }
    for result, count in drawn.items():
        found = findings_of(result, ellipses=True)
        assert [faults(figure) for figure in figures(found, found.headings)] == [{}] * count


@pytest.mark.filterwarnings("ignore:Glyph")
def test_a_figure_is_well_formed_svg_for_white_paper_whatever_the_names():
    names = ["<b>&", "a\x0bb", "{x}"]
    figure = pg.plots.biplot(pg.pca(T.set_axis(names, axis=1)))
    kind, content, size = embedded(figure)
    svg = ElementTree.fromstring(content)
    assert kind == "svg+xml" and svg.get("viewBox") == "0 0 {} {}".format(*size)
    assert {"<b>&", "a b", "{x}"} < set(svg.itertext()) and b"light-dark" not in content


def test_a_crowded_figure_has_two_dots_to_a_pixel():
    kind, content, (width, height) = embedded(pg.plots.biplot(pg.pca(simulated(20_000, 3))))
    assert kind == "png" and Image.open(BytesIO(content)).size == (2 * width, 2 * height)


SITES = pd.DataFrame(simulated(12, 5), columns=["sp1", "sp2", "sp3", "pH", "gappy"]).assign(
    year=range(2001, 2013), side=["N", "S"] * 6, gappy=lambda t: t.gappy.where(t.index > 0)
)
DISTANCES = pg.distances(SITES, profile=["pH", "gappy"])


@pytest.mark.parametrize(
    ("d", "options", "arrows"),
    [
        (DISTANCES, {}, {"pH"}),
        (DISTANCES, {"arrows": "all"}, {"sp1", "sp2", "sp3", "pH"}),
        (DISTANCES, {"table": SITES.fillna(float("inf"))}, {"pH"}),
        (DISTANCES, {"arrows": None}, set()),
        (DISTANCES + 0, {"table": SITES[["sp1", "pH"]]}, set()),
        (DISTANCES + 0, {"table": SITES[["sp1", "pH"]], "arrows": "all"}, {"sp1", "pH"}),
    ],
)
def test_an_ordination_has_the_arrows_that_were_asked_for(d, options, arrows):
    (figure,) = figures(findings_of(pg.pcoa(d), **options), ["map"])
    assert set(texts(figure)) & set(SITES) == arrows


def test_ellipses_are_drawn_for_groups_and_only_on_request(tmp_path):
    o, fit = pg.pcoa(DISTANCES), pg.pca(SITES, profile=["pH", "gappy"])
    for result, expected in [
        (o, pg.plots.ordination(o, groups="side", ellipses=True, means=True, arrows="pH")),
        (fit, pg.plots.biplot(fit, groups="side", ellipses=True)),
    ]:
        asked = {"groups": "side", "ellipses": True}
        drawn, plain, ungrouped = (
            figures(findings_of(result, **options), ["map"])[0].description
            for options in (asked, {"groups": "side"}, asked | {"groups": False})
        )
        assert drawn == expected.description != plain == ungrouped
    for option in ("ellipses", "arrows"):
        with refused("unknown-option", f"{option}='yes'"):
            pg.save_report(o, tmp_path / "a.html", **{option: "yes"})
