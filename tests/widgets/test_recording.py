"""What a web page is given of an explorer."""

import gzip
import json
from base64 import b64decode
from functools import cache
from itertools import product

import ipywidgets as w
import numpy as np
import pytest

import pedagogy as pg
from pedagogy import locale
from pedagogy.course import lessons
from pedagogy.plots.style import canvas
from pedagogy.widgets import recording
from pedagogy.widgets.controls import State, slider
from pedagogy.widgets.explorer import Explorer
from pedagogy.widgets.packing import Patterns
from pedagogy.widgets.plans import plan
from pedagogy.widgets.recording import MOST_FRAMES, budget, record
from pedagogy.widgets.stops import numbers_in

# What a lesson asks of an explorer that has too many combinations, and a number that it promises.
PROMISES = [
    ("widest_shadow()", {"turn": 113, "tilt": -36}, "92.3%"),
    ("covariance_ellipse()", {"r": 1}, "0.000"),
    ("power_iteration(newborns, x='x2', y='x4')", {"start": 102, "steps": 3}, ""),
    ("planted_rank()", {"noise": 1.5, "n": 60}, ""),
    ("common_factor()", {"shared": 0.03, "n": 5000}, "e-12"),
    ("components_or_factors()", {"loading": 0.5}, "0.632"),
    ("rebuild_digit()", {"k": 10}, ""),
    ("rebuild_digit()", {"k": 61}, "100.0%"),
    ("rebuild_digit(noise=4)", {"k": 14}, "2.66"),
    ("pull_axis()", {"x1": 0, "x2": 12}, "90%"),
    ("swinging_axes()", {"gap": 0.3}, "62°"),  # the prose gives λ₁, which is where the handle goes
    ("swinging_axes()", {"gap": 0.3, "n": 400}, "27°"),
    ("two_groups()", {"spread": 3}, "0.017"),
]


@pytest.fixture(autouse=True)
def few_frames(monkeypatch):
    monkeypatch.setattr(recording, "MOST_FRAMES", 24)


def text_of(patterns, pieces):
    """As `unpack.js` does it."""
    text = ""
    for pattern, row in pieces:
        words, rows, changes = (patterns[pattern][key] for key in ("words", "rows", "changes"))
        numbers = np.reshape(changes, (-1, rows)).cumsum(axis=1)[:, row] / 10
        text += words[0] + "".join(
            f"{x:g}{word}" for x, word in zip(numbers, words[1:], strict=True)
        )
    return text


def layers(recorded):
    """The backdrop and the frame for each place."""
    packed, found = json.loads(gzip.decompress(b64decode(recorded["packed"]))), {}
    for frame in packed["frames"]:
        frame["svg"], frame["names"] = json.loads(text_of(packed["patterns"], frame.pop("pieces")))
        found[*frame.pop("place")] = packed["backdrops"][frame.pop("on")], frame
    return found


def on_show(explorer):
    return tuple(json.loads(json.dumps([explorer.player.backdrop, explorer.player.frame])))


def toy(says=repr, **controls):
    figure, ax = canvas(200, 150, subplot_kw={"xlim": (0, 1), "ylim": (0, 1)})
    return Explorer(figure, lambda **values: says(values), "A toy.", **controls)


@cache
def explorer_cells():
    """Each cell of any edition that calls a widget, and the prose on either side of it."""
    found = []
    for language in locale.languages():
        for lesson in lessons.lessons(lessons.source(language)):
            cells = ["".join(cell["source"]) for cell in json.loads(lesson.read_bytes())["cells"]]
            trios = zip(cells, cells[1:], cells[2:], strict=False)
            found += [(cell, f"{a}\n\n{b}") for a, cell, b in trios if "pg.widgets." in cell]
    return found


@pytest.mark.parametrize(
    "name", ["fit_line", "widest_shadow", "stretch_circle", "digit_map", "variable_vectors"]
)
def test_each_frame_is_the_live_one_and_its_controls_say_its_values(name):
    explorer = getattr(pg.widgets, name)()
    before, recorded = on_show(explorer), json.loads(json.dumps(record(explorer)))
    found, chosen = layers(recorded), plan(explorer, "", budget(explorer))
    assert list(found) == chosen.places and len(found) > 10
    assert found[chosen.places[recorded["opening"]]] == before
    for place in chosen.places[::2]:
        explorer.set(**explorer.defaults | chosen.values(place))
        assert found[place] == on_show(explorer)
        for axis, shown, stop in zip(chosen.axes, recorded["controls"], place, strict=True):
            control, text = explorer.controls[axis.name], shown["texts"][stop]
            if shown.get("kind") == "slider":
                assert float(text) == pytest.approx(control.value, abs=control.step / 10)
            elif shown.get("kind") == "menu":
                assert text == control.label


def test_recording_changes_nothing_and_gives_the_same_bytes_again():
    explorer = pg.widgets.stretch_circle()  # some of its frames change an axis's limits

    def state():
        axes = [(ax.get_ylim(), len(ax.get_children())) for ax in explorer.figure.axes]
        return axes, explorer.values, explorer.text, on_show(explorer)

    before, first = state(), record(explorer)
    assert state() == before
    assert len({str(backdrop) for backdrop, _ in layers(first).values()}) > 1
    assert record(explorer) == first


@pytest.mark.parametrize(("call", "asked", "promised"), PROMISES)
def test_what_a_lesson_asks_for_is_recorded(call, asked, promised):
    explorer = eval(f"pg.widgets.{call}", {"pg": pg, "newborns": pg.datasets.newborns()})
    explorer_says = explorer.layers(explorer.values | asked)[1]["caption"]
    assert promised in explorer_says
    around = [prose for cell, prose in explorer_cells() if call.replace("'", '"') in cell]
    assert around
    for prose in around:
        chosen = plan(explorer, prose, MOST_FRAMES)
        assert len(chosen.places) <= MOST_FRAMES
        recorded = (explorer.values | chosen.values(place) for place in chosen.places)
        assert explorer.values | asked in recorded


@pytest.mark.parametrize(
    ("prose", "meant"),
    [
        ("near −32°, or 73.5°.", [-32, 73.5]),
        ("x3, $CP_1$ and λ₁ at (0, 12)", [0, 12]),
        ("5,000 rows", [0, 5, 5000]),
        ("hasta $0{,}03$", [0, 0.03, 3]),
        ("version 1.2.3", []),
    ],
)
def test_numbers_are_found_however_they_are_written(prose, meant):
    assert numbers_in(prose) == meant


def test_any_text_comes_back_from_its_pattern():
    texts = ["", "0.05 -0.5 12.0 #007200", "0.07 -1.5 12.5 #001200", "123456.789e-10<g 1.10", "½ ٣"]
    patterns = Patterns()
    pieces = [patterns.add(text) for text in texts]
    assert [text_of(patterns.table(), own) for own in pieces] == texts


def test_an_explorer_that_fits_is_recorded_whole_and_has_no_note():
    recorded = record(toy(x=slider("x", -0.3, 0.2, 0, 0.1), on=w.Checkbox(description="on")))
    x, on = recorded["controls"]
    assert x["texts"] == ["-0.3", "-0.2", "-0.1", "0.0", "0.1", "0.2"] and on["kind"] == "checkbox"
    assert list(layers(recorded)) == list(product(range(6), range(2)))
    assert recorded["note"] == ""


def test_a_long_slider_keeps_its_ends_its_opening_the_prose_and_a_button():
    explorer = toy(x=slider("x", -7, 10**6, 500_001))
    explorer.add_button("Go", lambda x: {"x": 123})
    recorded = record(explorer, "Try 777.")
    texts = recorded["controls"][0]["texts"]
    assert {"-7", "123", "777", "500001", "1000000"} < set(texts) and len(texts) <= 24
    assert set(recorded["buttons"][0]["to"]) == {texts.index("123")}
    assert recorded["note"]


def test_very_many_sliders_move_one_at_a_time():
    recorded = record(toy(**{name: slider(name, 0, 100, 50) for name in "abcdefgh"}))
    moved = [np.count_nonzero(np.subtract(place, 1)) for place in layers(recorded)]
    assert sorted(moved) == [0] + 16 * [1]
    assert recorded["note"] != record(toy(a=slider("a", 0, 100, 50)))["note"]


def test_what_a_page_cannot_do_is_left_out_and_said():
    explorer = toy(x=slider("x", 0, 2, 1), words=w.Text("a"), spot=State(0.5))
    explorer.add_button("Go", lambda **values: {"spot": 0.1})
    recorded = record(explorer)
    assert len(recorded["controls"]) == 1 and recorded["buttons"] == [] and recorded["note"]


def test_a_frame_that_fails_shows_its_error_as_text():
    def says(values):
        if values["x"] == 0:
            raise ValueError("<b>")
        return "fine"

    failed, fine = (
        frame for _, frame in layers(record(toy(says, x=slider("x", 0, 1, 1)))).values()
    )
    assert failed["failed"] and failed["caption"] == "ValueError: &lt;b&gt;"
    assert fine["caption"] == "fine"


@pytest.mark.parametrize("name", ["widest_shadow", "change_unit", "keep_components"])
def test_a_fold_is_narrower_and_has_every_panel_whole(name):
    explorer = getattr(pg.widgets, name)()
    fold = recording.folded(explorer)
    assert fold["size"][0] < 0.75 * explorer.figure.bbox.width
    for ax in explorer.figure.axes:
        x, y, width, height = explorer.camera.vectors.place(ax.bbox)
        boxes = (tile["box"] for tile in fold["tiles"])
        inside = (a <= x <= a + w - width and b <= y <= b + h - height for a, b, w, h in boxes)
        assert sum(inside) == 1
