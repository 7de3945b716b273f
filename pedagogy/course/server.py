"""What the plugin gets from the server: its messages, and the lessons' current edition."""

from pathlib import Path
from typing import Any

from jupyter_server.auth.decorator import authorized
from jupyter_server.base.handlers import APIHandler
from jupyter_server.utils import url_path_join
from tornado.web import HTTPError, authenticated

from pedagogy.course import editions, lessons
from pedagogy.course.language import plugin_language


class Edition(APIHandler):
    auth_resource = "contents"

    @authenticated
    @authorized
    def get(self) -> None:
        self.finish(editions.current())

    @authenticated
    @authorized
    def post(self) -> None:
        place = editions.place_for_current(Path(self.contents_manager.root_dir))
        try:
            lessons.copy(place)
        except OSError as error:
            raise HTTPError(500, "%s", error) from error
        self.finish({"folder": place.name})


def _load_jupyter_server_extension(server: Any) -> None:
    address = url_path_join(server.base_url, "pedagogy/edition")
    server.web_app.add_handlers(".*$", [(address, Edition)])
    # JupyterLab writes this into its page, so the plugin has its words before it draws anything.
    page_config = server.web_app.settings.setdefault("page_config_data", {})
    page_config["pedagogyLanguage"] = plugin_language()
