"""The steps of a PCoA, from the distances to the shares of the axes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.exact import solved_exactly, with_fractions
from pedagogy.analysis.pcoa import DENOMINATORS, Denominator, PCoA, axis_labels
from pedagogy.maths import Array
from pedagogy.maths.moments import means, sqrt
from pedagogy.maths.pcoa import distance_between
from pedagogy.steps import eigen, noise
from pedagogy.steps.latex import (
    corners,
    number,
    put,
    subscript,
    terms,
)
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import Entry, explains, locate
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.tables.validation import position

MEANING = (
    "A positive one is the sum of squares along its axis; a negative one belongs to no real axis."
)


@explains(PCoA)
def pcoa_steps(o: PCoA, exact: bool = False) -> Iterator[Step]:
    if o.constant:
        yield correction_step(o)
    yield similarity_step(o, exact=exact)
    yield from centring_steps(o, exact=exact)
    solved = solved_exactly(o)[1] if exact else None
    if solved or o.limit is None:
        yield from eigenvalue_steps(o, exact=exact)
    else:
        yield spectrum_step(o, pd.Series(o.lam, o.components, name="eigenvalue"))
    if solved and solved.values:
        yield from eigen.exact_vector_steps(solved, "B", list(range(len(o.lam))))
    else:
        vectors = pd.DataFrame(
            denoised(o.u, noise.of_axes(o)), o.given.labels, o.components, copy=False
        )
        yield eigen.eigenvector_step(corner_of_b(o), "B", o.lam, vectors)
    yield coordinate_step(o, exact=exact)
    yield share_step(o, "positive", exact=exact)


def pair(o: PCoA, entry: Entry) -> tuple[int, int]:
    return (0, 1) if entry is None else locate(entry, o.given.labels, o.given.labels)


def corner_of_b(o: PCoA) -> Array:
    some = corners(o.n)
    return denoised(o.centered.to_numpy()[np.ix_(some, some)], noise.of_products(o))


def correction_step(o: PCoA) -> Step:
    before, after = (distance_between(A, *np.array([0, 1])) for A in (o.given.A, o.A))
    formula, put_in = "d'_{ik} = d_{ik} + c", put("# + #", before, o.constant)
    why = "c is the smallest addition to all the distances that makes them Euclidean."
    if o.correction == "lingoes":
        formula = r"d'_{ik} = \sqrt{d_{ik}^2 + 2c}, \qquad c = -\lambda_n"
        put_in = put(r"\sqrt{#^2 + 2 \cdot #}", before, o.constant)
        why = "This lifts the eigenvalues by c, and so the most negative one to 0."
    title = f"The {str(o.correction).title()} correction"
    why += " From here on, the distances are the corrected ones."
    put_in = adding_up(put_in, after)
    return Step(title, formula, f"d'_{{12}} = {put_in}", f"d'_{{12}} = {number(after)}", why)


@explains(PCoA, "similarities")
def similarity_step(o: PCoA, entry: Entry = None, exact: bool = False) -> Step:
    o, (i, k) = with_fractions(o) if exact else o, pair(o, entry)
    floor = noise.of_similarities(o)
    symbol, a = f"a{subscript(i, k)}", denoised(o.A[i, k], floor)
    result = denoised(o.similarities, floor) if entry is None else f"{symbol} = {number(a)}"
    if o.given.kind == "similarities" and not (o.constant and o.correction == "cailliez"):
        why = "They stand for the squared distances d²ᵢₖ = sᵢᵢ + sₖₖ − 2sᵢₖ."
        formula = r"a_{ik} = s_{ik} - c \quad (i \ne k)" if o.constant else "a_{ik} = s_{ik}"
        return Step("The similarities", formula, "", result, why)
    put_in = adding_up(put(r"-\frac{1}{2} \cdot #^2", sqrt(np.array([-2 * a]))[0]), a)
    return Step(
        "From distances to similarities",
        r"a_{ik} = -\frac{1}{2} d_{ik}^2",
        f"{symbol} = {put_in}" + f" = {number(a)}" * (entry is None),
        result,
        "This is the product of two objects' positions, but for one term that belongs to the row "
        "and one that belongs to the column.",
    )


@explains(PCoA, "centered")
def centring_steps(o: PCoA, entry: Entry = None, exact: bool = False) -> Iterator[Step]:
    o, (i, k) = with_fractions(o) if exact else o, pair(o, entry)
    floor, row = noise.of_products(o), rf"\bar{{a}}{subscript(i)}"
    a, mean = denoised(o.A[i], noise.of_similarities(o)), denoised(means(o.A), floor)
    grand = denoised(means(mean), floor)
    if entry is None:
        yield Step(
            "The row and column means",
            r"\bar{a}_i = \frac{1}{n} \sum_k a_{ik}",
            f"{row} = {average(a, mean[i])}",
            pd.Series(mean, o.given.labels, name="mean"),
            "A is symmetric, so each column has the same mean as its row.",
        )
        yield Step(
            "The grand mean",
            r"\bar{a} = \frac{1}{n} \sum_i \bar{a}_i",
            rf"\bar{{a}} = {average(mean, grand)}",
            rf"\bar{{a}} = {number(grand)}",
            "Taking away both the row mean and the column mean takes this away twice.",
        )
    b = denoised(o.centered.iloc[i, k], floor)
    symbol, value = f"b{subscript(i, k)}", number(b)
    put_in = f"{symbol} = " + adding_up(put("# - # - # + #", a[k], mean[i], mean[k], grand), b)
    yield Step(
        "Centre twice",
        r"b_{ik} = a_{ik} - \bar{a}_i - \bar{a}_k + \bar{a}",
        put_in + f" = {value}" * (entry is None),
        denoised(o.centered, floor) if entry is None else f"{symbol} = {value}",
        "Every row and column of B adds up to 0: the origin is now at the objects' centre.",
    )


def average(values: Array, mean: float) -> str:
    return adding_up(rf"\frac{{1}}{{{len(values)}}} \left[{terms('#', values)}\right]", mean)


def spectrum_step(o: PCoA, eigenvalues: pd.Series) -> Step:
    return eigen.eigenvalue_step(corner_of_b(o), "B", eigenvalues, MEANING)


@explains(PCoA, "eigenvalues")
def eigenvalue_steps(o: PCoA, entry: Entry = None, exact: bool = False) -> Iterator[Step]:
    if entry is not None:
        yield one_eigenvalue_step(solved_exactly(o)[0] if exact else o, entry)
    elif exact:
        solved = solved_exactly(o)[1]
        yield eigen.polynomial_step(solved, "B")
        yield eigen.roots_step(solved, o.eigenvalues, MEANING)
    else:
        yield spectrum_step(o, o.eigenvalues)


def one_eigenvalue_step(o: PCoA, entry: Entry) -> Step:
    j = position(entry, axis_labels(o.n), "eigenvalue")
    symbol, title = rf"\lambda{subscript(j)}", f"Eigenvalue {j + 1} of B"
    if j < len(o.lam):
        y = denoised(o.Y[:, j], noise.of_coordinates(o)[j])
        formula, put_in = r"\lambda_j = \sum_i y_{ij}^2", adding_up(terms("#^2", y), o.lam[j])
        return Step(
            title, formula, f"{symbol} = {put_in}", f"{symbol} = {number(o.lam[j])}", MEANING
        )
    lam = o.eigenvalues.to_numpy()
    return Step(
        title,
        r"\lambda_j = \operatorname{tr}(B) - \text{the other eigenvalues}",
        f"{symbol} = " + adding_up(put("# - #", o.total("trace"), lam.sum() - lam[j]), lam[j]),
        f"{symbol} = {number(lam[j])}",
        f"The eigenvalues add up to the trace. {MEANING}",
    )


@explains(PCoA, "coordinates")
def coordinate_step(o: PCoA, entry: Entry = None, exact: bool = False) -> Step:
    o = solved_exactly(o)[0] if exact else o
    i, j = (0, 0) if entry is None else locate(entry, o.given.labels, o.components)
    u, Y = (
        denoised(o.u[i, j], noise.of_axes(o)[j]),
        denoised(o.coordinates, noise.of_coordinates(o)),
    )
    symbol, value = f"y{subscript(i, j)}", number(Y.iloc[i, j])
    put_in = f"{symbol} = " + adding_up(put(r"# \cdot \sqrt{#}", u, o.lam[j]), Y.iloc[i, j])
    return Step(
        "The coordinates" if entry is None else f"{o.given.labels[i]} on {o.components[j]}",
        r"y_{ij} = u_{ij} \sqrt{\lambda_j}",
        put_in + f" = {value}" * (entry is None),
        Y if entry is None else f"{symbol} = {value}",
        "Each eigenvector is stretched until its sum of squares is its eigenvalue. It has one "
        "entry for each object, and none for any variable.",
    )


@explains(PCoA, "explained")
def share_step(o: PCoA, over: Denominator, entry: Entry = None, exact: bool = False) -> Step:
    o = solved_exactly(o)[0] if exact else o
    j = 0 if entry is None else position(entry, o.components, "axis name")
    symbol, shares = rf"\text{{share}}{subscript(j)}", o.explained(over)
    below, why = {
        "positive": (r"\text{sum of the positive } \lambda", "It ignores negative eigenvalues."),
        "trace": (r"\operatorname{tr}(B)", "Negative eigenvalues shrink it: shares can pass 100%."),
        "absolute": (r"\sum_j |\lambda_j|", "It counts negative eigenvalues as misfit."),
    }[over]
    return Step(
        f"Shares of the {DENOMINATORS[over]}",
        rf"\text{{share}}_j = \frac{{\lambda_j}}{{{below}}}",
        f"{symbol} = " + adding_up(put(r"\frac{#}{#}", o.lam[j], o.total(over)), shares.iloc[j]),
        shares if entry is None else f"{symbol} = {number(shares.iloc[j])}",
        f"The denominator is a choice, so name it. {why}",
    )


@explains(PCoA, "correlations")
def correlation_step(o: PCoA, table: pd.DataFrame, entry: Entry = None) -> Step:
    k, j = (0, 0) if entry is None else locate(entry, table.columns, o.components)
    x, symbol = noise.centred(table.iloc[:, k].to_numpy()), f"r{subscript(k, j)}"
    y = denoised(o.Y[:, j], noise.of_coordinates(o)[j])
    r = denoised(o.correlations(table.set_axis(o.given.labels)), noise.of_axes(o))
    products, lengths = terms(r"# \cdot #", x, y, most=4), put(r"\sqrt{# \cdot #}", o.lam[j], x @ x)
    return Step(
        "Correlations with the axes" if entry is None else f"{r.index[k]} and {r.columns[j]}",
        r"r_{kj} = \frac{\sum_i \tilde{x}_{ik} y_{ij}}{\sqrt{\lambda_j \sum_i \tilde{x}_{ik}^2}}",
        f"{symbol} = " + adding_up(rf"\frac{{{products}}}{{{lengths}}}", r.iloc[k, j]),
        r if entry is None else f"{symbol} = {number(r.iloc[k, j])}",
        "It is worked out after the map is made, and sees only a straight-line trend across it.",
    )
