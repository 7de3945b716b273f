"""An exercise on a web page: boxes for the answer, the rules that mark it, hints and solution."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from pedagogy.course.markup import to_html
from pedagogy.course.pages import templates
from pedagogy.exercises.catalogue import find
from pedagogy.exercises.checker import Exercise
from pedagogy.exercises.choices import ChoiceKey
from pedagogy.exercises.functions import FunctionExercise
from pedagogy.exercises.intervals import as_intervals
from pedagogy.exercises.notes import feedback
from pedagogy.exercises.rules import Rule
from pedagogy.locale import _
from pedagogy.maths import Array
from pedagogy.steps.latex import matrix, number
from pedagogy.wording import Sentence

SCRIPTS = [Path(__file__).with_name("answering") / "quiz.js"]
STYLES = [Path(__file__).with_name("answering") / "quiz.css"]


def reply(*sentences: Sentence) -> dict[str, str]:
    """Feedback, with the sentences that assume a notebook put in a page's terms."""
    on_a_page = {"try-hint": _("Stuck? Open a hint below."), "wrong-choice": _("That is not it.")}
    said = feedback(*(Sentence(on_a_page.get(s.id, s), id=s.id) for s in sentences))
    return {"id": said.id, "html": to_html(said.markdown)}


def pointing(rule: Rule) -> Rule:
    """Where a notebook lists the entries to check, a page marks their boxes."""
    if rule.marks is None or rule.marks.target.ndim == 0:
        return rule
    finding, *advice = rule.reply
    return rule._replace(reply=[finding, Sentence(_("Look again at the marked boxes.")), *advice])


def marking(rules: dict[str, Any], blank: str) -> dict[str, Any]:
    """All that the page's script knows of an exercise."""
    unreadable = _("Write one number in each box, such as −2.5, 3/4 or 40%.")
    return rules | {
        "replies": [reply(*sentences) for sentences in rules["replies"]],
        "blank": reply(Sentence(blank, id="unanswered")),
        "unreadable": reply(Sentence(unreadable, id="unreadable")),
    }


def box_labels(right: Array) -> Sequence[str]:
    if right.ndim == 0:
        return [_("Your answer")]
    if right.ndim == 1:
        return [_("Entry {number}").format(number=i + 1) for i in range(right.size)]
    label = _("Row {row}, column {column}")
    return [label.format(row=i + 1, column=j + 1) for i, j in np.ndindex(right.shape)]


def inputs(exercise: Exercise) -> dict[str, Any]:
    """The kind of form that an exercise takes, and what goes in it."""
    if isinstance(exercise, FunctionExercise):
        return {"kind": "code"}
    key = exercise.key()
    if isinstance(key, ChoiceKey):
        one, options = isinstance(exercise.answer, str), exercise.choices()
        return {
            "kind": "radio" if one else "checkbox",
            "options": options,
            "marking": marking(as_intervals(key.rules(), options=options), _("Choose first.")),
            "answer": to_html(", ".join(sorted([exercise.answer] if one else exercise.answer))),
        }
    right, rules = key.right, map(pointing, key.rules())
    latex = matrix(np.atleast_2d(right), 5, 5) if right.ndim else number(right)
    return {
        "kind": "numbers",
        "labels": box_labels(right),
        "columns": np.atleast_2d(right).shape[1],
        "marking": marking(as_intervals(rules, right.shape), _("Fill in every box.")),
        "answer": to_html(f"${latex}$"),
    }


def exercise_html(name: str, form: str = "", notebook: str = "") -> str:
    """One exercise, to stand under its question. A page includes SCRIPTS and STYLES once.

    `form` says which numbers to give, and `notebook` is the address of the lesson's notebook.
    """
    exercise = find(name)
    return templates.get_template("exercise.html").render(
        name=name,
        form=form,
        notebook=notebook,
        hints=[to_html(exercise.say(hint)) for hint in exercise.hints],
        code=exercise.code(),
        meaning=to_html(exercise.say(exercise.meaning)),
        **inputs(exercise),
    )
