"""Anderson's test of whether the last eigenvalues of a PCA are equal."""

from dataclasses import dataclass

from pedagogy.analysis.adequacy import ChiSquared, invertible_R, known_n
from pedagogy.analysis.pca import PCA, require_fit
from pedagogy.errors import DataError
from pedagogy.locale import _
from pedagogy.maths import retention as maths
from pedagogy.tables.validation import is_count, one_of


@dataclass(frozen=True, eq=False, repr=False)
class Anderson(ChiSquared):
    """The test of whether the population's eigenvalues after the first `kept` are all equal."""

    fit: PCA
    kept: int
    corrected: bool

    def __repr__(self) -> str:
        multiplier = _("Multiplier: Bartlett's") if self.corrected else _("Multiplier: n − 1")
        title = _("Anderson's test that λ{first} to λ{last} are equal, which assumes normal data")
        if self.fit.matrix == "correlation":
            title = _(
                "Anderson's test that λ{first} to λ{last} are equal, which assumes normal data "
                "and is only approximate for R"
            )
        title = title.format(first=self.kept + 1, last=self.fit.spread.p)
        return "\n".join([title, super().__repr__(), multiplier, *self.fit.describe()])


def anderson(fit: PCA, kept: int, corrected: bool = True) -> Anderson:
    """Test whether the eigenvalues left after keeping `kept` components are all equal.

    `corrected=False` takes the textbook's n − 1 in place of Bartlett's multiplier. In small
    samples that rejects a true hypothesis far more often than its level says.

    >>> from pedagogy.analysis.pca import pca_from_matrix
    >>> fit = pca_from_matrix([[10], [0, 4], [0, 0, 1]], n=21)
    >>> test = anderson(fit, kept=1, corrected=False)
    >>> round(test.statistic, 3), test.df, round(test.p_value, 4)
    (8.926, 2, 0.0115)
    """
    n, p = n_for_anderson(require_fit(fit)), fit.spread.p
    if not is_count(kept) or not 0 <= kept <= p - 2:
        message = _(
            "kept={kept!r} must leave at least two eigenvalues to compare: "
            "choose a whole number from 0 to {most}."
        )
        raise DataError(message.format(kept=kept, most=p - 2), id="bad-kept")
    one_of("corrected", corrected, (True, False))
    return equality_test(fit, n, int(kept), corrected)


def equality_test(fit: PCA, n: int, k: int, corrected: bool) -> Anderson:
    chi2, df = maths.anderson(fit.lam, n, k, corrected)
    return Anderson(max(0.0, float(chi2)), df, fit, k, corrected)


def n_for_anderson(fit: PCA) -> int:
    """n, if the test can be made: it needs n, and the logarithm of every eigenvalue."""
    n = known_n(fit.spread, _("Anderson's test"))
    if not 1 < len(fit.lam) == fit.spread.p < n:
        invertible_R(fit.spread, _("Anderson's test"))  # names the cause
    return n
