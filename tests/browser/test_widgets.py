"""A student runs a lesson in the ordinary notebook view and works a slider."""

from playwright.sync_api import expect

from .harness import run_all
from .pictures import redrawn


def test_slider_follows_mouse_and_keyboard_and_resets(lab):
    with lab.open(lab.lesson(1)) as page:
        run_all(page)
        explorer = page.locator(".pg-explorer:has(.noUi-handle)").first
        explorer.evaluate("explorer => course.reveal(course.indexOf(explorer))")
        handle, picture = explorer.locator(".noUi-handle").first, explorer.locator(".pg-picture")
        start, first = handle.get_attribute("aria-valuenow"), picture.inner_html()

        def picture_after(action, *arguments):
            with redrawn(picture):
                action(*arguments)
            page.evaluate("course.kernelReplies()")
            return picture.inner_html()

        handle.hover()
        track = explorer.locator(".noUi-base").first.bounding_box()
        left, middle = track["x"], track["y"] + track["height"] / 2
        page.mouse.down()
        # The button is still down: the picture follows the drag, not just its end.
        dragged = picture_after(page.mouse.move, left + 0.37 * track["width"], middle)
        page.mouse.up()
        assert dragged != first

        cell = page.evaluate("course.active()")
        assert picture_after(handle.press, "ArrowRight") not in (first, dragged)
        assert page.evaluate("course.active()") == cell

        assert picture_after(explorer.get_by_role("button", name="Reset").press, "Enter") == first
        expect(handle).to_have_attribute("aria-valuenow", start)
