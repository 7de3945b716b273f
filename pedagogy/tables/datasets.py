"""The data sets that the lessons use. Each call returns a fresh table."""

from importlib.resources import files
from typing import Any

import pandas as pd

from pedagogy.tables.simulation import SEED, simulate_meadow


def bundled(name: str, **options: Any) -> pd.DataFrame:
    with (files("pedagogy.tables") / "data" / f"{name}.csv").open("rb") as file:
        return pd.read_csv(file, **options)


def newborns() -> pd.DataFrame:
    """The nine newborns of the slides by Alberich, Gomila and Mir.

    x1 is age in days, x2 length at birth in cm, x3 weight at birth in kg, and x4 the weight
    gained since birth in percent.

    >>> newborns().shape
    (9, 5)
    """
    return bundled("newborns", index_col=0)


def penguins() -> pd.DataFrame:
    """344 penguins: bill and flipper in mm, body mass in g. Two were never measured.

    Gorman, Williams and Fraser (2014), Palmer Station LTER, by way of R's `datasets`.
    """
    # The year says when a bird was measured, not what it is like: it must not be active.
    table = bundled("penguins", dtype={"year": "category"})
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))


def usarrests() -> pd.DataFrame:
    """Arrests per 100,000 residents, and percent urban population, of the 50 US states in 1973.

    World Almanac 1975, by way of McNeil (1977) and R's `datasets`.
    """
    return bundled("usarrests", index_col=0)


def eurodist() -> pd.DataFrame:
    """Road kilometres between 21 European cities.

    The Cambridge Encyclopaedia, by way of R's `datasets`.
    """
    return bundled("eurodist", index_col=0)


def harman74() -> pd.DataFrame:
    """The correlation matrix of 24 psychological tests taken by n = 145 children.

    Holzinger and Swineford, in Harman (1976), by way of R's `datasets`.
    """
    return bundled("harman74", index_col=0)


def wine() -> pd.DataFrame:
    """13 chemical measurements of 178 Italian wines, from three cultivars.

    Forina and others, UCI Machine Learning Repository, by way of scikit-learn's copy.
    """
    table = bundled("wine")
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))


def digits() -> pd.DataFrame:
    """1,797 handwritten digits as 8 × 8 images, and the digit that each one is.

    Column r2c5 is the ink in row 2 and column 5 of the image, from 0 (none) to 16 (full).
    Alpaydin and Kaynak (1998), UCI Machine Learning Repository, by way of scikit-learn's copy.
    """
    # The digit names an image, and is not an amount: it must not be active.
    table = bundled("digits").astype({"digit": "category"})
    return table.set_axis(pd.RangeIndex(1, len(table) + 1))


def meadow(seed: int = SEED) -> pd.DataFrame:
    """Simulated cover, from 0 to 45, of 25 plant species in 17 plots.

    It imitates Persson's (1981) survey of the Steneryd reserve. Species are numbered from the
    most sun-loving to the most shade-loving; plots are in random order.

    >>> meadow().shape
    (17, 25)
    """
    return simulate_meadow(seed)[0]


def meadow_gradient(seed: int = SEED) -> pd.Series:
    """Where each simulated plot of `meadow` truly lies: 0 is sunny and dry, 1 shaded and moist."""
    return simulate_meadow(seed)[1]
