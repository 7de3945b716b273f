"""A cell and its outputs as HTML. Scripts later bring to life what is marked with data-*."""

import json
import re
from base64 import b64encode
from dataclasses import dataclass, field
from html import escape
from typing import Any
from urllib.parse import quote, unquote

from bs4 import BeautifulSoup
from nbformat import NotebookNode
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from pedagogy.course.markup import to_html
from pedagogy.course.pages import templates
from pedagogy.course.quiz import exercise_html
from pedagogy.course.web import answers
from pedagogy.course.web.collector import MIME

PICTURES = ["image/png", "image/jpeg", "image/gif", "image/webp", "image/svg+xml"]
TERMINAL_COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")


def part(name: str, **values: Any) -> str:
    """A macro of parts.html."""
    return str(getattr(templates.get_template("parts.html").module, name)(**values))


def as_script(content: object) -> bytes:
    """Data for `load` in dom.js."""
    return f"document.currentScript.content={json.dumps(content, separators=(',', ':'))}".encode()


def embedded(data: dict[str, str]) -> str | None:
    """The picture among the forms of an output or attachment, as an address."""
    kind = next((kind for kind in PICTURES if kind in data), None)
    if kind is None:
        return None
    is_text = data[kind].lstrip().startswith("<")  # an output holds its SVG as it is
    content = b64encode(data[kind].encode()).decode() if is_text else "".join(data[kind].split())
    return f"data:{kind};base64,{content}"


def plain(text: str) -> str:
    return f"<pre>{escape(TERMINAL_COLOUR.sub('', text))}</pre>"


def code_html(code: str) -> str:
    return highlight(code, PythonLexer(), HtmlFormatter()) if code.strip() else ""


def still_html(output: NotebookNode) -> str:
    """The richest form of an output that needs no kernel."""
    if output.output_type == "error":
        return plain(f"{output.ename}: {output.evalue}")
    data = output.get("data", {})
    if source := embedded(data):
        details = {"alt": data.get("text/plain", "").strip("<>")}
        for kind in PICTURES:
            details |= output.metadata.get(kind, {})
        return part("picture", source=source, details=details, ink=data.get(MIME, {}).get("ink"))
    if "text/html" in data:
        return data["text/html"]
    if text := data.get("text/markdown") or data.get("text/latex"):
        return to_html(text)
    is_live = data.get(MIME, {}).get("live")  # its text only lists its traits
    return "" if is_live else plain(output.get("text") or data.get("text/plain", ""))


def prose(cell: NotebookNode) -> BeautifulSoup:
    page = BeautifulSoup(to_html(cell.source), "html.parser")
    for unwanted in page.find_all(["script", "style"]):  # JupyterLab drops them too
        unwanted.decompose()
    for image in page.select("img[src^='attachment:']"):
        name = unquote(str(image["src"]).removeprefix("attachment:"))
        attached = {unquote(key): data for key, data in cell.get("attachments", {}).items()}
        image["src"] = embedded(attached.get(name, {})) or name
    return page


@dataclass
class Writer:
    """Writes one lesson's cells, and gathers the files of their recordings."""

    name: str
    notebook: str  # the address of its download
    recordings: dict[str, bytes] = field(default_factory=dict)

    def cell(self, cell: NotebookNode) -> BeautifulSoup:
        """Parsed alone, so that a tag left open in one cell cannot swallow the next."""
        if cell.cell_type == "markdown":
            return prose(cell)
        if cell.cell_type == "code":
            html = self.exercise(cell) if answers.exercises_in(cell) else self.code(cell)
        else:
            is_html = "text/html" in map(cell.metadata.get, ("raw_mimetype", "format"))
            html = cell.source if is_html else plain(cell.source)
        return BeautifulSoup(html, "html.parser")

    def code(self, cell: NotebookNode) -> str:
        # Warnings and progress bars speak of the machine that ran the cell.
        outputs = [output for output in cell.outputs if output.get("name") != "stderr"]
        return code_html(cell.source) + "".join(map(self.output, outputs))

    def exercise(self, cell: NotebookNode) -> str:
        """A form takes the place of the blank, the call to the checker, and its reply."""
        outputs = [output for output in cell.outputs if output.output_type != "execute_result"]
        set_up = self.code(NotebookNode(source=answers.set_up(cell.source), outputs=outputs))
        form, names = answers.form_of_answer(cell.source), answers.exercises_in(cell)
        return set_up + "".join(exercise_html(n, notebook=self.notebook, form=form) for n in names)

    def output(self, output: NotebookNode) -> str:
        collected = output.get("data", {}).get(MIME, {})
        if "steps" in collected:
            return part("stepper", steps=list(map(to_html, collected["steps"])))
        if "recording" in collected:
            return part(
                "explorer", still=still_html(output), file=self.keep(collected["recording"])
            )
        live = collected.get("live")
        return part("output", still=still_html(output), notebook=live and self.notebook)

    def keep(self, recording: dict[str, Any]) -> str:
        file = f"recordings/{self.name}-{len(self.recordings) + 1}.js"
        self.recordings[file] = as_script(recording)
        return quote(file)
