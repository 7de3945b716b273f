"""Install the course into .venv if need be, then run one command. Needs only Python and pip."""

from __future__ import annotations  # An old Python must get as far as being told so.

import ast
import os
import re
import signal
import subprocess
import sys
import sysconfig
import tempfile
import venv
from pathlib import Path

USAGE = """python course.py lab                 open the course in JupyterLab
python course.py lab --language es   abre el curso en español
python course.py test                run the tests in parallel; further arguments go to pytest
python course.py --help              list the other commands"""

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
LOG = VENV / "install.log"
WINDOWS = os.name == "nt"
PYTHON = VENV / ("Scripts/python.exe" if WINDOWS else "bin/python")
PIP = [sys.executable, "-m", "pip", "--python", str(PYTHON), "--disable-pip-version-check"]
UV = "uv>=0.14,<0.15"

# Students have no compiler. Only the tests use odfpy, which has no wheel but is plain Python.
WHEELS_ONLY = ["--only-binary=:all:", "--no-binary=odfpy"]
# The Pythons for which every library has a wheel, and the platforms that have fewer.
PYTHONS = ["3.11", "3.12", "3.13", "3.14", "3.15"]
FEWER_PYTHONS = {"win-arm64": ["3.12", "3.13", "3.14"], "win32": []}
# The characters that JupyterLab's deepest file adds to this folder's path on Windows.
DEEPEST_FILE = 162
# Each worker may have a browser of its own. Threads within a worker would only fight for the cores.
WORKERS = ["--numprocesses=auto", "--maxprocesses=4"]
THREADS = ["OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS", "OMP_NUM_THREADS"]

# uv does not read pip's settings, and a university's mirror or proxy is named there.
UV_VARIABLES = {
    "index-url": ["UV_DEFAULT_INDEX"],
    "no-index": ["UV_OFFLINE"],
    "trusted-host": ["UV_INSECURE_HOST"],
    "proxy": ["HTTP_PROXY", "HTTPS_PROXY"],
    "cert": ["SSL_CERT_FILE"],
}

# An editable install names this folder in a .pth file, which Python may misread if the path has an
# accent, and skips if iCloud hides it. This module takes its place, and survives a move as well.
SIGNPOST = '''"""Import the package from the checkout that holds this environment."""
import importlib.util, pathlib, sys

source = pathlib.Path(sys.prefix).parent / "pedagogy" / "__init__.py"
spec = importlib.util.spec_from_file_location("pedagogy", source)
sys.modules["pedagogy"] = package = importlib.util.module_from_spec(spec)
spec.loader.exec_module(package)
'''


def _(message: str) -> str:
    """A message in the language asked for. Babel, which reads catalogues, is not installed yet."""
    asked = re.search(r"--language[= ](\w+)", " ".join(sys.argv))
    catalogue = ROOT / "pedagogy" / "locale" / f"{asked and asked[1]}.po"
    text = catalogue.read_text("utf-8") if catalogue.exists() else ""
    entries = re.findall(r'(?m)^msgid ((?:".*"\n)+)msgstr ((?:".*"\n?)+)', text)
    words = dict(ast.literal_eval("({}, {})".format(*entry)) for entry in entries)
    return words.get(message) or message


def check_python(version: str, platform: str) -> None:
    supported = FEWER_PYTHONS.get(platform, PYTHONS)
    if version in supported:
        return
    if supported:
        needed = _("The course needs Python {oldest} to {newest}.")
        needed = needed.format(oldest=supported[0], newest=supported[-1])
    else:
        needed = _("The course needs a 64-bit Python.")
    remedy = _(
        "This is Python {version} for {platform}.\n"
        "Install the 64-bit Python 3.13 from python.org, and start the command with\n"
        "`{command}` in place of `python`."
    ).format(version=version, platform=platform, command="py -3.13" if WINDOWS else "python3.13")
    sys.exit(f"{needed} {remedy}")


def check_depth() -> None:
    """Try a path as long as the deepest file's: Windows allows 259 characters, unless told more."""
    with tempfile.TemporaryDirectory(prefix="x" * 50, dir=ROOT) as folder:
        trial = Path(f"{folder}/".ljust(len(str(ROOT)) + DEEPEST_FILE, "x"))
        try:
            trial.touch()
        except OSError:
            refusal = _(
                "This folder's path is too long for JupyterLab's files:\n{folder}\n"
                "Move the folder to a short path, such as C:\\pca, and run the command there."
            )
            sys.exit(refusal.format(folder=ROOT))


def output(command: list[str]) -> str:
    """What a command prints: nothing, if it cannot start."""
    try:
        result = subprocess.run(command, capture_output=True, text=True, errors="replace")
    except OSError:
        return ""
    return result.stdout.strip()


def site_packages() -> Path:
    """Where .venv keeps its libraries. It is made anew unless it holds a Python that will do."""
    version = output([str(PYTHON), "-c", "import sysconfig as s; print(s.get_python_version())"])
    if version not in FEWER_PYTHONS.get(sysconfig.get_platform(), PYTHONS):
        # Debian's Python cannot put pip into a new environment, so this Python's pip fills it.
        venv.create(VENV, with_pip=False, clear=True, symlinks=not WINDOWS)
        version = sysconfig.get_python_version()
    return VENV / ("Lib" if WINDOWS else f"lib/python{version}") / "site-packages"


def uv_environment() -> dict[str, str]:
    """The variables that send uv wherever pip would go, trusting the same certificates."""
    lines = output([sys.executable, "-m", "pip", "config", "list"]).splitlines()
    settings = dict(line.split("=", 1) for line in lines if "=" in line)
    # uv takes every path for UTF-8, so the Python that it questions must do the same.
    variables = {"LC_ALL": "C.UTF-8", "UV_SYSTEM_CERTS": "true"}
    for section in ("global", "install", ":env:"):  # As in pip, the last one wins.
        for name, targets in UV_VARIABLES.items():
            words = ast.literal_eval(settings.get(f"{section}.{name}", "''")).split()
            if words:
                variables |= dict.fromkeys(targets, " ".join(words))
    return {**os.environ, **variables}


def succeeds(command: list[str], environment: dict[str, str] | None = None) -> bool:
    """Run an installer, whose hundreds of lines go to the log."""
    with LOG.open("a", encoding="utf-8") as log:
        try:
            return not subprocess.call(command, cwd=ROOT, env=environment, stdout=log, stderr=log)
        except OSError as error:
            print(error, file=log)
            return False


def report(progress: str) -> None:
    print(f"  {progress}", flush=True)


def download(arguments: list[str]) -> None:
    """Install with uv, for its speed, or else with pip, which gets through more networks."""
    LOG.unlink(missing_ok=True)
    with tempfile.TemporaryDirectory(dir=VENV, ignore_cleanup_errors=True) as folder:
        report(_("Fetching the installer..."))
        if succeeds([*PIP, "install", *WHEELS_ONLY, "--target", folder, UV]):
            report(_("Fetching JupyterLab and the libraries..."))
            # OneDrive refuses the hard links that uv would make to its cache.
            copy = ["--link-mode=copy"] if WINDOWS else []
            uv = [f"{folder}/bin/uv", "pip", "install", f"--python={PYTHON}", *copy]
            if succeeds([*uv, *arguments], uv_environment()):
                return
    report(_("That did not work. Trying with pip, which takes a few minutes..."))
    if not succeeds([*PIP, "install", *arguments]):
        print(*LOG.read_text("utf-8", "replace").splitlines()[-5:], sep="\n", file=sys.stderr)
        advice = _(
            "The installation failed. The lines above are the end of {log}.\n"
            "- Check the connection and that the disk has 2 GB free, "
            "then run the same command again.\n"
            "- If your network needs a proxy:  python -m pip config set global.proxy ADDRESS\n"
            "- If pip is missing, or no version of a library is found, "
            "install Python 3.13 from python.org."
        )
        sys.exit(advice.format(log=LOG))


def install(project: str, site: Path) -> None:
    # An interrupted installer can leave half a library, which the next one would take for whole.
    finished = site / "course-finished"
    repair = [] if finished.exists() else ["--force-reinstall"]
    finished.unlink(missing_ok=True)
    # pip is there for `%pip install` in a notebook.
    download([*WHEELS_ONLY, *repair, "pip", "--editable", project])
    for path in site.glob("*pedagogy.pth"):
        path.unlink()
    (site / "pedagogy.py").write_text(SIGNPOST, "utf-8")
    finished.touch()


def prepare(testing: bool) -> None:
    """Install, unless an earlier run finished installing this same pyproject.toml."""
    site, wanted = site_packages(), (ROOT / "pyproject.toml").read_bytes()
    receipt = site / ("course-installed-for-tests" if testing else "course-installed")
    if receipt.exists() and receipt.read_bytes() == wanted:
        return
    check_depth()
    news = _("Installing the course into {folder}. Only this step needs the network.")
    print(news.format(folder=VENV), flush=True)
    install(".[test,lint]" if testing else ".", site)
    receipt.write_bytes(wanted)
    (site / "course-installed").write_bytes(wanted)
    report(_("Installed."))


def run(arguments: list[str]) -> None:
    """Hand over to the environment's Python, which then answers Ctrl+C itself."""
    command = [str(PYTHON), "-m", *arguments]
    if WINDOWS:
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


def main(arguments: list[str]) -> None:
    check_python(sysconfig.get_python_version(), sysconfig.get_platform())
    if not arguments:
        sys.exit(USAGE)
    testing = arguments[0] == "test"
    try:
        prepare(testing)
    except KeyboardInterrupt:
        sys.exit("\n" + _("Stopped. Run the same command again to finish installing."))
    except OSError as error:
        advice = _("Close JupyterLab, or copy the course to a folder of yours, and retry.")
        sys.exit(f"{error}\n{advice}")
    if testing:
        os.chdir(ROOT)
        os.environ.update(dict.fromkeys(THREADS, "1"))
    run(["pytest", *WORKERS, *arguments[1:]] if testing else ["pedagogy.cli", *arguments])


if __name__ == "__main__":
    main(sys.argv[1:])
