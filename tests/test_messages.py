"""The package's source, read for text that a translator could not reach or could not use."""

import ast
import re
from pathlib import Path
from string import Formatter

import pytest

PACKAGE = Path(__file__).parents[1] / "pedagogy"
SOURCES = sorted(PACKAGE.rglob("*.py"))
each_source = pytest.mark.parametrize("path", SOURCES, ids=lambda p: str(p.relative_to(PACKAGE)))
# Two words in a row, or one that starts a label or a sentence.
PROSE = re.compile(r"(?<![\\\w-])[A-Za-z]{2,},? [a-z]{2,}(?![\w=:(-])|^[A-Z][a-z]{2,}[.:!?]?( |$)")
ARGPARSE = {"usage: "}  # its wording, not ours


def parsed(path):
    tree = ast.parse(path.read_text("utf-8"))
    for parent in ast.walk(tree):
        for child in ast.iter_child_nodes(parent):
            child.parent = parent
    return tree


def ancestors(node):
    while node := getattr(node, "parent", None):
        yield node


def calls(node, *names):
    return isinstance(node, ast.Call) and getattr(node.func, "id", "") in names


def messages(call):
    return call.args[: 2 if calls(call, "ngettext") else 1]


def is_text(node):
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def slots(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


def exempt(path):
    folder = path.relative_to(PACKAGE).parts[0] if path.parent != PACKAGE else "pedagogy"
    listed = Path(__file__).parent / "untranslated" / f"{folder}.txt"
    return listed.read_text("utf-8").splitlines() if listed.exists() else []


def escaped(tree, allowed=()):
    """Literals that read like English, and are neither messages, docstrings nor annotations."""
    types = {
        node
        for parent in ast.walk(tree)
        for part in (getattr(parent, "annotation", None), getattr(parent, "returns", None))
        if part
        for node in ast.walk(part)
    }
    return [
        f"line {node.lineno}: {node.value}"
        for node in ast.walk(tree)
        if is_text(node) and PROSE.search(node.value) and node not in types
        if not isinstance(node.parent, ast.Expr)
        if not any(getattr(above, "arg", "") == "worked" for above in ancestors(node))  # code
        if not calls(node.parent, "_", "N_", "ngettext", "TypeVar")
        if not all(line.strip() in allowed for line in node.value.split("\n") if PROSE.search(line))
    ]


def faults(call):
    """Why this call of gettext would give a translator less than a whole, reachable message."""
    texts = [part.value for part in messages(call) if is_text(part)]
    above = list(ancestors(call))
    filled = isinstance(above[0], ast.Attribute) and above[0].attr == "format"
    deferred = any(isinstance(node, ast.FunctionDef | ast.Lambda) for node in above)
    if not (deferred or calls(call, "N_")):
        yield "is translated at import: mark it with N_"
    if not texts and not (calls(call, "_") and isinstance(call.args[0], NAMED)):
        yield "is not a literal, nor the name of a marked one"
    if any(text != text.strip() or text[:1] in ",;:." for text in set(texts) - ARGPARSE):
        yield "is a fragment"
    if isinstance(above[2 if filled else 0], ast.BinOp):
        yield "is spliced: give each case its own sentence, and join whole sentences"
    if isinstance(above[0], ast.Attribute) and not filled:
        yield "is edited after translation"
    if filled and texts:
        given, wanted = {k.arg for k in above[1].keywords}, set().union(*map(slots, texts))
        if above[1].args or not all(name.isidentifier() for name in wanted):
            yield "has slots that are not plain names"
        elif None not in given and given != wanted:
            yield f"has the slots {sorted(wanted)}, and is given {sorted(given)}"


NAMED = ast.Name | ast.Attribute | ast.Subscript


def bad_messages(tree):
    found = (node for node in ast.walk(tree) if calls(node, "_", "N_", "ngettext"))
    return [f"line {call.lineno} {fault}" for call in found for fault in faults(call)]


@each_source
def test_no_text_escapes_translation(path):
    assert escaped(parsed(path), exempt(path)) == []


@each_source
def test_every_message_is_whole(path):
    assert bad_messages(parsed(path)) == []


@each_source
def test_no_variable_hides_gettext(path):
    for function in ast.walk(parsed(path)):
        if isinstance(function, ast.FunctionDef):
            nodes = list(ast.walk(function))
            bound = any(
                getattr(n, "arg", "") == "_" or isinstance(getattr(n, "ctx", 0), ast.Store)
                for n in nodes
                if "_" in (getattr(n, "id", ""), getattr(n, "arg", ""))
            )
            assert not (bound and any(calls(n, "_") for n in nodes)), function.name


@each_source
def test_every_refusal_has_an_id(path):
    refusals = [node for node in ast.walk(parsed(path)) if calls(node, "DataError")]
    assert [r.lineno for r in refusals if len(r.args) + len(r.keywords) < 2] == []


@pytest.mark.parametrize(
    "line",
    [
        'return f"Row {row} is empty."',
        'return "Reset"',
        'return _("Remove it.") * many',
        'return _("Row {row}").format(row=1) + "s"',
        'return _(" and the rest")',
        'return _("Row {}").format(1)',
        'return _("Row {row}").format(line=1)',
        'return _(f"{row}")',
        'return _("Row").lower()',
        'pass\nTITLE = _("Scores")',
    ],
)
def test_these_checks_find_each_kind_of_fault(line, tmp_path):
    (path := tmp_path / "sample.py").write_text(f"def f():\n    {line}\n", "utf-8")
    assert escaped(parsed(path)) + bad_messages(parsed(path))
