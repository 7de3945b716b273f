"""The words in Python code that are meant for a reader: comments, docstrings and displayed text."""

import ast
import re
import tokenize
from collections.abc import Callable, Iterator
from inspect import cleandoc
from io import StringIO
from typing import NamedTuple

WORD = re.compile(r"[a-z]{2}")
PROSE = re.compile(r"[^\W\d_]{2},? [^\W\d_]{2}")
NAME = re.compile(r"[\w/]*[\d_.][\w.]*")  # such as x1, body_mass or report.html
DISPLAYS = re.compile(r"print|pg\.plots\.\w+|np\.(array|repeat)|.*\.to_frame")
STRING = re.compile(r"""(f?(\"\"\"|"|'))(.*)\2""", re.DOTALL)


class Passage(NamedTuple):
    start: int
    end: int
    text: str
    margin: str = ""  # what each of its lines after the first begins with


def passages(code: str) -> list[Passage]:
    """What a translator may change, in order."""
    found = [*comments(code), *strings(code)]
    return sorted(passage for passage in found if WORD.search(re.sub("{.*?}", "", passage.text)))


def translated(code: str, translate: Callable[[str], str]) -> str:
    for start, end, text, margin in reversed(passages(code)):
        lines = translate(text).replace("\n", f"\n{margin}")
        code = code[:start] + re.sub(r" +\n", "\n", lines) + code[end:]
    return code


def offset(code: str, line: int, column: int) -> int:
    return sum(map(len, code.splitlines(keepends=True)[: line - 1])) + column


def comments(code: str) -> list[Passage]:
    """Comment lines that follow one another are one passage, since a sentence may run on."""
    found: list[Passage] = []
    for token in tokenize.generate_tokens(StringIO(code).readline):
        if token.type == tokenize.COMMENT and token.string.startswith("# "):
            start, text = offset(code, *token.start) + 2, token.string[2:]
            margin = " " * token.start[1] + "# "
            new = Passage(start, start + len(text), text, margin)
            if found and code[found[-1].end : start] == f"\n{found[-1].margin}":
                above = found.pop()
                new = new._replace(start=above.start, text=f"{above.text}\n{text}")
            found.append(new)
    return found


def strings(code: str) -> Iterator[Passage]:
    """Sentences, and single words that the code never uses as an option or to look something up."""
    found = list(literals(ast.parse(code), shown=True))
    ids = {ast.unparse(node) for node, shown in found if not shown}
    for node, _shown in found:
        # The parser counts columns in bytes.
        before = code.splitlines()[node.lineno - 1].encode()[: node.col_offset].decode()
        match = STRING.fullmatch(ast.get_source_segment(code, node) or "")
        if not match or not PROSE.search(match[3]) and ast.unparse(node) in ids:
            continue
        if not NAME.fullmatch(match[3]):
            start = offset(code, node.lineno, len(before)) + len(match[1])
            text = cleandoc(match[3]) if "\n" in match[3] else match[3]
            end = start + len(match[3].rstrip() if "\n" in match[3] else text)
            yield Passage(start, end, text, " " * len(before))


def literals(node: ast.AST, shown: bool) -> Iterator[tuple[ast.expr, bool]]:
    """Each string, and whether it stands where a label may."""
    if isinstance(node, ast.JoinedStr):
        yield node, True
    elif isinstance(node, ast.Constant) and isinstance(node.value, str):
        yield node, shown
    else:
        if isinstance(node, ast.Call):
            shown = bool(DISPLAYS.fullmatch(ast.unparse(node.func)))
        elif isinstance(node, ast.keyword | ast.Subscript | ast.Compare):
            shown = False
        for child in ast.iter_child_nodes(node):
            yield from literals(child, shown)
