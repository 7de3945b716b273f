"""The `pedagogy` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

from pedagogy import locale
from pedagogy.course import editions, lessons
from pedagogy.errors import DataError, reason
from pedagogy.locale import N_, _

# argparse asks gettext for its own words, but Python comes with no catalogue of them.
vars(argparse)["_"] = _
ARGPARSE = [
    N_("usage: "),
    N_("positional arguments"),
    N_("options"),
    N_("show this help message and exit"),
    N_("argument %(argument_name)s: %(message)s"),
    N_("the following arguments are required: %s"),
    N_("unrecognized arguments: %s"),
    N_("expected one argument"),
    N_("expected at least one argument"),
    N_("invalid %(type)s value: %(value)r"),
    N_("invalid choice: %(value)r (choose from %(choices)s)"),
]


def lab(arguments: Namespace) -> None:
    from pedagogy.course.lab import launch

    launch(arguments.passed_on, arguments.language)


def copy(arguments: Namespace) -> None:
    folder = lessons.settle(arguments.folder, arguments.language)
    added = lessons.copy(folder)
    report = _("Files added to {folder}: {count}. Those already there are unchanged.")
    print(report.format(folder=folder, count=len(added)))
    for sentence in editions.news(folder):
        print(sentence)


def require_checkout(refusal: str) -> None:
    if lessons.source("en") != lessons.CHECKOUT:
        raise DataError(refusal, id="not-a-checkout")


def report_each(stored: Iterable[Path]) -> None:
    """A line for each notebook, as soon as it has been run."""
    start = time.perf_counter()
    for path in stored:
        seconds, size = time.perf_counter() - start, path.stat().st_size
        print(f"{path.name:<44}{seconds:5.1f} s {size / 1000:5.0f} kB", flush=True)
        start = time.perf_counter()


def refresh(arguments: Namespace) -> None:
    from pedagogy.course.refresh import refresh

    if not arguments.notebooks:
        require_checkout(_("Name the notebooks to refresh: this is not a checkout of the course."))
    report_each(map(refresh, arguments.notebooks or lessons.lessons(lessons.source())))


def translate(arguments: Namespace) -> None:
    from pedagogy.course.translation import translate

    require_checkout(_("Translations are built in a checkout of the course, and this is not one."))
    for language in locale.languages()[1:]:  # after English
        report_each(translate(language, arguments.lessons))


def html(arguments: Namespace) -> None:
    from pedagogy.course.site import export
    from pedagogy.course.web.folders import edited_copy

    source = arguments.source
    if not source and not arguments.original:
        if source := edited_copy(arguments.language):
            said = _("Exporting your lessons in {folder}. For the unedited course, add --original.")
        else:
            said = _("Exporting the course as installed. For lessons of your own, add --from.")
        print(said.format(folder=source), flush=True)
    for sentence in export(source, arguments.folder, overwrite=arguments.overwrite):
        print(sentence)
    print(_("Open {path}").format(path=arguments.folder / "index.html"))


def worksheet(arguments: Namespace) -> None:
    from pedagogy.course.worksheet import write

    names = ("kinds", "seed", "worked", "overwrite", "duplex")
    options = {name: getattr(arguments, name) for name in names}
    for path in write(arguments.folder, arguments.students, **options):
        print(_("Print {path} from a browser").format(path=path))


def language_option() -> ArgumentParser:
    parser = ArgumentParser(prog="pedagogy", add_help=False, allow_abbrev=False)
    purpose = _("en for English, es for Spanish. A copy of the course remembers its own")
    parser.add_argument("--language", choices=locale.languages(), help=purpose)
    return parser


def build_parser() -> ArgumentParser:
    shared: dict[str, Any] = {"parents": [language_option()], "allow_abbrev": False}
    parser = ArgumentParser(prog="pedagogy", description=_("A course on PCA and PCoA."), **shared)
    commands = parser.add_subparsers(required=True, metavar=_("COMMAND"))

    def add(action: Callable[[Namespace], None], purpose: str) -> ArgumentParser:
        command = commands.add_parser(action.__name__, help=purpose, description=purpose, **shared)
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
    option("notebooks", metavar=_("NOTEBOOK"), type=Path, nargs="*", help=purpose)

    purpose = _("Update the catalogues from the English, then build and run the Spanish lessons.")
    option = add(translate, purpose).add_argument
    option("lessons", metavar="N", type=int, nargs="*", help=_("default: every lesson"))

    purpose = _("Write the course to DIR as linked web pages that need no network and no Python.")
    command = add(html, purpose)
    command.add_argument("folder", metavar="DIR", type=Path)
    command.add_argument("--overwrite", action="store_true", help=_("replace an earlier export"))
    option = command.add_mutually_exclusive_group().add_argument
    purpose = _("the notebooks of this folder; default: your copy of the course, if it is edited")
    option("--from", dest="source", metavar=_("FOLDER"), type=Path, help=purpose)
    option("--original", action="store_true", help=_("the course as installed, in every language"))

    purpose = _(
        "Write to DIR a printable worksheet with a version for each student, and its answer key."
    )
    option = add(worksheet, purpose).add_argument
    option("folder", metavar="DIR", type=Path)
    option("--students", metavar="N", type=int, required=True)
    option("--kinds", metavar=_("KIND"), nargs="+", help=_("default: one of each kind"))
    option("--seed", metavar="N", type=int, default=0, help=_("another seed, other problems"))
    option("--worked", action="store_true", help=_("put every step in the key"))
    option("--duplex", action="store_true", help=_("give each version an even number of pages"))
    option("--overwrite", action="store_true", help=_("replace an earlier worksheet"))
    return parser


def run(argv: list[str] | None = None) -> None:
    # The language comes first, since the help and the refusals are written in it.
    chosen, argv = language_option().parse_known_args(argv)
    if chosen.language:
        locale.load(chosen.language)
    parser = build_parser()
    arguments, passed_on = parser.parse_known_args(argv)
    if passed_on and arguments.action is not lab:
        parser.parse_args(argv)  # which refuses them: only JupyterLab takes further options
    arguments.passed_on, arguments.language = passed_on, chosen.language
    arguments.action(arguments)


def main(argv: list[str] | None = None) -> None:
    """Run a command, and give a refusal as one line with no traceback."""
    try:
        run(argv)
    except KeyboardInterrupt:
        sys.exit(130)  # as a shell reports Ctrl+C
    except DataError as error:
        sys.exit(f"pedagogy: {error}")
    except OSError as error:
        sys.exit(": ".join(filter(None, ["pedagogy", str(error.filename or ""), reason(error)])))


if __name__ == "__main__":
    main()
