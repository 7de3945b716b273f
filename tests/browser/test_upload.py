"""A student uploads what a Spanish Excel saved, and reaches a biplot and a report."""

from nbformat import v4
from playwright.sync_api import expect

import pedagogy as pg

from .harness import present, run_all

NAMES = ["edad, días", "talla, cm", "peso, kg", "aumento %", "sexo"]


def spanish_file(path):
    table = pg.datasets.newborns().replace({"girl": "Niña", "boy": "Niño"}).set_axis(NAMES, axis=1)
    table.to_csv(path, sep=";", decimal=",", index=False, encoding="cp1252", lineterminator="\r\n")
    return path


def first_girl():
    return str(pg.datasets.newborns().query("sex == 'girl'").index[0])


def upload(page, path):
    with page.expect_file_chooser() as dialogue:
        page.locator(".pg-workbench").get_by_role("button", name="Upload").press("Enter")
    dialogue.value.set_files(path)


def open_view(bench, name):
    bench.get_by_role("button", name=name, exact=True).press("Enter")


def test_from_upload_to_biplot_and_report_by_keyboard(lab, tmp_path):
    cell = v4.new_code_cell("import pedagogy as pg\npg.widgets.workbench()")
    with lab.open(lab.write("upload.ipynb", [("slide", cell)])) as page:
        run_all(page)
        bench = page.locator(".pg-workbench")
        picture = bench.locator(".pg-picture")
        expect(picture).to_be_visible()

        (typo := tmp_path / "datos.csv").write_text("a;peso\n7;2\n2;4.3x\n3;5\n4;1\n")
        upload(page, typo)
        expect(bench.get_by_role("alert")).to_contain_text("4.3x")

        upload(page, spanish_file(typo))  # corrected, under the same name
        for seen in ("edad, días", "Niña", "48.2", "The decimal mark is a comma."):
            expect(bench).to_contain_text(seen)
        expect(picture).to_be_hidden()

        bench.get_by_label("Analysis").focus()
        for key in ("Enter", "ArrowDown", "Enter"):  # on a closed menu, JupyterLab takes the arrows
            page.keyboard.press(key, delay=200)
        expect(bench.get_by_label("Analysis")).to_have_value("PCA of S")
        open_view(bench, "Retention")
        expect(bench).to_contain_text("136.615")
        open_view(bench, "Map")
        # 136.615 and 8.861, of a total of 146.261
        expect(
            bench.locator(".pg-picture[aria-label*='CP1 (93.4%)'][aria-label*='α = 1']")
        ).to_be_visible()
        expect(picture).to_contain_text("CP2 (6.1%)")
        assert picture.bounding_box()["width"] > 500
        picture.locator("circle").first.hover(force=True)  # Niña is the first group
        expect(bench.locator(".pg-name")).to_have_text(first_girl())
        expect(bench.get_by_label("Mark by")).to_have_value("sexo")

        open_view(bench, "Save")
        bench.get_by_label("Conclusion").fill("La edad manda.")
        open_view(bench, "Save report")
        expect(bench).to_contain_text("Saved")
        assert page.outside == []

    with lab.context.new_page() as page:
        requests = []
        page.on("request", lambda request: requests.append(request.url))
        page.set_content((lab.folder / "report.html").read_text(encoding="utf-8"))
        expect(page.locator("#conclusion")).to_contain_text("La edad manda.")
        assert page.evaluate("[...document.images].map(i => i.naturalWidth > 0)") == [True] * 4
        assert [url for url in requests if not url.startswith("data:")] == []


def test_every_view_fits_a_slide(lab):
    code = "pg.widgets.workbench('data/penguins_messy.csv', profile='year', missing='drop')"
    cells = [
        ("slide", v4.new_markdown_cell("## The workbench")),
        ("skip", v4.new_code_cell("import pedagogy as pg")),
        (None, v4.new_code_cell(code)),
        ("slide", v4.new_markdown_cell("## The end")),
    ]
    with lab.open(lab.write("views.ipynb", cells)) as page:
        run_all(page)
        present(page)
        bench = page.locator(".pg-workbench")
        for analysis in ("PCA of R", "PCoA of the rows"):
            bench.get_by_label("Analysis").select_option(analysis)
            for view in bench.locator(".widget-toggle-button").all():
                view.press("Enter")
                page.evaluate("course.kernelReplies()")
                faults = page.evaluate("course.inspect()")["faults"]
                assert faults == [], (analysis, view.text_content())


def test_names_with_dollar_signs_are_no_formulas(lab):
    code = "import pedagogy as pg\npg.widgets.workbench({'a$': [1, 2, 4], 'b$': [2, 1, 5]})"
    with lab.open(lab.write("dollars.ipynb", [("slide", v4.new_code_cell(code))])) as page:
        run_all(page)
        open_view(bench := page.locator(".pg-workbench"), "Roles")
        page.evaluate("course.kernelReplies()")
        expect(bench.locator(".pg-bench-text").first).to_contain_text("a$, b$")
        assert bench.locator("mjx-container").count() == 0


def test_a_file_past_jupyters_usual_message_limit_arrives(lab, tmp_path):
    path = tmp_path / "large.csv"
    path.write_text(
        "a,b,c\n" + "".join(f"{i % 7}.5,{i % 11}.25,{i % 13}.75\n" for i in range(10**6))
    )
    assert path.stat().st_size > 10 * 2**20
    cell = v4.new_code_cell("import pedagogy as pg\npg.widgets.workbench()")
    with lab.open(lab.write("large.ipynb", [("slide", cell)])) as page:
        run_all(page)
        upload(page, path)
        expect(page.locator(".pg-workbench")).to_contain_text("1,000,000")
