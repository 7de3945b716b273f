"""Every summary is translated, and only when it is shown."""

import numpy as np
import pytest
from pseudo import english
from support import XY, refused, simulated

import pedagogy as pg
from pedagogy import locale

NEWBORNS, EUROPE, HARMAN = pg.datasets.newborns(), pg.datasets.eurodist(), pg.datasets.harman74()
S, R = pg.pca(NEWBORNS, "covariance", supplementary=1), pg.pca(NEWBORNS)
RESULTS = [  # made before the language changes
    S,
    R.moments,
    pg.pca(XY.assign(w=XY.x + XY.y)),
    pg.pca_from_matrix(np.eye(3)),
    pg.check_properties(S, axes=np.eye(4)),
    pg.retention(R),
    pg.retention(pg.pca(simulated(50, 4))).suggested,
    pg.anderson(R, 1),
    pg.kmo(R),
    pg.bartlett(R),
    pg.biplot_coordinates(S, 0.5),
    pg.factor_analysis(HARMAN, 2),
    pg.pcoa(EUROPE),
    pg.pcoa(EUROPE, "cailliez", axes=2),
    pg.pcoa(pg.distances(NEWBORNS, "braycurtis", transform="sqrt")),
]
NAMES = [*NEWBORNS, *HARMAN, "Var Cov Cor diag"]


@pytest.mark.parametrize("result", RESULTS, ids=lambda result: type(result).__name__)
def test_a_summary_has_no_english(result, pseudo):
    assert english(repr(result), NAMES) == []


CATALOGUE = r"""
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\nPlural-Forms: nplurals=2; plural=(n != 1);\n"

msgid "PCA of the correlation matrix."
msgstr "ACP de la matriz de correlación."

msgid "The variance of {names} is negative. Correct it."
msgid_plural "The variances of {names} are negative. Correct them."
msgstr[0] "Corrige la varianza de {names}."
msgstr[1] "Corrige las varianzas de {names}."
"""


def test_a_catalogue_is_read_as_its_translator_saved_it(tmp_path, monkeypatch):
    (tmp_path / "es.po").write_text(CATALOGUE, "utf-8")
    monkeypatch.setattr(locale, "FOLDER", tmp_path)
    monkeypatch.setattr(locale, "translations", locale.translations)  # to be put back
    pg.set_language("es")
    assert repr(R).startswith("ACP de la matriz de correlación.")
    for variances, text in [([-1, 1], "la varianza de x1."), ([-1, -1], "varianzas de x1, x2.")]:
        with refused("negative-variance", text):
            pg.pca_from_matrix(np.diag(variances))
    with refused("unknown-option", "'en', 'es'"):
        pg.set_language("fr")
    pg.set_language("en")
    assert "ACP" not in repr(R)
