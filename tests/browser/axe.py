"""axe-core, which audits a page's accessibility. npm fetches it, and keeps it in its own cache."""

import subprocess
import tarfile

from .harness import find_browser

PACKAGE = "axe-core@~4.14.1"  # A later minor release may bring new rules.
AUDIT = """async () => {
  const { violations } = await axe.run({ resultTypes: ["violations"], preload: false });
  return violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${id}: ${target}`));
}"""


def script(folder):
    command = [find_browser("npm"), "pack", "--prefer-offline", "--silent", PACKAGE]
    subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    with tarfile.open(next(folder.glob("axe-core-*.tgz"))) as archive:
        return archive.extractfile("package/axe.min.js").read().decode()


def violations(page, script):
    page.evaluate(f"() => {{ {script}\n}}")
    return page.evaluate(AUDIT)
