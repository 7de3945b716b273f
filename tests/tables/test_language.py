"""Whatever is said about a table is said in the reader's language."""

from typing import get_args

import numpy as np
import pandas as pd
import pytest
from pseudo import english
from support import XY, refused

import pedagogy as pg
from pedagogy.tables.matching import matched, one_for_each
from pedagogy.tables.roles import ROLE_LABELS, measurements, transformed, validate
from pedagogy.tables.square import refuse_matrix, symmetric
from pedagogy.tables.text import numeric_part
from pedagogy.tables.transforms import TRANSFORMS
from pedagogy.tables.validation import Kind, as_frame, check_seed, known

pytestmark = pytest.mark.usefixtures("pseudo")

X = pg.datasets.newborns().drop(columns="sex")
R = X.corr()
SHUFFLED = pd.DataFrame({"x1": np.sin(np.arange(30)), "x2": np.cos(np.arange(30))})
SHUFFLED["Total"] = np.arange(30) * 7 % 30
NAMES = ["Total", "plot", "year", "table"]


def transform(name, table):
    return transformed(*validate(table), name)


REFUSALS = {
    "empty-table": lambda: as_frame(XY[:0]),
    "repeated-columns": lambda: as_frame(XY[["x", "x"]]),
    "uneven-columns": lambda: as_frame({"x": [1], "y": [1, 2]}),
    "uneven-rows": lambda: as_frame([[1, 2], [3]]),
    "not-a-table": lambda: as_frame(3),
    "too-many-cells": lambda: as_frame(np.broadcast_to(0.0, (10**6, 10**3))),
    "bad-seed": lambda: check_seed(-1),
    "unknown-option": lambda: validate(XY, missing=1),
    "no-active-column": lambda: validate(XY, profile=["x", "y"]),
    "too-few-rows": lambda: validate(XY[:1]),
    "labels-as-active": lambda: validate(XY.rename_axis("k"), active="k"),
    "two-roles": lambda: validate(XY, active="x", profile="x"),
    "text-as-active": lambda: validate(XY.assign(k="q"), active="k"),
    "doubtful-rows": lambda: validate(X.rename(index={9: "Total"})),
    "doubtful-columns": lambda: validate(SHUFFLED),
    "infinite-cells": lambda: validate(XY.assign(k=np.inf)),
    "empty-columns": lambda: validate(XY.assign(j=np.nan, k=np.nan)),
    "empty-cells": lambda: validate(X.where(X > 30)[["x1", "x4"]]),
    "empty-measurements": lambda: measurements(XY.where(XY > 1)),
    "complex-numbers": lambda: validate(XY * 1j),
    "lists-in-cells": lambda: validate(XY.assign(k=[[1]] * 5)),
    "text-among-numbers": lambda: validate(XY.assign(k=[1, 2, 3, 5, "4.3x"])),
    "no-numeric-column": lambda: numeric_part(pd.DataFrame({"k": ["q"]})),
    "constant-in-transform": lambda: transform("standardize", XY.assign(k=1)),
    "negative-in-transform": lambda: transform("sqrt", -XY),
    "log-of-zero": lambda: transform("log", XY - 1),
    "zero-rows": lambda: transform("hellinger", XY // 3),
    "gap-in-matrix": lambda: symmetric([[0, np.inf], [1, 0]]),
    "not-square": lambda: symmetric(XY),
    "one-sided-labels": lambda: symmetric(R.rename(index={"x1": "k"})),
    "not-symmetric": lambda: symmetric([[0, 2], [1, 0]]),
    "matrix-as-table": lambda: refuse_matrix(R),
    "matrix-in-table": lambda: refuse_matrix(R.assign(k="q")),
    "wrong-length": lambda: one_for_each("groups", [1], XY.index, 0),
    "not-a-column": lambda: one_for_each("groups", 1, XY.index, 0),
    "unmatched-labels": lambda: matched(XY, X.index, 0),
    "shuffled-numbers": lambda: matched(X[::-1], X.index, 9),
}


@pytest.mark.parametrize("id", REFUSALS)
def test_refusals(id):
    with refused(id) as refusal:
        REFUSALS[id]()
    assert english(refusal.value, NAMES) == []


@pytest.mark.parametrize("kind", get_args(Kind))
def test_unknown_labels(kind):
    with refused(f"unknown-{kind.replace(' ', '-')}", "'k'", "'x', 'y'") as refusal:
        known("k", XY.columns, kind)
    assert english(refusal.value) == []


def test_one_row_and_several_have_their_own_sentences():
    forms = set()
    for rows in [0], [0, 1]:
        with refused("zero-rows", f"supplementary={rows}") as refusal:
            transform("hellinger", XY.mul(~XY.index.isin(rows), axis=0))
        forms.add(str(refusal.value).split()[0])
    assert len(forms) == 2


def test_every_role():
    table = X.assign(plot=[1, 2, 3] * 3, year=[2007, 2008, 2009] * 3, Total=X.sum(axis=1))
    table.loc[2, "x1"] = np.nan
    table.loc["Total"] = table.sum()
    table = table.astype(object)
    table.loc[11] = "q"
    table = table.iloc[[0, 1, 2, 3, 10, 4, 5, 6, 7, 8, 9]]
    lines = []
    for missing, name, projected in zip(
        ["drop", "zero"], ["log", "sqrt"], [True, False], strict=True
    ):
        roles = transformed(*validate(table, supplementary=1, missing=missing), name)[1]
        lines += roles.describe(projected=projected)
    assert {line.id for line in lines} == {*ROLE_LABELS, "zeros", "transform"}
    lines += [transform(name, X)[1].describe()[-1] for name in TRANSFORMS]
    assert english(" ".join(lines), NAMES) == []
