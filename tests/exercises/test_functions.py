"""Exercises whose answer is a function, tried with what students write."""

import linecache

import numpy as np
import pandas as pd
import pytest
from pseudo import english

import pedagogy as pg
from pedagogy.exercises import catalogue
from pedagogy.exercises.functions import FunctionExercise, unseen_tables

RIGHT = """\
def pca(X):
    Xc = X - X.mean(axis=0)
    S = Xc.T @ Xc / len(X)
    lam, u = np.linalg.eigh(S)
    lam, u = lam[::-1], u[:, ::-1]
    CP = Xc @ u
    return lam, u, CP
"""
RETURN = "return lam, u, CP"


def written(source):
    """The function of a cell, in a lesson that has an X, an S and an n of its own."""
    X = pg.datasets.newborns().select_dtypes("number").to_numpy()
    names = {"np": np, "pd": pd, "X": X, "S": np.cov(X.T, ddof=0), "n": 9, "mean": X.mean(axis=0)}
    linecache.cache["cell"] = (len(source), None, source.splitlines(keepends=True), "cell")
    exec(compile(source, "cell", "exec"), names)
    return names["pca"]


def reply(*edits):
    source = RIGHT
    for old, new in zip(edits[::2], edits[1::2], strict=True):
        assert old in source
        source = source.replace(old, new)
    return pg.exercises.check("05-own-pca", written(source))


@pytest.mark.parametrize(
    "edits",
    [
        (),
        (RETURN, "return lam, -u, -CP"),
        ("CP =", "u = u * np.sign(u[0]); CP ="),
        (RETURN, "return [lam.tolist(), u.tolist(), CP.tolist()]"),
        (RETURN, "return pd.Series(lam), pd.DataFrame(u), pd.DataFrame(CP)"),
        (RETURN, "return lam + 0j, u + 0j, CP"),
        ("u[:, ::-1]", "u[..., ::-1]"),
        ("CP =", "print(S); CP ="),
        ("CP =", "_, s, vt = np.linalg.svd(Xc); lam, u = s**2 / len(X), vt.T; CP ="),
    ],
)
def test_any_right_function_is_accepted_in_silence(edits, capsys):
    assert reply(*edits).correct
    assert capsys.readouterr().out == ""


@pytest.mark.parametrize(
    ("number", "edits"),
    [
        (1, (" - X.mean(axis=0)", "")),
        (1, ("Xc.T @ Xc", "X.T @ X")),
        (2, ("axis=0", "")),
        (3, ("Xc.T @ Xc / len(X)", "np.cov(X.T)")),
        (3, ("len(X)", "(len(X) - 1)", "Xc @ u", "X @ u")),
        (4, ("len(X)", "9")),
        (5, (" / len(X)", "")),
        (6, ("X - X.mean(axis=0)", "(X - X.mean(axis=0)) / X.std(axis=0)")),
        (7, ("lam[::-1], u[:, ::-1]", "lam, u")),
        (7, ("lam[::-1]", "lam")),
        (8, ("u[:, ::-1]", "u")),
        (9, ("u[:, ::-1]", "u[::-1]")),
        (10, (RETURN, "return lam, u.T, CP")),
        (10, ("CP =", "u = (u * np.sign(u[0])).T; CP =")),
        (11, ("Xc @ u", "X @ u")),
        (12, ("Xc @ u", "Xc @ u.T")),
    ],
)
def test_a_mistake_in_the_method_is_named(number, edits):
    assert reply(*edits).id == f"mistake-{number}"


FAULTS = [
    ("outside-data", "`X`", ("def pca(X)", "def pca(table)")),
    ("outside-data", "`S`", ("S = Xc.T @ Xc / len(X)", "")),
    ("outside-data", "`n`", ("len(X)", "n")),
    ("wrong-count", RETURN, (RETURN, "return lam, u")),
    ("wrong-count", RETURN, (RETURN, "return CP")),
    ("returns-order", RETURN, (RETURN, "return u, lam, CP")),
    ("prints", RETURN, (RETURN, "print(lam, u, CP)")),
    ("returns-nothing", RETURN, (RETURN, "lam, u, CP")),
    ("changes-argument", "-=", ("Xc = X -", "Xc = X; Xc -=")),
    ("signs-disagree", "u, CP", (RETURN, "u[:, 1] *= -1; " + RETURN)),
    ("raises", "`CP = Xc * u`", ("Xc @ u", "Xc * u")),
    ("raises", "`lam, u = np.linalg.eigh(Xc)`", ("eigh(S)", "eigh(Xc)")),
    ("raises", "7 × 3", ("CP =", "u = u * [1, -1, 1, 1]; CP =")),
    ("raises", "TypeError", ("def pca(X)", "def pca(X, k)")),
    ("wrong-shape", "4 × 4", (RETURN, "return np.diag(lam), u, CP")),
    ("wrong-order", "`lam`", (RETURN, "return np.roll(lam, 1), u, CP")),
    ("wrong-scale", "`lam`", ("len(X)", "342")),
    ("wrong-value", "`CP`", ("Xc @ u", "Xc @ abs(u)")),
    ("unreadable", "`lam`", (RETURN, "return np.sqrt(-lam), u, CP")),
    ("unreadable", "`u`", (RETURN, "return lam, 'u', CP")),
]


@pytest.mark.parametrize(("id", "named", "edits"), FAULTS)
def test_a_fault_in_the_function_is_named_in_any_language(id, named, edits, pseudo):
    said = reply(*edits)
    assert said.id == id and named in said.text
    assert english(said.markdown) == []


def test_an_error_is_placed_on_the_students_own_line():
    said = reply("eigh(S)", "eigh(Xc)").text
    assert " 4 " in said and "LinAlgError" in said and "Traceback" not in said


@pytest.mark.parametrize(
    "stub",
    [
        "def pca(X): ...",
        "def pca(X): lam, u = ...",
        "def pca(X): lam = u = CP = ...; return lam, u, CP",
        RIGHT.replace("Xc.T @ Xc / len(X)", "..."),
        RIGHT.replace("Xc @ u", "..."),
    ],
)
def test_a_stub_is_unanswered(stub):
    assert pg.exercises.check("05-own-pca", written(stub)).id == "unanswered"


@pytest.mark.parametrize(
    ("first", "Z", "id"),
    [
        (RIGHT, "X / X.std(axis=0)", "right"),
        (RIGHT, "X - X.mean(axis=0) / X.std(axis=0)", "mistake-1"),
        (RIGHT, "...", "unanswered"),
        ("def pca(X): return ..., ..., ...", "X / X.std(axis=0)", "unanswered"),
        (RIGHT.replace("len(X)", "n"), "X / X.std(axis=0)", "outside-data"),
    ],
)
def test_a_function_that_calls_another_of_the_students(first, Z, id):
    source = f"{first}\nfirst = pca\ndef pca(X): Z = {Z}; return first(Z)"
    assert pg.exercises.check("06-own-pca", written(source)).id == id


def test_a_result_is_not_the_function():
    result = written(RIGHT)(unseen_tables()[0])
    assert pg.exercises.check("05-own-pca", result).id == "not-a-function"
    assert pg.exercises.check("05-own-pca", *result).id == "not-a-function"


def test_a_function_cannot_spoil_the_trials():
    reply("Xc = X -", "Xc = X; Xc -=")
    assert np.array_equal(catalogue.find("05-own-pca").trials[0][0], unseen_tables()[0])


def test_a_function_of_two_arguments_with_one_result():
    def coordinates(D, k, power=0.5):
        H = np.eye(len(D)) - 1 / len(D)
        lam, w = np.linalg.eigh(H @ (D**2 / -2) @ H)
        return w[:, ::-1][:, :k] * lam[::-1][:k] ** power

    tables = unseen_tables()
    exercise = FunctionExercise(
        "00-own-map",
        coordinates,
        hints=[],
        trials=[(np.linalg.norm(X[:, None] - X, axis=2), 2) for X in tables],
        returns=["Y"],
        flips=["Y"],
        mistakes={"": lambda D, k: coordinates(D, k, power=1)},
    )
    assert exercise.check(lambda D, k: coordinates(D, k) * [1, -1]).correct
    assert exercise.check(lambda D, k: coordinates(D, k, power=1)).id == "mistake-1"
    assert exercise.check(lambda D, k: coordinates(D, 1)).id == "wrong-shape"
