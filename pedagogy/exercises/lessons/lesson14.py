"""Exercises on a whole analysis. Each brings its own data, whatever file the lesson has read."""

import numpy as np

from pedagogy.analysis.pca import pca
from pedagogy.exercises.checker import Exercise
from pedagogy.locale import N_
from pedagogy.maths.pca import shares
from pedagogy.maths.retention import mean_rule
from pedagogy.reading.table import read_table

SOILS = b"""field;pH;clay %;calcium
12;5,1;12;410
31;6,8;31;1250
17;7,4;-999;1900
45;5,9;35;620
23;7,9;28;2300
38;6,2;15;980"""

roles = Exercise(
    "14-roles",
    {"b", "c", "e"},
    meaning=N_("The taster's score can now be compared with axes that it had no part in making."),
    hints=[
        N_("Which columns are chemistry? Only those should shape the axes."),
        N_(
            "A number is not always a measurement. And an outcome that helps to build the axes is "
            "bound to be related to them."
        ),
    ],
    comment=N_("The barrel's number is a label, and the score is what we want to compare with."),
    worked='answer = ["b", "c", "e"]',
    mistakes={
        N_("The barrel's number is a label: barrel 40 is not twice barrel 20."): {"a"},
        N_("An active score would help to build the axes that you compare it with."): {"d"},
        N_("The region is text, so it can only be a profile variable."): {"f"},
    },
)

raw, clean = read_table(SOILS), read_table(SOILS, missing=[-999])
right = pca(clean, profile="field", missing="drop")
soils = Exercise(
    "14-soils",
    right.explained.iloc[0],
    meaning=N_("Neither trap raised an error. Only a look at the table shows them."),
    hints=[
        N_("Look at the table. One number is not a measurement, and nor is one whole column."),
        N_(
            "`pg.read_table(soils, missing=[-999])` empties that cell. Then `pg.pca` needs "
            "`profile=` and `missing=`."
        ),
    ],
    comment=N_("-999 marks a missing value, and the field's number is a label."),
    worked=f'''
soils = b"""{SOILS.decode()}"""
#
fields = pg.read_table(soils, missing=[-999])
answer = pg.pca(fields, profile=["field"], missing="drop").explained["CP1"]
''',
    mistakes={
        N_("No soil has −999% of clay, and a field's number is not a measurement."): (
            pca(raw).explained.iloc[0]
        ),
        N_("−999 was analysed as a percentage of clay. It marks a missing value."): (
            pca(raw, profile="field").explained.iloc[0]
        ),
        N_("The field's number is active. Make it a profile variable."): (
            pca(clean, missing="drop").explained.iloc[0]
        ),
        N_("This is the PCA of S, where calcium's large numbers decide everything."): (
            pca(clean, "covariance", profile="field", missing="drop").explained.iloc[0]
        ),
        N_("You found both traps, but one gap is no reason to give up the clay. Drop that row."): (
            pca(clean, profile=["field", "clay %"]).explained.iloc[0]
        ),
        N_("This is the eigenvalue. Divide it by the total variance."): right.lam[0],
    },
)

n, sdev = 10, np.array([4.0, 2.0])
by_hand = Exercise(
    "14-by-hand",
    sdev**2 * (n - 1) / n,
    meaning=N_("The shares, 80% and 20%, are the same in both programs."),
    hints=[
        N_("`sdev` is a standard deviation, and an eigenvalue is a variance."),
        N_("`prcomp` divided each sum of squares by n − 1 = 9. Undo that, and divide by 10."),
    ],
    comment=N_("Square to get variances, 16 and 4; then change the divisor from 9 to 10."),
    worked="answer = [16 * 9 / 10, 4 * 9 / 10]",
    mistakes={
        N_("These are the variances with divisor n − 1. Change it to n."): sdev**2,
        N_("These are still standard deviations. Square them, then change the divisor."): sdev,
        N_("The factor is upside down: dividing by n gives less."): sdev**2 * n / (n - 1),
        N_("`sdev` holds square roots. Square them first."): sdev * (n - 1) / n,
        N_("The factor 9/10 applies to the variance: square first."): (sdev * (n - 1) / n) ** 2,
        N_("These are the shares. Give the eigenvalues themselves."): shares(sdev**2),
    },
)

conclusion = Exercise(
    "14-conclusion",
    "c",
    meaning=N_("It names the axis from its variables, and claims no more."),
    hints=[
        N_("A PCA describes how variables vary together in this table. What can it not tell?"),
        N_("Look for a claim of cause, a share of the wrong thing, and a sign taken seriously."),
    ],
    comment=N_(
        "a claims a cause, b counts towns instead of variance, and d reads meaning into a sign."
    ),
    worked='answer = "c"',
    mistakes={
        N_("A PCA finds what varies together. It cannot tell what causes what."): "a",
        N_("61% is a share of the variance, not of the towns."): "b",
        N_("The axis could as well be flipped: a positive score is not a merit."): "d",
    },
)

recall_kaiser = Exercise(
    "14-recall-kaiser",
    mean_rule(np.array([2.9, 1.3, 0.5, 0.2, 0.1]), p=5)[0],
    slack=0,
    meaning=N_("Each of the two is worth at least one standardised variable."),
    hints=[N_("What is the mean eigenvalue of a correlation matrix?")],
    worked="answer = 2",
    mistakes={N_("That is how many it drops."): 3, N_("The second beats the mean too."): 1},
)
recall_enough = Exercise(
    "14-recall-enough",
    "a",
    meaning=N_("The eigenvalues answer that question. The two checks answer others."),
    hints=[N_("The newborns failed one of these, and still had an excellent map.")],
    worked='answer = "a"',
    mistakes={
        N_("KMO looks for common factors, and can be high when little is kept."): "b",
        N_("With enough rows, the faintest correlation gives a tiny p-value."): "c",
        N_("Components are always uncorrelated."): "d",
    },
)
