"""Open a student's copy of the course in JupyterLab."""

import os
from pathlib import Path
from urllib.parse import quote

from jupyterlab.labapp import LabApp
from traitlets.config.loader import KVArgParseConfigLoader

from pedagogy.course import bookmark, editions, lessons
from pedagogy.errors import DataError
from pedagogy.locale import VARIABLE, _, current_language

EXTENSIONS = Path(__file__).parent / "labextensions"
CONFIG = Path(__file__).parent / "config"


def command_line(arguments: list[str], language: str | None = None) -> tuple[Path, list[str]]:
    """Split what follows `pedagogy lab` into the course's folder and JupyterLab's options."""
    # Only JupyterLab's own parser knows that in `--port 9999` the number is not a folder.
    parser = KVArgParseConfigLoader(arguments, aliases=LabApp.aliases, flags=LabApp.flags)
    chosen = parser.load_config()
    if len(parser.extra_args) > 1:
        refusal = _("Give one folder, not several: {folders}.")
        raise DataError(refusal.format(folders=", ".join(parser.extra_args)), id="several-folders")
    options = [argument for argument in arguments if argument not in parser.extra_args]
    folder = lessons.settle(
        Path(*parser.extra_args or [lessons.DEFAULT_FOLDER]).resolve(), language
    )
    defaults = {
        ("ServerApp", "root_dir"): folder,
        ("ServerApp", "ip"): "127.0.0.1",
        ("ServerApp", "allow_root"): True,
        ("ServerApp", "kernel_spec_manager_class"): "pedagogy.course.kernel.ThisPython",
        ("ServerApp", "kernel_websocket_connection_class"): "pedagogy.course.connection.Undelayed",
        # An upload reaches its widget as one message, which by default may not pass 10 MiB.
        ("ServerApp", "tornado_settings"): {"websocket_max_message_size": 2**28},
        ("LabApp", "default_url"): f"/lab/tree/{quote(bookmark.last_lesson(folder))}",
        ("LabApp", "workspaces_dir"): bookmark.workspaces(folder),
        # An editable install copies the plugin once, and that copy falls behind the checkout.
        ("LabApp", "extra_labextensions_path"): EXTENSIONS,
        # The usual manager queries PyPI.
        ("LabApp", "extension_manager"): "readonly",
    }
    for (section, name), value in defaults.items():
        if name not in chosen[section]:
            options.append(f"--{section}.{name}={value}")
    return folder, options


def launch(arguments: list[str], language: str | None) -> None:
    """Add any missing lessons to the folder, then serve it until interrupted."""
    folder, options = command_line(arguments, language)
    lessons.copy(folder)
    for sentence in editions.news(folder):
        print(sentence, flush=True)
    # What only a file can set: no pop-up of news, our server extension, and the menus' language.
    paths = [os.environ.get("JUPYTER_CONFIG_PATH"), str(CONFIG), str(CONFIG / current_language())]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, paths))
    os.environ[VARIABLE] = current_language()
    LabApp.launch_instance(options)
