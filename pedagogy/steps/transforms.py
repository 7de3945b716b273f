"""The step that comes before all others when the values were transformed."""

from collections.abc import Iterator

import pandas as pd

from pedagogy.locale import N_, _
from pedagogy.maths import Array
from pedagogy.steps.step import Step
from pedagogy.tables.roles import Roles

FORMULAS = {
    "log": (r"\ln x_{ij}", N_("Equal ratios become equal differences.")),
    "log1p": (r"\ln(1 + x_{ij})", N_("Large values are drawn in, and 0 stays 0.")),
    "sqrt": (r"\sqrt{x_{ij}}", N_("Large values are drawn in, and 0 stays 0.")),
    "hellinger": (r"\sqrt{x_{ij} / \sum_l x_{il}}", N_("Only the composition of a row is left.")),
    "standardize": (r"(x_{ij} - \bar{x}_j) / s_j", N_("The units cancel.")),
}


def transform_steps(roles: Roles, X: Array, rows: list[int] | slice) -> Iterator[Step]:
    """None, or one that shows these rows of the transformed table X."""
    if roles.transform:
        formula, why = FORMULAS[roles.transform.name]
        table = pd.DataFrame(X[rows], roles.individuals[rows], roles.variables, copy=False)
        why = " ".join([_(why), _("From here on, x stands for the new values.")])
        yield Step("transform", _("Transform the values"), f"x'_{{ij}} = {formula}", "", table, why)
