"""A page or a paragraph, read by its ids."""

import pandas as pd
from support import said

from pedagogy.export.report import findings_of
from pedagogy.export.workbook import SHEETS
from pedagogy.locale import _


def said_on(page):
    """The text of each sentence on a page that has an id."""
    return {node["data-id"]: node.text for node in page.select("[data-id]:not(table)")}


def rows_of(page, table):
    rows = page.select(f"table[data-id={table}] tr")[1:]
    return {row.th.text: [td.text for td in row.select("td")] for row in rows}


def methods(result, kept=None, **options):
    """The sentences of the methods paragraph by their ids."""
    found = findings_of(result, kept, **options)
    sentences = said(found.account())
    assert all(sentence in found.methods() for sentence in sentences.values())
    return sentences


def assert_says(sentences, facts):
    """The sentence with each id is there, and holds these names or numbers."""
    assert set(facts) <= set(sentences)
    for id, values in facts.items():
        assert [value for value in values if value not in sentences[id]] == [], sentences[id]


def sheets(path):
    """A workbook's sheets by their ids."""
    book = pd.read_excel(path, None, index_col=0, engine="openpyxl")
    ids = {_(name): id for id, name in SHEETS.items()}
    return {ids[name]: sheet for name, sheet in book.items()}
