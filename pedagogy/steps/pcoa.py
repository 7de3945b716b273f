"""The steps of a PCoA, from the distances to the shares of the axes."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from pedagogy.analysis.exact import solved_exactly, with_fractions
from pedagogy.analysis.pcoa import Denominator, PCoA, axis_labels
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.maths.moments import means, sqrt
from pedagogy.maths.pcoa import distance_between
from pedagogy.steps import eigen, noise
from pedagogy.steps.latex import corners, fraction, products, put, subscript, terms, words
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry, Worked, sum_step
from pedagogy.tables.validation import position

MEANING = N_(
    "A positive one is the sum of squares along its axis; a negative one belongs to no real axis."
)


def in_surds(o: PCoA) -> PCoA:
    return solved_exactly(o)[0]


@explains(PCoA)
def pcoa_steps(o: PCoA, exact: bool = False) -> Iterator[Step]:
    if o.constant:
        yield correction_step(o)
    given = with_fractions(o) if exact else o
    yield similarity_step(given)
    yield from centring_steps(given)
    if exact or o.limit is None:
        yield from eigenvalue_steps(o, exact)
    else:  # the other eigenvalues were not asked for
        found = pd.Series(o.lam, o.components)
        yield from eigen.eigenvalue_steps(corner_of_b(o), "B", found, _(MEANING))
    if exact and (solved := solved_exactly(o)[1]).values:
        yield from eigen.exact_vector_steps(solved, "B", range(len(o.lam)))
    else:
        u = pd.DataFrame(denoised(o.u, noise.of_axes(o)), o.given.labels, o.components, copy=False)
        yield eigen.eigenvector_step(corner_of_b(o), "B", o.lam, u)
    o = in_surds(o) if exact else o
    yield from (coordinate_step(o), share_step(o, "positive"))


def corner_of_b(o: PCoA) -> Array:
    some = corners(o.n)
    return denoised(o.centered.to_numpy()[np.ix_(some, some)], noise.of_products(o))


def correction_step(o: PCoA) -> Step:
    before, after = (distance_between(A, *np.array([0, 1])) for A in (o.given.A, o.A))
    title, formula = _("The Cailliez correction"), r"d'_{ih} = d_{ih} + \delta"
    put_in = put("# + #", before, o.constant)
    why = _("δ is the smallest addition to all the distances that makes them Euclidean.")
    if o.correction == "lingoes":
        title = _("The Lingoes correction")
        formula = r"d'_{ih} = \sqrt{d_{ih}^2 + 2\delta}, \qquad \delta = -\lambda_n"
        put_in = put(r"\sqrt{#^2 + 2 \cdot #}", before, o.constant)
        why = _("This lifts the eigenvalues by δ, and so the most negative one to 0.")
    why = " ".join([why, _("From here on, the distances are the corrected ones.")])
    return sum_step("correction", title, formula, "d'_{12}", put_in, after, why)


@explains(PCoA, "similarities", exact=with_fractions)
def similarity_step(o: PCoA, entry: Entry = None) -> Step:
    worked = Worked(o.similarities, entry, noise.of_similarities(o), first=(0, 1), restated=True)
    if o.given.kind == "similarities" and not (o.constant and o.correction == "cailliez"):
        title = _("The similarities")
        formula = r"a_{ih} = s_{ih} - \delta \quad (i \ne h)" if o.constant else "a_{ih} = s_{ih}"
        why = _("They stand for the squared distances d²ᵢₕ = sᵢᵢ + sₕₕ − 2sᵢₕ.")
        return worked.step(title, formula, "", why, whole=title)
    title, formula = _("From distances to similarities"), r"a_{ih} = -\frac{1}{2} d_{ih}^2"
    put_in = put(r"-\frac{1}{2} \cdot #^2", sqrt(np.array([-2 * worked.value]))[0])
    why = _(
        "This is the product of two objects' positions, but for one term that belongs to the row "
        "and one that belongs to the column."
    )
    return worked.step(title, formula, put_in, why, whole=title)


def margins(o: PCoA) -> tuple[Array, float]:
    """The means of A's rows, and their mean."""
    mean = denoised(means(o.A), noise.of_products(o))
    return mean, denoised(means(mean), noise.of_products(o))


def average(values: Array) -> str:
    return rf"\frac{{1}}{{{len(values)}}} \left[{terms('#', values, most=5)}\right]"


@explains(PCoA, "centered", exact=with_fractions)
def centring_steps(o: PCoA) -> Iterator[Step]:
    a, (mean, grand) = denoised(o.A[0], noise.of_similarities(o)), margins(o)
    yield Step(
        "row-means",
        _("The row and column means"),
        r"\bar{a}_i = \frac{1}{n} \sum_h a_{ih}",
        r"\bar{a}_{1} = " + adding_up(average(a), mean[0]),
        pd.Series(mean, o.given.labels, name=_("mean")),
        _("A is symmetric, so each column has the same mean as its row."),
    )
    title, formula = _("The grand mean"), r"\bar{a} = \frac{1}{n} \sum_i \bar{a}_i"
    why = _("Taking away both the row mean and the column mean takes this away twice.")
    yield sum_step("grand-mean", title, formula, r"\bar{a}", average(mean), grand, why)
    yield double_centring_step(o)


@explains_entry(PCoA, "centered", exact=with_fractions)
def double_centring_step(o: PCoA, entry: Entry = None) -> Step:
    worked = Worked(o.centered, entry, noise.of_products(o), first=(0, 1), restated=True)
    (i, k), (mean, grand) = worked.place, margins(o)
    return worked.step(
        _("Centre twice"),
        r"b_{ih} = a_{ih} - \bar{a}_i - \bar{a}_h + \bar{a}",
        put("# - # - # + #", denoised(o.A[i, k], noise.of_similarities(o)), *mean[[i, k]], grand),
        _("Every row and column of B adds up to 0: the origin is now at the objects' centre."),
        whole=_("Centre twice"),
    )


@explains(PCoA, "eigenvalues")
def eigenvalue_steps(o: PCoA, exact: bool = False) -> Iterator[Step]:
    solved = solved_exactly(o)[1] if exact else corner_of_b(o)
    return eigen.eigenvalue_steps(solved, "B", o.eigenvalues, _(MEANING))


@explains_entry(PCoA, "eigenvalues", exact=in_surds)
def one_eigenvalue_step(o: PCoA, entry: Entry) -> Step:
    j, why = position(entry, axis_labels(o.n), "eigenvalue"), _(MEANING)
    if j < len(o.lam):
        lam, formula = o.lam, r"\sum_i y_{im}^2"
        put_in = terms("#^2", noise.coordinates(o, j), most=5)
    else:
        lam = o.eigenvalues.to_numpy()
        formula = r"\operatorname{tr}(B) - " + words(_("the other eigenvalues"))
        put_in = put("# - #", o.total("trace"), lam.sum() - lam[j])
        why = " ".join([_("The eigenvalues add up to the trace."), why])
    title, symbol = _("Eigenvalue {j} of B").format(j=j + 1), rf"\lambda{subscript(j)}"
    return sum_step("eigenvalues", title, rf"\lambda_m = {formula}", symbol, put_in, lam[j], why)


@explains(PCoA, "coordinates", exact=in_surds)
def coordinate_step(o: PCoA, entry: Entry = None) -> Step:
    i, j = (worked := Worked(o.coordinates, entry, noise.of_coordinates(o), restated=True)).place
    return worked.step(
        _("{row} on {column}"),
        r"y_{im} = w_{im} \sqrt{\lambda_m}",
        put(r"# \cdot \sqrt{#}", denoised(o.u[i, j], noise.of_axes(o)[j]), o.lam[j]),
        _(
            "Each eigenvector is stretched until its sum of squares is its eigenvalue. It has one "
            "entry for each object, and none for any variable."
        ),
        whole=_("The coordinates"),
    )


@explains(PCoA, "explained", exact=in_surds)
def share_step(o: PCoA, over: Denominator, entry: Entry = None) -> Step:
    shares = o.explained(over).rename(o.share_label(over))
    (j,) = (worked := Worked(shares, entry, kind="axis name")).place
    title, below, why = {
        "positive": (
            _("Shares of the positive sum"),
            words(_("sum of the positive {eigenvalues}"), eigenvalues=r"\lambda"),
            _("It ignores negative eigenvalues."),
        ),
        "trace": (
            _("Shares of the trace"),
            r"\operatorname{tr}(B)",
            _("Negative eigenvalues shrink it: shares can pass 100%."),
        ),
        "absolute": (
            _("Shares of the absolute sum"),
            r"\sum_m |\lambda_m|",
            _("It counts negative eigenvalues as misfit."),
        ),
    }[over]
    share, put_in = words(_("share")), put(r"\frac{#}{#}", o.lam[j], o.total(over))
    formula = f"{share}_m = " + fraction(r"\lambda_m", below)
    why = " ".join([_("The denominator is a choice, so name it."), why])
    return worked.step(title, formula, put_in, why, whole=title)


@explains(PCoA, "correlations")
def correlation_step(o: PCoA, table: pd.DataFrame, entry: Entry = None) -> Step:
    r = o.correlations(table.set_axis(o.given.labels))
    k, j = (worked := Worked(r, entry, noise.of_axes(o))).place
    x, y = noise.centred(table.iloc[:, k].to_numpy()), noise.coordinates(o, j)
    return worked.step(
        _("{row} and {column}"),
        r"r_{jm} = \frac{\sum_i \tilde{x}_{ij} y_{im}}{\sqrt{\lambda_m \sum_i \tilde{x}_{ij}^2}}",
        fraction(products(x, y), put(r"\sqrt{# \cdot #}", o.lam[j], x @ x)),
        _("It is worked out after the map is made, and sees only a straight-line trend across it."),
        whole=_("Correlations with the axes"),
    )
