"""A simulated meadow, in which the gradient that an ordination should find is known."""

import numpy as np
import pandas as pd

from pedagogy.maths import Array
from pedagogy.tables.validation import check_seed

PLOTS, SPECIES, MOST_COVER = 17, 25, 45
SEED = 94  # chosen because its zeros and its spectrum resemble those of the Steneryd survey


def response(gradient: Array, optimum: Array, tolerance: Array | float) -> Array:
    """A bell for each species: 1 at its optimum, and 0.61 one tolerance away."""
    return np.exp(-(((gradient[:, None] - optimum) / tolerance) ** 2) / 2)


def simulate_meadow(seed: int) -> tuple[pd.DataFrame, pd.Series]:
    """The cover of each species in each plot, and each plot's place on the gradient."""
    check_seed(seed)
    rng = np.random.RandomState(seed)  # NumPy promises that this generator will never change
    gradient = rng.permutation(np.linspace(0, 1, PLOTS))
    optimum = np.linspace(-0.05, 1.05, SPECIES)
    tolerance = rng.uniform(0.07, 0.25, SPECIES)
    peak = np.where(rng.uniform(size=SPECIES) < 0.2, 30, rng.uniform(5, 14, SPECIES))
    luck = rng.lognormal(0, 0.45, (PLOTS, SPECIES))  # plants grow in patches
    cover = rng.poisson(peak * response(gradient, optimum, tolerance) * luck).clip(max=MOST_COVER)
    plots = pd.RangeIndex(1, PLOTS + 1, name="simulated plot")
    species = [f"sp{j}" for j in range(1, SPECIES + 1)]
    return pd.DataFrame(cover, plots, species), pd.Series(gradient, plots, name="true gradient")
