"""Keep an exercise from changing its lesson: n = 50 in an answer must not become the lesson's n."""

import re
from copy import copy
from typing import Any

from pedagogy.locale import ngettext

Names = dict[str, Any]
NEVER_LENT = re.compile("answer|In|Out|_.*")  # the exercise's own variable, and IPython's


class ExerciseScope:
    """Lends an exercise's cell the lesson's variables, and takes them back when it ends.

    Variables that the exercise itself creates stay, for the student to look at.
    """

    def __init__(self, names: Names) -> None:
        self.names = names
        self.own: Names = {}  # what exercises have made
        self.lent: dict[str, tuple[Any, Any]] = {}  # the lesson's value, and the exercise's
        self.in_exercise = False

    def before(self, code: str) -> None:
        self.in_exercise = "exercises.check(" in code
        if not self.in_exercise:
            return
        self.lent = {
            # A copy where it is named, or X -= mean would reach the lesson's own array.
            name: (value, copy(value) if name in code and is_editable(value) else value)
            for name, value in self.names.items()
            if not NEVER_LENT.fullmatch(name)
            if not (name in self.own and self.own[name] is value)
        }
        self.names.update({name: loan for name, (_, loan) in self.lent.items()})

    def after(self) -> list[str]:
        """Restore the lesson's variables, and name those that the exercise had given new values."""
        if not self.in_exercise:
            return []
        changed = [
            name for name, (_, loan) in self.lent.items() if self.names.get(name) is not loan
        ]
        self.own = {name: value for name, value in self.names.items() if name not in self.lent}
        self.names.update({name: value for name, (value, _) in self.lent.items()})
        self.lent, self.in_exercise = {}, False
        return changed


def is_editable(value: object) -> bool:
    """Arrays, tables, lists and the like."""
    return hasattr(type(value), "__setitem__") and hasattr(type(value), "copy")


def watch(shell: Any) -> None:
    """Do this around every cell that IPython runs."""
    scope = ExerciseScope(shell.user_ns)

    def after(result: object) -> None:
        if changed := scope.after():
            text = ngettext(
                "Outside this exercise, this keeps its earlier value: {names}.",
                "Outside this exercise, these keep their earlier values: {names}.",
                len(changed),
            )
            print(text.format(names=", ".join(changed)))

    shell.events.register("pre_run_cell", lambda cell: scope.before(cell.raw_cell))
    shell.events.register("post_run_cell", after)
