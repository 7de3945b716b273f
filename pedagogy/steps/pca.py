"""The steps of a PCA, from the table to the shares of variance."""

from collections.abc import Iterator

from pedagogy.analysis.exact import exact_pca, exactly
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.errors import DataError
from pedagogy.locale import N_, _, ngettext
from pedagogy.maths import Array
from pedagogy.numerics.exact import ExactEigen
from pedagogy.steps import eigen, noise
from pedagogy.steps import moments as moment
from pedagogy.steps.latex import (
    fraction,
    matrix,
    operand,
    operands,
    products,
    put,
    subscript,
    terms,
    words,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked
from pedagogy.tables.validation import position

MEANING = N_("Each one is the variance along its component.")
WIDEST_EXACT = 1e35  # ratio of two spreads. Past it, surds cancel in more digits than SymPy keeps


def letter(fit: PCA) -> str:
    return moment.letters(fit.matrix == "correlation")[0]


def visible_matrix(fit: PCA) -> Array:
    """S or R; for many variables, only the part that is shown."""
    return moment.visible_part(fit.spread, fit.matrix == "correlation").to_numpy()


def solved_exactly(fit: PCA) -> tuple[PCA, ExactEigen]:
    s = fit.spread.s / fit.scale
    if s.max() > WIDEST_EXACT * s[s > 0].min():
        message = _(
            "The spreads of the variables are too far apart for exact arithmetic. Change their "
            "units, or leave out exact=True."
        )
        raise DataError(message, id="exact-spreads-apart")
    return exact_pca(fit)


def in_surds(fit: PCA) -> PCA:
    return solved_exactly(fit)[0]


@explains(PCA)
def pca_steps(fit: PCA, exact: bool = False) -> Iterator[Step]:
    m = exactly(fit.spread) if exact else fit.spread
    if isinstance(m, Moments):
        yield from moment.centring_steps(m)
        if fit.matrix == "covariance":
            yield moment.covariance_matrix_step(m)
        else:
            yield from (moment.deviation_step(m), moment.standardise_step(m))
            yield moment.correlation_matrix_step(m)
    yield from eigenvalue_steps(fit, exact)
    yield from eigenvector_steps(fit, exact)
    fit = in_surds(fit) if exact else fit
    if isinstance(m, Moments):
        yield score_step(fit)
    yield share_step(fit)


@explains(PCA, "eigenvalues")
def eigenvalue_steps(fit: PCA, exact: bool = False) -> Iterator[Step]:
    solved = solved_exactly(fit)[1] if exact else visible_matrix(fit)
    return eigen.eigenvalue_steps(solved, letter(fit), fit.eigenvalues, _(MEANING))


@explains_entry(PCA, "eigenvalues", exact=in_surds)
def variance_step(fit: PCA, entry: Entry) -> Step:
    (j,) = (worked := Worked(fit.eigenvalues, entry, kind="component")).place
    u, A = noise.weights(fit)[:, j], letter(fit)
    why = _("vᵀ{A}v is the variance of the individuals' projections on any direction v.")
    return worked.step(
        _("The eigenvalue of {name}"),
        rf"\lambda_m = u_m^\top {A} \, u_m",
        " ".join(matrix(M, write=operands) for M in (u[None, :], visible_matrix(fit), u)),
        why.format(A=A),
    )


@explains(PCA, "eigenvectors")
def eigenvector_steps(fit: PCA, exact: bool = False, which: range | None = None) -> Iterator[Step]:
    which = which or range(len(fit.lam))
    if exact and (solved := solved_exactly(fit)[1]).values:
        yield from eigen.exact_vector_steps(solved, letter(fit), which)
    else:
        vectors = denoised(fit.eigenvectors, noise.of_weights(fit))
        yield eigen.eigenvector_step(visible_matrix(fit), letter(fit), fit.lam, vectors, which[0])


@explains_entry(PCA, "eigenvectors")
def one_eigenvector_steps(fit: PCA, entry: Entry, exact: bool = False) -> Iterator[Step]:
    """A weight is found only with its whole column."""
    component = entry[-1] if isinstance(entry, tuple | list) else entry
    j = position(component, fit.components, "component")
    return eigenvector_steps(fit, exact, range(j, j + 1))


@explains(PCA, "scores", exact=in_surds)
def score_step(fit: PCA, entry: Entry = None) -> Step:
    i, j = (worked := Worked(fit.scores, entry, noise.of_scores(fit))).place
    Y = moment.letters(fit.matrix == "correlation")[1]
    formula, most = rf"CP_{{im}} = \sum_j {Y.lower()}_{{ij}} \, u_{{jm}}", 12
    if worked.whole:
        formula, most = rf"CP = {Y} \, u", 4
    y, u = noise.deviations(fit.moments, i) / fit.scale, noise.weights(fit)[:, j]
    return worked.step(
        _("The score of row {row} on {column}"),
        formula,
        products(y, u, most, per_line=4),
        _("A score is where the individual's shadow falls on the axis, counted from the centre."),
        whole=_("The scores"),
        symbol=f"CP{subscript(i, j)}",
    )


@explains(PCA, "explained", exact=in_surds)
def share_step(fit: PCA, entry: Entry = None) -> Step:
    (j,) = (worked := Worked(fit.explained.rename(_("share")), entry, kind="component")).place
    share, totals = words(_("share")), (terms("#", fit.lam, most=5), operand(fit.lam.sum()))
    why = _(
        "The eigenvalues add up to the trace of {A}, the total variance, so each one is a share "
        "of it."
    )
    return worked.step(
        _("The share of {name}"),
        share + r"_m = \frac{\lambda_m}{\lambda_1 + \cdots + \lambda_p}",
        " = ".join(fraction(operand(fit.lam[j]), total) for total in totals),
        why.format(A=letter(fit)),
        whole=_("The shares of variance"),
    )


@explains(PCA, "reconstruct", exact=in_surds)
def reconstruction_step(fit: PCA, k: int, entry: Entry = None) -> Step:
    m, rank = fit.moments, len(fit.lam)
    i, j = (worked := Worked(fit.reconstruct(k), entry, noise.of_centred(m))).place
    moves = products(noise.scores(fit, i)[:k], noise.weights(fit)[j, :k]) if k else "0"
    total = rf"\sum_{{m=1}}^{{{k}}} CP_{{im}} \, u_{{jm}}"
    if fit.matrix == "correlation":
        moves, total = put("#", m.s[j]) + rf" \left[{moves}\right]", f"s_j {total}"
    return worked.step(
        ngettext(
            "Row {row} of {column}, rebuilt from {k} of {rank} component",
            "Row {row} of {column}, rebuilt from {k} of {rank} components",
            rank,
        ),
        rf"\hat{{x}}_{{ij}} = \bar{{x}}_j + {total}",
        f"{operand(m.mean[j])} + {moves}",
        _("Start at the centre and walk along each kept axis as far as the score says."),
        whole=ngettext(
            "The table, rebuilt from {k} of {rank} component",
            "The table, rebuilt from {k} of {rank} components",
            rank,
        ),
        k=k,
        rank=rank,
    )
