"""Our style stays out of a student's plots while a widget draws on another thread."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from threading import Event

import matplotlib as mpl
from matplotlib.figure import Figure

from pedagogy.plots.style import STYLE, styled


def has_our_style():
    return not Figure().subplots().spines["top"].get_visible()


@contextmanager
def widget_drawing():
    """Another thread is in the middle of a styled call. Yields a function that lets it finish."""
    started, may_finish = Event(), Event()

    @styled
    def callback():
        started.set()
        may_finish.wait()
        return has_our_style()

    def finish():
        may_finish.set()
        return result.result()

    with mpl.rc_context(), ThreadPoolExecutor() as thread:
        result = thread.submit(callback)
        started.wait()
        try:
            yield finish
        finally:
            may_finish.set()


def test_a_students_plot_and_settings_are_their_own_during_a_callback():
    with widget_drawing() as finish:
        assert not has_our_style()
        mpl.rcParams["font.size"] = 31
        assert finish()
        assert mpl.rcParams["font.size"] == 31


def test_overlapping_calls_keep_the_style_and_leave_none_of_it_behind():
    before = {key: mpl.rcParams[key] for key in STYLE}
    with widget_drawing() as finish:
        assert styled(lambda: finish() and has_our_style())()
        assert {key: mpl.rcParams[key] for key in STYLE} == before


def test_matplotlibs_own_context_inside_ours_leaves_nothing_behind():
    styled(mpl.rc_context({"lines.color": "red"})(has_our_style))()
    assert not has_our_style()
