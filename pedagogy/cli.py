"""The `pedagogy` command. Each subcommand imports what it needs, so that the others start fast."""

import argparse
import sys
import time
from collections.abc import Callable
from pathlib import Path

from pedagogy.course import editions, lessons
from pedagogy.course.lessons import CourseError


def lab(arguments: argparse.Namespace) -> None:
    """Open the course in JupyterLab where you left it, first adding any lessons that DIR lacks."""
    from pedagogy.course.lab import launch

    launch(arguments.passed_on)


def copy(arguments: argparse.Namespace) -> None:
    """Add the lessons and data that DIR lacks. No file is ever overwritten."""
    added = lessons.copy(arguments.folder)
    print(f"Files added to {arguments.folder}: {len(added)}. Those already there are unchanged.")
    if news := editions.news(arguments.folder):
        print(news)


def refresh(arguments: argparse.Namespace) -> None:
    """Re-execute notebooks in place and store their outputs."""
    from pedagogy.course.refresh import refresh

    if not arguments.notebooks and lessons.source() != lessons.CHECKOUT:
        raise CourseError("Name the notebooks to refresh: this is not a checkout of the course.")
    for path in arguments.notebooks or lessons.lessons(lessons.CHECKOUT):
        start = time.perf_counter()
        refresh(path)
        seconds, size = time.perf_counter() - start, path.stat().st_size
        print(f"{path.name:<44}{seconds:5.1f} s {size / 1000:5.0f} kB", flush=True)


def html(arguments: argparse.Namespace) -> None:
    """Write the course to DIR as linked web pages that need no network and no Python."""
    from pedagogy.course.site import export

    index = export(lessons.source(), arguments.folder, overwrite=arguments.overwrite)
    print(f"Open {index}")


def worksheet(arguments: argparse.Namespace) -> None:
    """Write to DIR a printable worksheet with a version for each student, and its answer key."""
    from pedagogy.course.worksheet import write

    options = {name: getattr(arguments, name) for name in ("kinds", "seed", "worked", "overwrite")}
    for path in write(arguments.folder, arguments.students, **options):
        print(f"Print {path} from a browser")


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="pedagogy", description="A course on PCA and PCoA.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def add(run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        command = commands.add_parser(
            run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False
        )
        command.set_defaults(run=run)
        return command

    command = add(lab)
    command.usage = "pedagogy lab [DIR] [JupyterLab options]"
    command.epilog = "DIR defaults to ./pca-course. Options such as --port 9999 go to JupyterLab."

    command = add(copy)
    command.add_argument("folder", metavar="DIR", type=Path)

    command = add(refresh)
    command.add_argument(
        "notebooks", metavar="NOTEBOOK", type=Path, nargs="*", help="default: a checkout's lessons"
    )

    command = add(html)
    command.add_argument("folder", metavar="DIR", type=Path)
    command.add_argument("--overwrite", action="store_true", help="replace an earlier export")

    command = add(worksheet)
    command.add_argument("folder", metavar="DIR", type=Path)
    command.add_argument("--students", metavar="N", type=int, required=True)
    command.add_argument("--kinds", metavar="KIND", nargs="+", help="default: one of each kind")
    command.add_argument("--seed", type=int, default=0, help="another seed, other problems")
    command.add_argument("--worked", action="store_true", help="put every step in the key")
    command.add_argument("--overwrite", action="store_true", help="replace an earlier worksheet")
    return parser


def main(argv: list[str] | None = None) -> None:
    parser = build_parser()
    arguments, passed_on = parser.parse_known_args(argv)
    if passed_on and arguments.run is not lab:
        parser.error(f"unrecognized arguments: {' '.join(passed_on)}")
    arguments.passed_on = passed_on
    try:
        arguments.run(arguments)
    except (CourseError, OSError) as error:
        sys.exit(f"pedagogy: {error}")


if __name__ == "__main__":
    main()
