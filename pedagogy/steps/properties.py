"""Each property of a PCA as left side, right side and difference."""

import re
from collections.abc import Callable, Iterator
from functools import partial

import numpy as np

from pedagogy.analysis.properties import Properties, Property
from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.steps.latex import lines, matrix, number, numbers, operand, words
from pedagogy.steps.moments import letters
from pedagogy.steps.noise import denoised
from pedagogy.steps.registry import explains
from pedagogy.steps.rounding import adding_up
from pedagogy.steps.step import Step, capitalised

VAR, COV, COR = (rf"\operatorname{{{name}}}" for name in ("Var", "Cov", "Cor"))
TRACE, DIAG = r"\operatorname{tr}(<A>)", r"\operatorname{diag}(\lambda)"
# Each formula, with a <slot> for what depends on the PCA or on the language, and its reason.
CLAIMS = {
    "centred": (
        r"\operatorname{<mean>}(CP_m) = 0",
        N_("A score is a weighted sum of columns that all have mean 0."),
    ),
    "nothing lost": (
        r"CP \, u^\top = <Y>",
        N_("The axes were only turned, so turning them back gives the table again."),
    ),
    "orthonormal": (
        r"u^\top u = I",
        N_("A symmetric matrix has perpendicular eigenvectors, and we scale them to length 1."),
    ),
    "variances": (rf"{VAR}(CP_m) = \lambda_m", N_("Var(CPₘ) = uₘᵀ{A}uₘ = λₘuₘᵀuₘ = λₘ.")),
    "ordered": (
        rf"{VAR}(CP_1) \ge {VAR}(CP_2) \ge \cdots",
        N_("The right side is the left side sorted: components are numbered by their variance."),
    ),
    "total variance": (
        rf"\sum_m {VAR}(CP_m) = {TRACE}",
        N_("Turning the axes changes nobody's distance to the centre."),
    ),
    "sum of eigenvalues": (
        rf"\sum_m \lambda_m = {TRACE}",
        N_("The trace of a matrix is the sum of its eigenvalues."),
    ),
    "diagonal": (rf"{COV}(CP) = {DIAG}", N_("Cov(CP) = uᵀ{A}u = uᵀu diag(λ) = diag(λ).")),
    "uncorrelated": (
        rf"{COR}(CP) = I",
        N_("Covariances of zero are correlations of zero. The diagonal holds ones, not the λ."),
    ),
    "generalised variance": (
        rf"<ln>\det {COV}(CP) = <ln>\det(<A>)",
        N_("Turning the axes does not change the volume of the cloud."),
    ),
    "eigenvalue product": (
        r"<ln>\prod_m \lambda_m = <ln>\det(<A>)",
        N_("The determinant of a matrix is the product of its eigenvalues."),
    ),
    "shares": (
        rf"{VAR}(CP_m) / {TRACE} = \lambda_m / \sum \lambda",
        N_("The axes are perpendicular, so the shares of the first k simply add up."),
    ),
    "covariances": (
        rf"{COV}(<Y>, CP) = u \, {DIAG}",
        N_("The left side is {A}u, and {A}u = u diag(λ)."),
    ),
    "correlations": (
        rf"{COR}(<Y>_j, CP_m) = u_{{jm}} \sqrt{{\lambda_m}} / s_j",
        N_("Divide the covariance λₘuⱼₘ by √λₘ and by sⱼ, which is 1 for a standardised variable."),
    ),
    "most inertia": (
        rf"\sum_{{m=1}}^{{k}} {VAR}(CP_m) = "
        r"\max_{V^\top V = I_k} \operatorname{tr}(V^\top <A> V)",
        N_(
            "One entry for each k. No k perpendicular axes V keep more than the k largest "
            "eigenvalues, found here by a second solver."
        ),
    ),
}


@explains(Properties)
def all_property_steps(properties: Properties) -> Iterator[Step]:
    return map(property_step, properties)


@explains(Property)
def property_step(check: Property) -> Step:
    (formula, why), (A, Y) = CLAIMS[check.name], letters(check.matrix == "correlation")
    slots = {"A": A, "Y": Y, "ln": r"\ln " if check.in_logs else "", "mean": _("mean")}
    left, right = side(check, check.left), side(check, check.right)
    difference = "0"
    if not check.holds:  # the two sides need the digits in which they differ
        both = (side(check, value, operand) for value in (check.left, check.right))
        left, right = adding_up(" - ".join(both), check.difference).split(" - ")
        difference = side(check, check.difference)
    title = _("{property}: holds") if check.holds else _("{property}: FAILS")
    on_left, on_right = words(_("left")), words(_("right"))
    return Step(
        f"property:{check.name}",
        title.format(property=capitalised(check.label)),
        re.sub(r"<(\w+)>", lambda slot: slots[slot[1]], formula),
        lines(f"{on_left} &= {left}", f"{on_right} &= {right}"),
        f"{on_left} - {on_right} = {difference}",
        _(why).format(A=A),
    )


def side(check: Property, value: Array | float, write: Callable[..., str] = number) -> str:
    A = np.asarray(denoised(value, 1e-10 * check.size))
    if A.ndim == 0:
        return write(A)
    return matrix(np.atleast_2d(A), 4, 4 if A.ndim == 2 else 6, write=partial(numbers, write=write))
