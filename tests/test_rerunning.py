"""With every exercise solved, running a cell again changes no other cell's result."""

import nbformat
import pytest
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from running import answered, exercise_in, is_deeper, kernel

from pedagogy.course import lessons
from pedagogy.course.kernel import ThisPython
from pedagogy.exercises import catalogue

LESSONS = {path.name[:2]: path for path in lessons.lessons(lessons.CHECKOUT)}


def code_cells(number):
    return [cell for cell in nbformat.read(LESSONS[number], 4).cells if cell.cell_type == "code"]


def code_of(number):
    return [cell.source for cell in code_cells(number)]


def solved(code):
    name = exercise_in(code)
    return answered(code, catalogue.find(name).code()) if name else code


def shown(output):
    return output[0], repr(output[1])


def run_and_forget_answers(k, i, code):
    """An exercise leaves no variables, so a cell that needed one would fail."""
    if not exercise_in(code):
        return k.run(code, i)
    known, output = set(k.names), k.run(code)  # its assignments count for no cell
    for name in k.names.keys() - known:
        del k.names[name]
    return output


@pytest.mark.parametrize("number", LESSONS)
def test_cells_need_no_exercise_and_give_the_same_in_any_order(number):
    cells = list(enumerate(map(solved, code_of(number))))
    with kernel(lessons.CHECKOUT) as k:
        first = [run_and_forget_answers(k, i, code) for i, code in cells]
        assert any(printed for printed, _ in first)
        assert all(first[i][1].correct for i, code in cells if exercise_in(code))
        # A variable that passes between cells is assigned in one, so no order can change it.
        assert {name for name in k.names.shared if len(k.names.writers[name]) > 1} == set()
        assert k.names.shared - {"pg", "np"} or number == "00"
        deeper = {i for i, cell in enumerate(code_cells(number)) if is_deeper(cell)}
        assert [(i, j) for i, j in k.names.needs if j in deeper and i not in {None, *deeper}] == []
        expected = list(map(shown, first))
        # What is left is a change in place, such as drawing from a shared random generator.
        for i, code in reversed(cells):
            assert shown(k.run(code)) == expected[i], code


def test_an_answers_variables_stay_in_its_cell_in_a_real_kernel():
    setup, *cells = code_of("08")
    test = next(code for code in cells if "chi2 =" in code)
    exercise = next(code for code in cells if exercise_in(code) == "08-anderson")
    careless = "n, p = 50, 3\nlam_S = lam_us.copy()\nmine = 7\ntail *= 0\nanswer = 1"
    sources = [setup, test, answered(exercise, careless), "print(tail, mine)", test]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    notebook.cells[1].source += "\ntail = tail.copy()"  # an array that can be written to
    manager = AsyncKernelManager(kernel_spec_manager=ThisPython())
    NotebookClient(notebook, km=manager).execute(cleanup_kc=True)
    _, before, said, kept, after = (
        "".join(o.get("text", "") for o in c.outputs) for c in notebook.cells
    )
    assert "7.475" in before == after
    assert "lam_S, n, p" in said
    assert kept.split() == ["[", "0.738", "0.047]", "7"]


def test_lessons_follow_a_table_that_the_student_edits():
    def edited(number):
        setup, *cells = code_of(number)
        return [setup.replace("pg.datasets.newborns()", "pg.datasets.newborns()[:8]"), *cells]

    with kernel(lessons.CHECKOUT) as k:
        setup, *cells = edited("08")
        k.run(setup)
        printed = k.run(next(code for code in cells if "chi2 =" in code))[0]
        assert f"chi2 = {k.run('pg.anderson(fit_S, 2).statistic')[1]:.3f}" in printed
    with kernel(lessons.CHECKOUT) as k:
        setup, *cells = edited("06")
        widget = next(code for code in cells if "change_unit" in code)
        k.run(setup)
        assert f"{k.run('pg.pca(newborns).explained.CP1')[1]:.2%}" in k.run(widget)[1].text
