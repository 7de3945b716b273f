"""Tables with names as long as people's really are, and every plot that can be made of them."""

from functools import cache

import numpy as np
import pandas as pd

import pedagogy as pg

NUTRIENTS = ["nitrogen", "nitrate", "nitrite", "phosphorus", "potassium", "calcium", "iron", "zinc"]
COLUMNS = {
    "varied": [
        "Household disposable income per head",
        "Life expectancy at birth (years)",
        "Population with tertiary education (%)",
        "Long-term unemployment rate",
        "Homicides per 100,000 inhabitants",
        "Fine particles in the air (µg/m³)",
        "Voter turnout at the last election",
        "Rooms per person, owned",
    ],
    "prefix": [f"mean_soil_concentration_of_{name}" for name in NUTRIENTS],
    "suffix": [f"{name} in topsoil, mg per kg dry" for name in NUTRIENTS],
    "middle": [f"satisfactionsurveyitem{j}responsescoreall" for j in range(1, 9)],
}
HABITATS = [f"Mediterranean evergreen forest, {side} slope" for side in ("north", "south", "east")]


@cache
def table(kind, seed=0, n=14):
    """Eight correlated positive columns, a habitat, and two columns on the environment."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2)) @ rng.normal(0.4, 1, size=(2, 10)) + rng.normal(size=(n, 10))
    sites = [f"Sampling station on the river, no. {i + 1}" for i in range(n)] if seed % 2 else None
    names = [*COLUMNS[kind], "Mean annual precipitation (mm)", "Mean annual temperature (°C)"]
    return pd.DataFrame(X - X.min() + 1, sites, names).assign(habitat=np.resize(HABITATS, n))


@cache
def plots(kind, seed=0, n=14):
    """Each plot by its name, as a function of `ax`."""
    data, p = table(kind, seed, n), pg.plots
    active, profile = data.iloc[:, :8], list(data.columns[8:])
    fit = pg.pca(data, profile=profile)
    o = pg.pcoa(pg.distances(data, "manhattan", profile=profile))
    rules, fa = pg.retention(fit, draws=19), pg.factor_analysis(active, 3, method="components")
    counts = active.round()
    lam, rows = fit.lam, fit.CP
    marks = dict(zip(COLUMNS[kind][:3], (0.3, 0.35, 2.5), strict=True))
    return {
        "biplot": lambda ax: p.biplot(fit, ax=ax),
        "biplot of groups": lambda ax: p.biplot(fit, groups="habitat", ellipses=True, ax=ax),
        "individuals": lambda ax: p.individuals(fit, (1, 2), "habitat", ax, colour="cos2"),
        "correlation_circle": lambda ax: p.correlation_circle(fit, ax=ax),
        "contributions": lambda ax: p.contributions(fit, (1, 2), ax=ax),
        "scree": lambda ax: p.scree(rules, "bars", ax=ax),
        "heatmap": lambda ax: p.heatmap(fit.moments.correlation, "Correlations", ax),
        "heatmap of a table": lambda ax: p.heatmap(1e4 * (active[:8] - 6), ax=ax),
        "histogram": lambda ax: p.histogram(rows[:, 0], COLUMNS[kind][0], marks, ax),
        "factor_loadings": lambda ax: p.factor_loadings(fa, ax),
        "ordination": lambda ax: p.ordination(o, (1, 2), "habitat", ax, arrows=True, labels=False),
        "gradient": lambda ax: p.ordination(o, ax=ax, gradient=active.iloc[:, 2]),
        "axis_correlations": lambda ax: p.axis_correlations(o, active, ax=ax),
        "signed_scree": lambda ax: p.signed_scree(o, ax),
        "shepard": lambda ax: p.shepard(o, ax=ax),
        "pca_over_pcoa": lambda ax: p.pca_over_pcoa(fit, o, ax=ax),
        "correspondence_map": lambda ax: p.correspondence_map(counts, lam, rows, 3 * fit.u, ax),
        "pairs": lambda ax: p.pairs(data, "habitat", profile=profile),
    }
