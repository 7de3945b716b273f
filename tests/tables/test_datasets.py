"""Every bundled data set has its notice, and the notice ships with it."""

from importlib.resources import files


def test_the_notice_gives_the_source_and_terms_of_every_file():
    folder = files("pedagogy.tables") / "data"
    lines = (folder / "NOTICE.md").read_text("utf-8").splitlines()
    rows = {cells[1].strip("` "): cells for line in lines if len(cells := line.split("|")) == 6}
    names = [file.name for file in folder.iterdir() if file.name.endswith(".csv")]
    assert len(names) > 5 and all(all(map(str.strip, rows[name][2:5])) for name in names)
