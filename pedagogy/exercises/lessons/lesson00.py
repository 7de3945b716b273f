"""The warm-up."""

from collections.abc import Iterator

import numpy as np

from pedagogy.analysis.moments import center
from pedagogy.exercises.checker import Exercise


def exercises() -> Iterator[Exercise]:
    values = np.array([2, 4, 9])
    yield Exercise(
        "00-warm-up",
        center(values),
        meaning="Deviations always add up to 0. You have just centred a variable.",
        hints=["Start with the mean: the sum divided by 3.", "The mean is 5, and 2 − 5 = −3."],
        worked="""
            import numpy as np

            values = np.array([2, 4, 9])
            answer = values - values.mean()
        """,
        mistakes={
            "A value below the mean has a negative deviation: keep the signs.": abs(center(values)),
            "This is the mean minus each value. Subtract the other way round.": -center(values),
            "This subtracts the middle value, not the mean.": values - np.median(values),
            "That is the mean. Now subtract it from each value.": values.mean(),
        },
    )
