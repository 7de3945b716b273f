"""Making text fit: measured in points, then wrapped, set smaller and, at last, shortened.

A name that must be shortened loses first the words that it shares with the names around it.
"""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import cache, partial
from os.path import commonprefix
from typing import NamedTuple

from matplotlib import rcParams
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

SMALLEST = 6.0  # points
LEADING = 1.2  # from one line to the next, in sizes
HINTING = 1.08  # letters snapped to a coarse grid of pixels come out up to this much wider
LONGEST_WORD = 18  # a longer run of letters is no word, and may be broken anywhere
BREAKS = re.compile(r"(?<=[ _…])(?![ _])|(?<=\w[/-])|(?<=[a-z]\.)(?=[a-z])|(?<=[a-z]{2})(?=[A-Z])")


@cache
def advance(letter: str, bold: bool, family: tuple[str, ...]) -> float:
    """A letter's width in sizes. It is measured between bars, for a space has no ink."""
    font = FontProperties(family=list(family), weight="bold" if bold else "normal", size=1)
    measure = text_to_path.get_text_width_height_descent
    return measure(f"|{letter}|", font, False)[0] - measure("||", font, False)[0]


def words(text: str) -> list[str]:
    """The pieces between which a line may break, each with the separator that follows it.

    >>> words("soil_pH meanDepth")
    ['soil_', 'pH ', 'mean', 'Depth']
    """
    return [word for word in BREAKS.split(text) if word]


class Font(NamedTuple):
    size: float
    bold: bool = False

    def width(self, text: str) -> float:
        family = tuple(rcParams["font.family"])
        lines = (sum(advance(c, self.bold, family) for c in line) for line in text.split("\n"))
        return HINTING * self.size * max(lines)

    def height(self, text: str) -> float:
        breaks = text.count("\n")  # each line may be rounded up to a whole pixel
        return LEADING * self.size * (breaks + 1) + 0.8 * breaks

    def wrap(self, text: str, width: float) -> str:
        """The text on the fewest lines of this width, and those about equally long."""
        return "\n".join(self.balanced(line, width) for line in text.split("\n"))

    def balanced(self, text: str, width: float) -> str:
        if self.width(text) <= width:
            return text
        pieces = [p for w in words(text) for p in (w if self.width(w.strip()) > width else [w])]
        lines = self.fill(pieces, width)
        while len(narrower := self.fill(pieces, width := 0.9 * width)) == len(lines) < len(pieces):
            if max(map(self.width, narrower)) > width:
                break
            lines = narrower
        return "\n".join(lines)

    def fill(self, pieces: list[str], width: float) -> list[str]:
        lines = pieces[:1]
        for piece in pieces[1:]:
            if self.width((lines[-1] + piece).rstrip()) <= width:
                lines[-1] += piece
            else:
                lines.append(piece)
        return [line.rstrip() for line in lines]

    def fits(self, text: str, width: float, lines: int) -> bool:
        """Whether the text takes at most so many lines, with no word broken."""
        if not width < self.width(text) <= lines * width:
            return self.width(text) <= width
        broken = any(len(w) <= LONGEST_WORD and self.width(w.strip()) > width for w in words(text))
        return not broken and self.wrap(text, width).count("\n") < lines


class Typeset(NamedTuple):
    font: Font
    texts: list[str]
    whole: bool  # whether nothing was shortened

    @property
    def width(self) -> float:
        return max(map(self.font.width, self.texts), default=0)

    @property
    def height(self) -> float:
        return max(map(self.font.height, self.texts), default=0)


def typeset(names: Iterable[object], font: Font, width: float, height: float) -> Typeset:
    """Each name on up to three lines in a box of this size. Different names stay different."""
    texts = [re.sub(r"\s*[\r\n\t]\s*", " ", str(name)) for name in names]
    largest = min(font.size, height / LEADING)
    for shrunk in (1, 0.9, 0.8):
        font = font._replace(size=max(SMALLEST, shrunk * largest))
        lines = int(min(max(1, height / font.height("") + 1e-9), 3))
        fits = partial(font.fits, width=width, lines=lines)
        if whole := all(map(fits, texts)):
            break
    else:
        texts = shortened(texts, fits)
    return Typeset(font, [font.wrap(text, width) for text in texts], whole)


def shortened(names: list[str], fits: Callable[[str], bool]) -> list[str]:
    """The names, each cut until it fits, and no two of them to the same text.

    >>> soil = ["soil content of nitrogen in May", "soil content of nitrogen in June", "soil pH"]
    >>> shortened(soil, lambda text: len(text) <= 16)
    ['soil…May', 'soil…June', 'soil pH']
    """
    vocabulary = {name: set(map(stem, words(name))) for name in names}
    uses = Counter(word for own in vocabulary.values() for word in own)
    common = {word for word, count in uses.items() if count > max(1, len(vocabulary) / 2)}
    # Names of one pattern are cut alike, even those that would just fit.
    pattern = set().union(*(own & common for name, own in vocabulary.items() if not fits(name)))
    found = {
        name: name for name, own in vocabulary.items() if fits(name) and len(own & pattern) < 2
    }
    others = {
        n: [vocabulary[o] for o in vocabulary if o != n] for n in vocabulary if n not in found
    }
    alike = [name for name in others if len(vocabulary[name] & pattern) >= 2]
    for head in (3, 2, 1):
        if all(fits(next(abridgements(name, others[name], common, head))) for name in alike):
            break
    for name in others:
        forms = abridgements(name, others[name], common, head)
        unused = (form for form in forms if form not in found.values())
        found[name] = next(filter(fits, unused), f"#{names.index(name) + 1}")
    return [found[name] for name in names]


def stem(word: str) -> str:
    return word.strip(" _./-")


def abridgements(name: str, others: list[set[str]], common: set[str], head: int) -> Iterator[str]:
    """Ever shorter forms of a name: without the words that it can spare, then without letters.

    The common words go first, but for those among the first `head`, which say what it is of.
    """
    kept = words(name)

    def spare(i: int) -> None:
        rest = {stem(word) for j, word in enumerate(kept) if j != i} - {"…"}
        if rest and not any(rest <= other for other in others):
            kept[i] = "…"

    shared = [i for i, word in enumerate(kept) if stem(word) in common]
    for i in shared:
        if i >= head:
            spare(i)
    yield elided(kept)
    for i in [*reversed(shared), *reversed(range(len(kept)))]:
        spare(i)
        yield elided(kept)
    theirs = set().union(*others)
    for letters in range(min(60, max(map(len, kept), default=0)) - 1, 0, -1):
        yield elided([clipped(word, letters, theirs) for word in kept])


def clipped(word: str, letters: int, others: set[str]) -> str:
    """A word's first letters, and the place where it parts from the word that is most like it."""
    own = stem(word)
    if len(own) <= letters + 1:
        return word
    parting = max((len(commonprefix([own, other])) for other in others - {own}), default=0)
    if parting < letters:
        return own[:letters] + "…"
    start = min(parting, len(own) - (letters + 1) // 2)
    end = start + (letters + 1) // 2
    return own[: letters // 2] + "…" + own[start:end] + ("…" if end < len(own) else "")


def elided(pieces: list[str]) -> str:
    return re.sub(r"[ _.,/-]*…[… _]*", "…", "".join(pieces))
