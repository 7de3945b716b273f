"""The `pedagogy` command. Each subcommand imports what it needs, so that the others start fast."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path

from pedagogy.course import editions, lessons
from pedagogy.errors import DataError
from pedagogy.locale import _


def lab(arguments: Namespace) -> None:
    from pedagogy.course.lab import launch

    launch(arguments.passed_on)


def copy(arguments: Namespace) -> None:
    added = lessons.copy(arguments.folder)
    report = _("Files added to {folder}: {count}. Those already there are unchanged.")
    print(report.format(folder=arguments.folder, count=len(added)))
    for sentence in editions.news(arguments.folder):
        print(sentence)


def refresh(arguments: Namespace) -> None:
    from pedagogy.course.refresh import refresh

    if not arguments.notebooks and lessons.source() != lessons.CHECKOUT:
        raise DataError(
            _("Name the notebooks to refresh: this is not a checkout of the course."),
            id="not-a-checkout",
        )
    for path in arguments.notebooks or lessons.lessons(lessons.CHECKOUT):
        start = time.perf_counter()
        refresh(path)
        seconds, size = time.perf_counter() - start, path.stat().st_size
        print(f"{path.name:<44}{seconds:5.1f} s {size / 1000:5.0f} kB", flush=True)


def html(arguments: Namespace) -> None:
    from pedagogy.course.site import export

    index = export(lessons.source(), arguments.folder, overwrite=arguments.overwrite)
    print(_("Open {path}").format(path=index))


def worksheet(arguments: Namespace) -> None:
    from pedagogy.course.worksheet import write

    options = {name: getattr(arguments, name) for name in ("kinds", "seed", "worked", "overwrite")}
    for path in write(arguments.folder, arguments.students, **options):
        print(_("Print {path} from a browser").format(path=path))


def build_parser() -> ArgumentParser:
    parser = ArgumentParser(prog="pedagogy", description=_("A course on PCA and PCoA."))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(action: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        command = commands.add_parser(
            action.__name__, help=purpose, description=purpose, allow_abbrev=False
        )
        command.set_defaults(action=action)
        return command

    purpose = _(
        "Open the course in JupyterLab where you left it, first adding any lessons that DIR lacks."
    )
    command = add(lab, purpose)
    command.usage = _("{command} [DIR] [JupyterLab options]").format(command=command.prog)
    command.epilog = _(
        "DIR defaults to {folder}. Options such as --port 9999 go to JupyterLab."
    ).format(folder=f"./{lessons.DEFAULT_FOLDER}")

    command = add(copy, _("Add the lessons and data that DIR lacks. No file is ever overwritten."))
    command.add_argument("folder", metavar="DIR", type=Path)

    option = add(refresh, _("Re-execute notebooks in place and store their outputs.")).add_argument
    purpose = _("default: a checkout's lessons")
    option("notebooks", metavar="NOTEBOOK", type=Path, nargs="*", help=purpose)

    purpose = _("Write the course to DIR as linked web pages that need no network and no Python.")
    option = add(html, purpose).add_argument
    option("folder", metavar="DIR", type=Path)
    option("--overwrite", action="store_true", help=_("replace an earlier export"))

    purpose = _(
        "Write to DIR a printable worksheet with a version for each student, and its answer key."
    )
    option = add(worksheet, purpose).add_argument
    option("folder", metavar="DIR", type=Path)
    option("--students", metavar="N", type=int, required=True)
    option("--kinds", metavar="KIND", nargs="+", help=_("default: one of each kind"))
    option("--seed", type=int, default=0, help=_("another seed, other problems"))
    option("--worked", action="store_true", help=_("put every step in the key"))
    option("--overwrite", action="store_true", help=_("replace an earlier worksheet"))
    return parser


def run(argv: list[str] | None = None) -> None:
    parser = build_parser()
    arguments, passed_on = parser.parse_known_args(argv)
    if passed_on and arguments.action is not lab:
        parser.parse_args(argv)  # which refuses them: only JupyterLab takes further options
    arguments.passed_on = passed_on
    arguments.action(arguments)


def main(argv: list[str] | None = None) -> None:
    """Run a command, and give a refusal as one line with no traceback."""
    try:
        run(argv)
    except (DataError, OSError) as error:
        sys.exit(f"pedagogy: {error}")


if __name__ == "__main__":
    main()
