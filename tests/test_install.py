"""course.py on the laptops that students own, as far as this machine can imitate them.

The installers are real. Most tests give them a course with one dependency and a local mirror.
"""

import functools
import importlib.util
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import threading
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distributions
from pathlib import Path

import nbformat
import pytest
from babel.messages.extract import extract_from_file
from nbformat import v4
from packaging.specifiers import SpecifierSet
from uv import find_uv_bin

from pedagogy import locale

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SITE = f".venv/lib/python{sysconfig.get_python_version()}/site-packages"
# Python's name for each platform that the docs claim, and uv's.
PLATFORMS = {
    "win-amd64": "x86_64-pc-windows-msvc",
    "win-arm64": "aarch64-pc-windows-msvc",
    "macosx-13.0-x86_64": "x86_64-apple-darwin",
    "macosx-13.0-arm64": "aarch64-apple-darwin",
    "linux-x86_64": "x86_64-unknown-linux-gnu",
    "linux-aarch64": "aarch64-unknown-linux-gnu",
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the imitations need Linux")

spec = importlib.util.spec_from_file_location("course", ROOT / "course.py")
course = importlib.util.module_from_spec(spec)
spec.loader.exec_module(course)


@pytest.fixture(scope="module")
def wheels(tmp_path_factory):
    """What the small course needs. Asking for this skips a test if there is no network."""
    folder = tmp_path_factory.mktemp("wheels")
    names = [course.UV, "pip", "hatchling", "editables", "lazy-loader", "pytest-xdist"]
    download = [sys.executable, "-m", "pip", "download", "--retries=1", "-d", folder, *names]
    if subprocess.run(download, capture_output=True).returncode:
        pytest.skip("pip cannot reach its index")
    for wheel in list(folder.glob("*.whl")):
        page = folder / wheel.name.split("-")[0].lower().replace("_", "-")
        page.mkdir()
        wheel.rename(page / wheel.name)
    return folder


class Mirror(SimpleHTTPRequestHandler):
    def do_GET(self):
        client = self.headers["User-Agent"].split("/")[0]
        self.server.clients.add(client)
        if self.server.refuses(client):
            self.send_error(403)
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


@contextmanager
def mirror_of(wheels, home):
    """A university's index, named only in pip's configuration file."""
    server = ThreadingHTTPServer(("127.0.0.1", 0), functools.partial(Mirror, directory=wheels))
    server.clients, server.refuses = set(), lambda client: False
    threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
    config = home / "pip.conf"
    config.write_text(
        f"[global]\nindex-url = http://127.0.0.1:{server.server_port}\n"
        "extra-index-url =\nfind-links =\n"
    )
    with server, pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
            patch.delenv(name)
        patch.setenv("PIP_CONFIG_FILE", str(config))
        patch.setenv("XDG_CACHE_HOME", str(home / "cache"))
        yield server
        server.shutdown()


@pytest.fixture
def mirror(wheels, tmp_path):
    with mirror_of(wheels, tmp_path) as server:
        yield server


@pytest.fixture
def windows_1252(tmp_path, monkeypatch):
    """As on a Spanish Windows: file names are Unicode, but the locale's encoding is cp1252."""
    course.output(["localedef", "-f", "CP1252", "-i", "es_ES", tmp_path / "es_ES.CP1252"])
    if not (tmp_path / "es_ES.CP1252/LC_CTYPE").exists():
        pytest.skip("localedef or its Spanish locale is missing")
    monkeypatch.setenv("LOCPATH", str(tmp_path))
    monkeypatch.setenv("LC_ALL", "es_ES.CP1252")
    monkeypatch.setenv("PYTHONUTF8", "1")
    encoding = [sys.executable, "-c", "import locale; print(locale.getencoding())"]
    assert subprocess.check_output(encoding).strip() == b"CP1252"


def checkout(folder):
    shutil.copytree(ROOT / "pedagogy", folder / "pedagogy", ignore=lambda *_: ["__pycache__"])
    shutil.copytree(ROOT / "notebooks", folder / "notebooks")
    for name in ("course.py", "pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, folder)
    return folder


def small_checkout(folder):
    path = checkout(folder) / "pyproject.toml"
    text = path.read_text("utf-8").split("[tool.pytest")[0]
    for name, kept in {
        "dependencies": '"lazy-loader"',
        "test": '"pytest-xdist"',
        "lint": "",
    }.items():
        text = re.sub(rf"(?ms)^{name} = \[.*?\]$", f"{name} = [{kept}]", text)
    path.write_text(text, "utf-8")
    return folder


@pytest.fixture
def folder(tmp_path, mirror):
    return small_checkout(tmp_path / "my course")


def start(folder, *arguments, python=sys.executable):
    """Run course.py from outside the checkout, where the package is not found by luck."""
    command = [python, folder / "course.py", *(arguments or ["--help"])]
    environment = os.environ | {"PYTHONPATH": ""}
    return subprocess.run(
        command, cwd=folder.parent, env=environment, capture_output=True, encoding="utf-8"
    )


def installs(folder, *arguments, **options):
    """Whether the command, which must work without falling back on pip, had to install first."""
    result = start(folder, *arguments, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    assert "Trying with pip" not in result.stdout
    return "Installing" in result.stdout


@pytest.fixture(scope="module")
def first_start(wheels, tmp_path_factory):
    """A checkout that has been started once, what that printed, and who came to the mirror."""
    home = tmp_path_factory.mktemp("first")
    with mirror_of(wheels, home) as mirror:
        folder = small_checkout(home / "my course")
        return folder, start(folder).stdout, mirror.clients


@pytest.fixture
def installed(first_start, tmp_path, mirror):
    """A copy of it, which is quicker than installing again."""
    return shutil.copytree(first_start[0], tmp_path / "my course", symlinks=True)


def test_a_first_start_is_a_few_lines_and_uv_uses_pips_mirror(first_start):
    folder, printed, clients = first_start
    progress, usage = printed.split("usage: ")
    assert len(progress.splitlines()) == 4 and usage.startswith("pedagogy")
    assert clients == {"pip", "uv"}
    assert (folder / ".venv/share/jupyter/labextensions/pedagogy/package.json").exists()


def test_it_installs_only_when_it_must(installed):
    assert not installs(installed)
    assert [installs(installed, "test", "--version") for _ in range(2)] == [True, False]
    with (installed / "pyproject.toml").open("a") as file:
        file.write("# A new edition\n")
    assert [installs(installed, "test", "--version"), installs(installed)] == [True, False]


def test_offline_it_starts_after_a_move_an_edit_and_a_failed_install_of_tests(installed, mirror):
    mirror.refuses = lambda client: True
    moved = installed.rename(installed.with_name("elsewhere"))
    cli = moved / "pedagogy/cli.py"
    cli.write_text(cli.read_text("utf-8").replace("A course on", "My course on"), "utf-8")
    assert start(moved, "test", "--version").returncode == 1
    mirror.clients.clear()
    assert "My course on" in start(moved).stdout
    assert not mirror.clients


def test_it_starts_when_python_skips_every_pth_file_as_hidden(installed):
    for path in (installed / SITE).glob("*.pth"):
        path.unlink()
    assert not installs(installed)


def test_it_starts_under_an_accented_name(tmp_path, mirror, windows_1252):
    """Read as cp1252, é is garbled. Á cannot be read at all, and has the whole course, below."""
    folder = small_checkout(tmp_path / "Users/José/pca")
    assert [installs(folder), installs(folder)] == [True, False]


@pytest.mark.parametrize("user", ["José", "Álvaro"])
def test_it_repairs_an_editable_install_by_pip(user, tmp_path, mirror, windows_1252):
    folder = small_checkout(tmp_path / "Users" / user / "pca")
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / ".venv"], check=True)
    pip = [sys.executable, "-m", "pip", "--python", folder / ".venv/bin/python"]
    subprocess.run([*pip, "install", "--editable", folder], check=True)
    assert [installs(folder), installs(folder)] == [True, False]


def test_it_replaces_an_environment_whose_python_was_uninstalled(folder):
    (folder / ".venv/bin").mkdir(parents=True)
    (folder / ".venv/bin/python").symlink_to(folder / "gone")
    assert installs(folder)


def test_it_works_with_debians_python(folder):
    debian = "/usr/bin/python3"
    if not course.output([debian, "-c", "import pip, tomllib; print('usable')"]):
        pytest.skip("the system has no Python 3.11 with pip")
    assert installs(folder, python=debian)


def test_ctrl_c_names_the_remedy_and_the_next_start_mends_half_a_library(installed, mirror):
    command = [sys.executable, installed / "course.py", "test", "--version"]
    default = functools.partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, stderr=subprocess.PIPE, preexec_fn=default) as process:
        mirror.refuses = lambda client: process.send_signal(signal.SIGINT) or True
        assert process.stderr.read().strip().startswith(b"Stopped. Run the same command again")
    mirror.refuses = lambda client: False
    half = installed / SITE / "lazy_loader/__init__.py"
    half.unlink()
    assert installs(installed, "test", "--version") and half.exists()


def test_pip_takes_over_where_uv_is_refused(folder, mirror):
    mirror.refuses = lambda client: client == "uv"
    result = start(folder)
    assert "Trying with pip" in result.stdout and "usage: pedagogy" in result.stdout


def test_a_failure_names_the_cause_and_the_remedy(folder, mirror):
    mirror.refuses = lambda client: True
    result = start(folder)
    assert result.returncode == 1 and "Traceback" not in result.stderr
    for words in ("No matching distribution", "install.log", "same command again", "global.proxy"):
        assert words in result.stderr
    mirror.refuses = lambda client: False
    assert installs(folder)


def test_uv_gets_pips_proxy_and_certificate_by_pips_precedence(tmp_path, monkeypatch):
    (tmp_path / "pip.conf").write_text(
        "[global]\nproxy = http://127.0.0.1:1\ncert = global.pem\n"
        "trusted-host =\n  one.invalid\n  two.invalid\n[install]\nproxy = http://127.0.0.1:2\n"
    )
    monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
    monkeypatch.setenv("PIP_CERT", r"C:\Users\José\my ca.pem")
    monkeypatch.delenv("PIP_PROXY", raising=False)
    variables = course.uv_environment()
    assert variables["HTTPS_PROXY"] == variables["HTTP_PROXY"] == "http://127.0.0.1:2"
    assert variables["SSL_CERT_FILE"] == r"C:\Users\José\my ca.pem"
    assert variables["UV_INSECURE_HOST"] == "one.invalid two.invalid"


def folder_with_room_for(characters, parent):
    """Linux limits a path as Windows does, only at 4,095 characters instead of 259."""
    length = os.pathconf(parent, "PC_PATH_MAX") - 1 - characters
    while length - len(str(parent)) > 200:
        parent /= "d" * 100
    folder = Path(f"{parent}/".ljust(length, "d"))
    folder.mkdir(parents=True)
    return folder


def test_a_folder_too_deep_is_refused_before_any_download(tmp_path, mirror):
    result = start(small_checkout(folder_with_room_for(course.DEEPEST_FILE - 1, tmp_path)))
    assert result.returncode == 1 and "Move the folder to a short path" in result.stderr
    assert not mirror.clients


def test_a_folder_just_short_enough_is_accepted_and_left_clean(tmp_path, monkeypatch):
    monkeypatch.setattr(course, "ROOT", folder_with_room_for(course.DEEPEST_FILE, tmp_path))
    course.check_depth()
    assert not list(course.ROOT.iterdir())


def test_no_installed_file_is_deeper_than_the_one_allowed_for():
    files = [str(file) for library in distributions() for file in library.files or []]
    deepest = max((file for file in files if not file.endswith(".pyc")), key=len)
    assert len(rf"\.venv\Lib\site-packages\{deepest}") <= course.DEEPEST_FILE, deepest


@pytest.mark.parametrize(
    "version, platform, needed",
    [
        ("3.9", "macosx-13.0-arm64", "Python 3.11 to 3.15"),
        ("3.16", "win-amd64", "Python 3.11 to 3.15"),
        ("3.11", "win-arm64", "Python 3.12 to 3.14"),
        ("3.15", "win-arm64", "Python 3.12 to 3.14"),
        ("3.13", "win32", "a 64-bit Python"),
    ],
)
def test_other_pythons_are_refused_with_the_remedy(version, platform, needed, monkeypatch):
    monkeypatch.setattr(sysconfig, "get_python_version", lambda: version)
    monkeypatch.setattr(sysconfig, "get_platform", lambda: platform)
    with pytest.raises(
        SystemExit, match=f"needs {needed}. This .*\nInstall the 64-bit Python 3.13"
    ):
        course.main([])


@pytest.mark.parametrize("option", [["--language", "es"], ["--language=es"]])
def test_the_installer_reads_the_catalogue_as_babel_does(option, monkeypatch, spanish):
    monkeypatch.setattr(sys, "argv", ["course.py", "lab", *option])
    messages = [text for _, text, *_ in extract_from_file("python", ROOT / "course.py")]
    assert len(messages) > 5
    for message in messages:
        assert course._(message) == locale._(message) != message


def test_the_tests_run_on_several_workers_with_a_thread_each(monkeypatch):
    commands = []
    monkeypatch.chdir(ROOT)
    monkeypatch.setattr(os, "environ", {"OPENBLAS_NUM_THREADS": "8"})
    monkeypatch.setattr(course, "prepare", lambda testing: None)
    monkeypatch.setattr(course, "run", commands.append)
    course.main(["test", "-n0"])
    ((program, first, *_, last),) = commands
    assert (program, first, last) == ("pytest", "--numprocesses=auto", "-n0")  # the last one wins
    assert os.environ["OPENBLAS_NUM_THREADS"] == "1"


def test_pyproject_admits_the_same_pythons():
    versions = [f"3.{minor}" for minor in range(30)]
    assert list(SpecifierSet(PROJECT["requires-python"]).filter(versions)) == course.PYTHONS
    assert course.UV in PROJECT["optional-dependencies"]["test"]


def test_every_library_has_a_wheel_on_every_platform_and_python(wheels):
    resolve = [find_uv_bin(), "pip", "compile", "--only-binary=:all:", ROOT / "pyproject.toml", "-"]
    installers, environment = f"{course.UV}\npip\nhatchling\neditables", course.uv_environment()

    def complaint(target):
        platform, version = target
        options = [f"--python-platform={PLATFORMS[platform]}", f"--python-version={version}"]
        command = [*resolve, *options, f"--python={sys.executable}"]
        result = subprocess.run(
            command, input=installers, env=environment, capture_output=True, text=True
        )
        return None if "\njupyterlab==" in result.stdout else f"{target}: {result.stderr}"

    claimed = [(p, v) for p in PLATFORMS for v in course.FEWER_PYTHONS.get(p, course.PYTHONS)]
    with ThreadPoolExecutor(4) as pool:
        assert not "\n".join(filter(None, pool.map(complaint, claimed)))


def test_the_whole_course_runs_a_kernel_for_alvaro_after_a_move(tmp_path, wheels, windows_1252):
    home = tmp_path / "Users/Álvaro"
    assert installs(checkout(home / "Descargas"))
    folder = (home / "Descargas").rename(home / "Estadística")
    cell = v4.new_code_cell(
        "import importlib.metadata, pedagogy as pg\npg.pca(pg.datasets.newborns())\n"
        "print(pg.__file__, importlib.metadata.version('pedagogy'))"
    )
    nbformat.write(v4.new_notebook(cells=[cell]), home / "lesson.ipynb")
    assert not installs(folder, "refresh", "lesson.ipynb")
    (printed,) = nbformat.read(home / "lesson.ipynb", 4).cells[0].outputs
    assert printed.text == f"{folder}/pedagogy/__init__.py {PROJECT['version']}\n"
    shutil.rmtree(folder)  # pytest would keep all those libraries.
