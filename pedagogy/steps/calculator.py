"""The value of a written-out sum, so that a step can check its own arithmetic."""

import re
from collections import deque
from typing import Any

import numpy as np

Tokens = deque[str]
TOKEN = re.compile(r"[\d.]+(?:e[-+]\d+)?|\\\\|\\[a-z]+|\S")
LAYOUT = re.compile(r"\\left\|?|\\right\|?|\\\\ \{\}|(?<=array\})\{\w+\}|\[[\d.]+em\]")
FUNCTIONS = {r"\sqrt": np.sqrt, r"\ln": np.log, r"\abs": np.abs}
ENDS = {"+", "-", ")", "]", "}", "&", r"\\", r"\end", ""}


def calculate(latex: str) -> Any:
    r"""A number or a matrix. Dots and an unknown λ count as 0.

    >>> float(calculate(r"\frac{1}{2} \left(3^2 + |1 - 4|\right)"))
    6.0
    """
    latex = re.sub(r"\|(.*?)\|", r"\\abs{\1}", LAYOUT.sub("", latex)).replace("{array}", "")
    with np.errstate(all="ignore"):
        return total(deque([*TOKEN.findall(latex), ""]))


def total(tokens: Tokens) -> Any:
    value = 0 if tokens[0] == "-" else product(tokens)
    while tokens[0] in ("+", "-"):
        value = value + (1 if tokens.popleft() == "+" else -1) * product(tokens)
    return value


def product(tokens: Tokens) -> Any:
    value = power(tokens)
    while tokens[0] not in ENDS:
        sign = tokens.popleft() if tokens[0] in ("/", r"\cdot") else ""
        value = value / power(tokens) if sign == "/" else np.dot(value, power(tokens))
    return value


def power(tokens: Tokens) -> Any:
    base = atom(tokens)
    if tokens[0] != "^":
        return base
    tokens.popleft()
    exponent = atom(tokens)
    return np.linalg.pinv(base) if np.ndim(base) else base**exponent  # a matrix is only inverted


def atom(tokens: Tokens) -> Any:
    token = tokens.popleft()
    if token in FUNCTIONS:
        return FUNCTIONS[token](atom(tokens))
    if token == r"\frac":
        return atom(tokens) / atom(tokens)
    if token == r"\begin":
        return array(tokens)
    if token in ("(", "[", "{"):
        inside = total(tokens)
        tokens.popleft()
        return inside
    return np.float64(0 if token in (r"\cdots", r"\lambda") else token)


def array(tokens: Tokens) -> Any:
    """A matrix; or a number, if the array only breaks a long sum into lines."""
    rows = [[total(tokens)]]
    while (separator := tokens.popleft()) != r"\end":
        if separator != "&":
            rows.append([])
        rows[-1].append(total(tokens))
    return np.array(rows) if np.size(rows) > 1 else rows[0][0]
