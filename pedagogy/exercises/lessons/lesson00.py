"""The warm-up."""

import numpy as np

from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.moments import center

values = np.array([2, 4, 9])
warm_up = Exercise(
    "00-warm-up",
    center(values),
    meaning=N_("Deviations always add up to 0. You have just centred a variable."),
    hints=[N_("Start with the mean: the sum divided by 3."), N_("The mean is 5, and 2 − 5 = −3.")],
    worked="""
        import numpy as np

        values = np.array([2, 4, 9])
        answer = values - values.mean()
    """,
    mistakes={
        N_("A value below the mean has a negative deviation: keep the signs."): abs(center(values)),
        N_("This is the mean minus each value. Subtract the other way round."): -center(values),
        N_("This subtracts the middle value, not the mean."): values - np.median(values),
        N_("That is the mean. Now subtract it from each value."): values.mean(),
    },
)
