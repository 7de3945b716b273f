"""The steps from this course's numbers to another program's."""

from collections.abc import Iterator

from pedagogy.analysis.conventions import PROGRAMS, Program, direction, divisor, printout, programs
from pedagogy.analysis.pca import PCA
from pedagogy.steps import noise
from pedagogy.steps.latex import (
    factor,
    lines,
    number,
    precise,
)
from pedagogy.steps.registry import Entry, explains
from pedagogy.steps.step import Step
from pedagogy.tables.validation import one_of

DIVISORS = {"n": "n", "n − 1": "(n - 1)", "1": "1"}
SCORES = {
    "projections": ("", ""),
    "unit length": (r"/ \sqrt{Q}", " Each column of scores is scaled to length 1."),
    "unit variance": (r"/ \sqrt{L}", " Each column of scores is scaled to variance 1."),
}


@explains(PCA, "conventions")
def convention_steps(fit: PCA, j: int, entry: Entry = None) -> Iterator[Step]:
    """One step for each program; an entry picks a program."""
    names = [name for name in programs(fit) if name in PROGRAMS]
    if entry is not None:
        one_of("entry", chosen := entry[0] if isinstance(entry, tuple | list) else entry, names)
        names = [chosen]
    return (convention_step(fit, j, name, PROGRAMS[name]) for name in names)


def convention_step(fit: PCA, j: int, name: str, program: Program) -> Step:
    m, out, standardised = fit.moments, printout(fit, j, program), fit.matrix == "correlation"
    own = "n − 1" if m.ddof else "n"
    times = program.standardises if standardised else own
    rooted, stretched = program.prints == "square root", program.loadings == "times root"
    shrink, about_scores = SCORES[program.scores]
    sign = "-" if direction(fit.u[:, j], program.sign) < 0 else ""
    spread, mine, theirs = (DIVISORS[d] for d in (times, own, program.divides))

    def scalings(u: str, cp: str, above: object, below: object) -> str:
        u += r" \sqrt{L}" * stretched
        cp += rf" \sqrt{{{above} / {below}}}" * (times != own)
        return rf"& \text{{loading}} = {sign}{u}, \quad \text{{score}} = {sign}{cp} {shrink}"

    formula = lines(
        rf"& Q = {spread} \lambda, \quad L = Q / {theirs}", scalings("u", "CP", spread, mine)
    )
    # Q and L are carried on by name. Nothing cancels here, so a fixed number of digits will do.
    u, cp = noise.weights(fit)[0, j], noise.scores(fit, 0, j)
    lam, Q, L = (precise(x, 4) for x in (fit.lam[j], out.squares, out.eigenvalue))
    loading, score = out.loadings[0] if u else 0, out.scores[0] if cp else 0
    put_in = lines(
        rf"& Q = {divisor(fit, times)} \cdot {lam} = {Q}, \quad "
        rf"L = Q / {divisor(fit, program.divides)} = {L}",
        scalings(
            factor(precise(u, 3)), factor(precise(cp, 3)), divisor(fit, times), divisor(fit, own)
        ),
    )
    printed = r"\sqrt{L}" if rooted else r"L"
    return Step(
        f"{fit.components[j]} in {name}: variable {m.variables[0]}, row {m.roles.individuals[0]}",
        formula,
        put_in,
        rf"{printed} = {number(out.printed)}, \quad \text{{loading}} = {number(loading)}, "
        rf"\quad \text{{score}} = {number(score)}",
        f"It standardises with divisor {program.standardises}. " * standardised
        + f"Its eigenvalue L is the sum of squared projections Q over {program.divides}"
        + (", and it prints the square root." if rooted else ".")
        + " Its loadings are eigenvectors times √L." * stretched
        + about_scores
        + " SPSS was not run: its divisor is an assumption." * (name == "SPSS"),
    )
