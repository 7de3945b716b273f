"""The steps of a PCA, from the table to the shares of variance."""

from collections.abc import Iterator

from pedagogy.analysis.exact import exact_pca, exactly
from pedagogy.analysis.moments import Moments
from pedagogy.analysis.pca import PCA
from pedagogy.maths import Array
from pedagogy.steps import eigen, noise
from pedagogy.steps import moments as moment
from pedagogy.steps.latex import (
    factor,
    matrix,
    number,
    operand,
    operands,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position

MEANING = "Each one is the variance along its component."


def symbols(fit: PCA) -> tuple[str, str, str]:
    """The analysed matrix, the analysed table, and one entry of that table."""
    return ("R", "Z", "z") if fit.matrix == "correlation" else ("S", r"\tilde{X}", r"\tilde{x}")


def visible_matrix(fit: PCA) -> Array:
    """S or R; for many variables, only the part that is shown."""
    return moment.visible_part(fit.spread, fit.matrix == "correlation").to_numpy()


@explains(PCA)
def pca_steps(fit: PCA, exact: bool = False) -> Iterator[Step]:
    m = exactly(fit.spread) if exact else fit.spread
    if isinstance(m, Moments):
        yield from moment.centring_steps(m)
        if fit.matrix == "covariance":
            yield moment.covariance_step(m)
        else:
            yield from (moment.deviation_step(m), moment.standardise_step(m))
            yield moment.correlation_step(m)
    yield from eigenvalue_steps(fit, exact=exact)
    yield from eigenvector_steps(fit, exact=exact)
    fit = exact_pca(fit)[0] if exact else fit
    if isinstance(m, Moments):
        yield score_step(fit)
    yield share_step(fit)


@explains(PCA, "eigenvalues")
def eigenvalue_steps(fit: PCA, entry: Entry = None, exact: bool = False) -> Iterator[Step]:
    name = symbols(fit)[0]
    if entry is not None:
        yield variance_step(exact_pca(fit)[0] if exact else fit, entry)
    elif exact:
        solved = exact_pca(fit)[1]
        yield eigen.polynomial_step(solved, name)
        yield eigen.roots_step(solved, fit.eigenvalues, MEANING)
    else:
        yield eigen.eigenvalue_step(visible_matrix(fit), name, fit.eigenvalues, MEANING)


def variance_step(fit: PCA, component: Entry) -> Step:
    j, name = position(component, fit.components, "component"), symbols(fit)[0]
    u, symbol = noise.weights(fit)[:, j], rf"\lambda{subscript(j)}"
    product = " ".join(matrix(M, write=operands) for M in (u[None, :], visible_matrix(fit), u))
    return Step(
        f"The eigenvalue of {fit.components[j]}",
        rf"\lambda_j = u_j^\top {name} \, u_j",
        f"{symbol} = {adding_up(product, fit.lam[j])}",
        f"{symbol} = {number(fit.lam[j])}",
        f"uᵀ{name}u is the variance of the individuals' projections on the direction u.",
    )


@explains(PCA, "eigenvectors")
def eigenvector_steps(fit: PCA, entry: Entry = None, exact: bool = False) -> Iterator[Step]:
    component = entry[-1] if isinstance(entry, tuple | list) else entry
    which = list(range(len(fit.lam)))
    if entry is not None:
        which = [position(component, fit.components, "component")]
    name = symbols(fit)[0]
    if exact and (solved := exact_pca(fit)[1]).values:
        yield from eigen.exact_vector_steps(solved, name, which)
    else:
        vectors = denoised(fit.eigenvectors, noise.of_weights(fit))
        yield eigen.eigenvector_step(visible_matrix(fit), name, fit.lam, vectors, which[0])


@explains(PCA, "scores")
def score_step(fit: PCA, entry: Entry = None, exact: bool = False) -> Step:
    fit = exact_pca(fit)[0] if exact else fit
    m, (_, table, cell) = fit.moments, symbols(fit)
    why = "A score is where the individual's shadow falls on the axis, counted from the centre."
    i, j = (0, 0) if entry is None else locate(entry, m.roles.individuals, fit.components)
    symbol, most = f"CP{subscript(i, j)}", 4 if entry is None else 12
    y, u, score = (
        noise.deviations(m, i) / fit.scale,
        noise.weights(fit)[:, j],
        noise.scores(fit, i, j),
    )
    products = adding_up(terms(r"# \cdot #", y, u, most=most, per_line=4), score)
    if entry is None:
        scores = denoised(fit.scores, noise.of_scores(fit))
        return Step("The scores", rf"CP = {table} \, u", f"{symbol} = {products}", scores, why)
    return Step(
        f"The score of row {m.roles.individuals[i]} on {fit.components[j]}",
        rf"CP_{{ij}} = \sum_k {cell}_{{ik}} \, u_{{kj}}",
        f"{symbol} = {products}",
        f"{symbol} = {number(score)}",
        why,
    )


@explains(PCA, "explained")
def share_step(fit: PCA, entry: Entry = None, exact: bool = False) -> Step:
    fit = exact_pca(fit)[0] if exact else fit
    j = 0 if entry is None else position(entry, fit.components, "component")
    symbol, part = rf"\text{{share}}{subscript(j)}", operand(fit.lam[j])
    put_in = (
        rf"\frac{{{part}}}{{{terms('#', fit.lam)}}} = \frac{{{part}}}{{{operand(fit.lam.sum())}}}"
    )
    return Step(
        "The shares of variance" if entry is None else f"The share of {fit.components[j]}",
        r"\text{share}_j = \frac{\lambda_j}{\lambda_1 + \cdots + \lambda_p}",
        f"{symbol} = {adding_up(put_in, fit.explained.iloc[j])}",
        fit.explained if entry is None else f"{symbol} = {number(fit.explained.iloc[j])}",
        f"The eigenvalues add up to the trace of {symbols(fit)[0]}, the total variance, so each "
        "one is a share of it.",
    )


@explains(PCA, "reconstruct")
def reconstruction_step(fit: PCA, k: int, entry: Entry = None, exact: bool = False) -> Step:
    fit = exact_pca(fit)[0] if exact else fit
    m, rebuilt = fit.moments, denoised(fit.reconstruct(k), noise.of_centred(fit.spread))
    i, j = (0, 0) if entry is None else locate(entry, m.roles.individuals, m.variables)
    moves = (
        terms(r"# \cdot #", noise.scores(fit, i)[:k], noise.weights(fit)[j, :k], most=4)
        if k
        else "0"
    )
    total = rf"\sum_{{c=1}}^{{{k}}} CP_{{ic}} \, u_{{jc}}"
    if fit.matrix == "correlation":
        moves, total = rf"{factor(operand(m.s[j]))} \left[{moves}\right]", f"s_j {total}"
    symbol, value = rf"\hat{{x}}{subscript(i, j)}", rebuilt.iloc[i, j]
    what = "The table" if entry is None else f"Row {m.roles.individuals[i]} of {m.variables[j]}"
    return Step(
        f"{what}, rebuilt from {k} of {len(fit.lam)} components",
        rf"\hat{{x}}_{{ij}} = \bar{{x}}_j + {total}",
        f"{symbol} = " + adding_up(f"{operand(m.mean[j])} + {moves}", value),
        rebuilt if entry is None else f"{symbol} = {number(value)}",
        "Start at the centre and walk along each kept axis as far as the score says.",
    )
