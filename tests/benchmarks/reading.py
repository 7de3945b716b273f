"""`read_table`, which is told nothing, beside pandas, which is told the dialect."""

import io
from functools import partial

import numpy as np
import pandas as pd
from support import simulated

import pedagogy as pg

from .timing import duration, header, medians, row

SPANISH = {"sep": ";", "decimal": ","}
GOAL = 2


def measurements(n, p):
    return pd.DataFrame(simulated(n, p).round(3)).add_prefix("v")


def every_digit(n, p):
    return pd.DataFrame(simulated(n, p)).add_prefix("v")


def counts(n, p):
    table = pd.DataFrame(np.random.default_rng(0).poisson(np.exp(simulated(n, p) % 3)))
    return table.add_prefix("OTU").add_prefix("plot ", axis=0)


def survey(n, p):
    """Labelled rows, two columns of text and an empty cell in every fifty."""
    rng, table = np.random.default_rng(0), measurements(n, p - 2)
    table = table.mask(rng.uniform(size=table.shape) < 0.02).add_prefix("S", axis=0)
    return table.assign(sex=rng.choice(["Niña", "Niño"], n), ward=rng.choice([*"ABCD"], n))


CASES = [
    ("Semicolons and decimal commas", measurements, 100, 50, SPANISH),
    ("Semicolons and decimal commas", measurements, 10_000, 50, SPANISH),
    ("Semicolons and decimal commas", measurements, 200_000, 50, SPANISH),
    ("Commas", measurements, 1_000_000, 8, {}),
    ("Commas", measurements, 200, 10_000, {}),
    ("Commas, every digit", every_digit, 20_000, 400, {}),
    ("Tabs, labelled counts", counts, 60, 30_000, {"sep": "\t"}),
    ("Tabs, labelled counts", counts, 20_000, 300, {"sep": "\t"}),
    ("Windows-1252, labels, text and gaps", survey, 100_000, 30, SPANISH | {"encoding": "cp1252"}),
]


def rivals(table, dialect):
    labelled = not isinstance(table.index, pd.RangeIndex)
    table.to_csv(file := io.BytesIO(), index=labelled, **dialect)
    raw = file.getvalue()
    told = partial(pd.read_csv, index_col=0 if labelled else None, **dialect)
    return lambda: pg.read_table(raw), lambda: told(io.BytesIO(raw))


def main():
    header("File", "Size", "`read_table`", "pandas", "Ratio", "Goal")
    for name, make, n, p, dialect in CASES:
        ours, theirs = medians(*rivals(make(n, p), dialect), budget=3)
        verdict = f"at most {GOAL}×" + ", missed" * (ours > GOAL * theirs)
        row(
            name, f"{n:,} × {p:,}", *map(duration, (ours, theirs)), f"{ours / theirs:.1f}×", verdict
        )
