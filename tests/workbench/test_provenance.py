"""What a result says of itself is true, and its methods paragraph is enough to repeat it."""

from bs4 import BeautifulSoup
from support import questionnaire

import pedagogy as pg

NEWBORNS, MEADOW, WINE = pg.datasets.newborns(), pg.datasets.meadow(), pg.datasets.wine()


def report(result, folder, **options):
    path = pg.save_report(result, folder / "report.html", overwrite=True, **options)
    return BeautifulSoup(path.read_bytes(), "html.parser").get_text(" ")


def test_one_default_for_the_number_kept(tmp_path):
    for table, k in (questionnaire(), 5), (NEWBORNS, 1), (WINE, 3):
        fit = pg.pca(table)
        assert pg.retention(fit).suggested.kept == k
        assert pg.widgets.workbench(table).controls["kept"].value == k
        assert f"kept {k} component" in pg.methods_paragraph(fit)
    assert "Kept: 3 components" in report(fit, tmp_path)
