"""The steps from this course's numbers to another program's."""

from collections.abc import Iterator

from pedagogy.analysis.conventions import PROGRAMS, direction, divisor, printout, programs
from pedagogy.analysis.pca import PCA
from pedagogy.locale import _
from pedagogy.steps import noise
from pedagogy.steps.latex import factor, lines, number, precise, words
from pedagogy.steps.registry import explains, explains_entry
from pedagogy.steps.step import Step
from pedagogy.steps.worked import Entry
from pedagogy.tables.validation import one_of

DIVISORS = {"n": "n", "n − 1": "(n - 1)", "1": "1"}
SHRINK = {"projections": "", "unit length": r"/ \sqrt{SS}", "unit variance": r"/ \sqrt{\lambda'}"}


def others(fit: PCA) -> list[str]:
    return [name for name in programs(fit) if name in PROGRAMS]


@explains(PCA, "conventions")
def convention_steps(fit: PCA, j: int) -> Iterator[Step]:
    return (convention_step(fit, j, name) for name in others(fit))


@explains_entry(PCA, "conventions")
def convention_step(fit: PCA, j: int, entry: Entry) -> Step:
    """An entry picks a program."""
    one_of("entry", name := entry[0] if isinstance(entry, tuple | list) else entry, others(fit))
    m, program = fit.moments, PROGRAMS[name]
    out, own = printout(fit, j, program), "n − 1" if m.ddof else "n"
    times = program.standardises if fit.matrix == "correlation" else own
    sign = "-" if direction(fit.u[:, j], program.sign) < 0 else ""

    def scalings(u: str, cp: str, above: object, below: object) -> str:
        u += r" \sqrt{\lambda'}" if program.loadings == "times root" else ""
        cp += rf" \sqrt{{{above} / {below}}}" if times != own else ""
        return "& " + loading_and_score(sign + u, f"{sign}{cp} {SHRINK[program.scores]}")

    spread, mine, theirs = (DIVISORS[d] for d in (times, own, program.divides))
    above, below, divides = (divisor(fit, d) for d in (times, own, program.divides))
    # SS and λ′ are carried on by name. Nothing cancels here, so a fixed number of digits will do.
    u, cp = noise.weights(fit)[0, j], noise.scores(fit, 0, j)
    lam, SS, L = (precise(x, 4) for x in (fit.lam[j], out.squares, out.eigenvalue))
    printed = r"\sqrt{\lambda'}" if program.prints == "square root" else r"\lambda'"
    loading, score = number(out.loadings[0] if u else 0), number(out.scores[0] if cp else 0)
    names = {"axis": fit.components[j], "variable": m.variables[0], "row": m.roles.individuals[0]}
    return Step(
        "convention",
        _("{axis} in {program}: variable {variable}, row {row}").format(program=name, **names),
        lines(
            rf"& SS = {spread} \lambda, \quad \lambda' = SS / {theirs}",
            scalings("u", "CP", spread, mine),
        ),
        lines(
            rf"& SS = {above} \cdot {lam} = {SS}, \quad \lambda' = SS / {divides} = {L}",
            scalings(factor(precise(u, 3)), factor(precise(cp, 3)), above, below),
        ),
        rf"{printed} = {number(out.printed)}, \quad {loading_and_score(loading, score)}",
        " ".join(habits(name, fit.matrix == "correlation")),
    )


def loading_and_score(loading: str, score: str) -> str:
    return words(_("loading")) + rf" = {loading}, \quad " + words(_("score")) + f" = {score}"


def habits(name: str, standardised: bool) -> Iterator[str]:
    """A sentence for each thing that a program does in its own way."""
    program = PROGRAMS[name]
    if standardised:
        yield _("It standardises with divisor {n}.").format(n=program.standardises)
    divides = _("Its eigenvalue λ′ is the sum of squared projections SS over {n}.")
    if program.prints == "square root":
        divides = _(
            "Its eigenvalue λ′ is the sum of squared projections SS over {n}, and it prints the "
            "square root."
        )
    yield divides.format(n=program.divides)
    if program.loadings == "times root":
        yield _("Its loadings are eigenvectors times √λ′.")
    if program.scores == "unit length":
        yield _("Each column of scores is scaled to length 1.")
    if program.scores == "unit variance":
        yield _("Each column of scores is scaled to variance 1.")
    if name == "SPSS":
        yield _("SPSS was not run: its divisor is an assumption.")
