"""`pedagogy lab --language es` is Spanish all through, and stays so on the next day."""

from nbformat.v4 import new_code_cell as code
from playwright.sync_api import expect

from .harness import FRONT, Lab, present, run_all, say

MENUS = "Archivo Editar Ver Ejecutar Intérprete Pestañas Configuración Ayuda"
FIRST_LESSON = "00_empieza_aqui.ipynb"


def test_the_menus_the_show_and_a_new_notebook_are_spanish(browser, tmp_path):
    with (
        Lab.running(browser, tmp_path, options=["--language", "es"]) as lab,
        lab.open(FIRST_LESSON, lab.start) as page,
    ):
        # Lesson 00 names this menu and its command.
        page.get_by_role("menuitem", name="Ejecutar", exact=True).click()
        command = page.locator(".lm-Menu").get_by_text("Ejecutar todas las celdas", exact=True)
        expect(command).to_be_visible()
        page.keyboard.press("Escape")
        expect(page.locator(".lm-MenuBar-itemLabel")).to_have_text(MENUS.split())
        assert say(page, "bringToLife") == "Activar la lección"
        # The lesson tells the reader which button to press.
        expect(page.locator(f"{FRONT} .jp-Notebook")).to_contain_text("Activar la lección")
        present(page)
        expect(page.get_by_role("button", name="Siguiente", exact=True)).to_be_visible()
        assert page.errors == []

    cells = [("", code("import pedagogy as pg\npg.pca(pg.datasets.newborns())"))]
    with Lab.running(browser, tmp_path) as lab, lab.open(lab.write("mío.ipynb", cells)) as page:
        expect(page.locator(".lm-MenuBar-itemLabel").first).to_have_text("Archivo")
        run_all(page)
        expect(page.locator(f"{FRONT} .jp-OutputArea")).to_contain_text("ACP de correlaciones")
        assert not list(lab.folder.glob("00_start*"))
