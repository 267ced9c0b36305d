"""Serve a lecture: its page, the speaker's window, and the screens of its stops.

A lecture's page does not run in Streamlit. It loads all of its stops ahead, so that a press of the clicker
waits for no server. It shows them with the code of the course site.
"""

from functools import partial
from pathlib import Path
from typing import Any

from starlette.datastructures import QueryParams
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Match, Route
from starlette.types import Scope

from cclust_viz import workers
from cclust_viz.errors import InputError
from cclust_viz.host.course.frame import framed_page, site_styles
from cclust_viz.host.course.stops import lecture_outline, screens_json
from cclust_viz.host.launch import is_loopback
from cclust_viz.topics.lectures.catalogue import served_files, with_shipped
from cclust_viz.topics.lectures.lecture import Lecture, read_lecture
from cclust_viz.ui.component import urls
from cclust_viz.ui.offers import Offer, send_when_made
from cclust_viz.ui.shared_work import key_of, lasting_name
from cclust_viz.user_code.files import menu_algorithms

# All lectures together get one visitor's share of the workers, so that their loading never holds up a class.
_SHARE = workers.Share()


def _wanted_lecture(scope: Scope) -> tuple[str, Lecture] | None:
    """Return the name of the lecture in a request's address and its present content, if it can be read."""
    name = QueryParams(scope["query_string"]).get("lecture", "")
    try:
        return name, read_lecture(served_files()[name])
    except (KeyError, InputError):
        return None


def _may_read_notes(request: Request, path: Path) -> bool:
    """Return whether a visitor gets the speaker's notes. A lecturer's own stay on the server's computer."""
    is_here = request.client is not None and is_loopback(request.client.host)
    # A proxy on this computer passes on requests from others, but under its own host name.
    return (is_here and is_loopback(request.url.hostname or "")) or path in with_shipped({}).values()


def _lecture_page(request: Request) -> Response:
    """Answer with the page of a lecture, or with the speaker's window if the address has window=notes."""
    name, lecture = request.scope["lecture"]
    outline = lecture_outline(lecture)
    has_notes = _may_read_notes(request, lecture.path)
    if has_notes and request.query_params.get("window") == "notes":
        outline["notes"] = [{"html": stop.notes, "minutes": stop.minutes} for stop in lecture.stops]
    assets = urls()["assets"]
    plotly = urls()["plotly"]
    styles = site_styles(f"{assets}/proof/math.woff2")
    html = framed_page(
        lecture.title,
        head=f'<link rel="icon" href="{assets}/page/icon.svg">\n<style>{styles}</style>',
        body="<main><noscript>A lecture needs JavaScript.</noscript></main>",
        data={"lectures": {name: outline}, "server": {"stop": urls()["stop"], "hasNotes": has_notes}},
        script=f'<script type="module" src="{assets}/lecture/lecture.js" data-plotly="{plotly}"></script>',
    )
    return HTMLResponse(html, headers={"Cache-Control": "no-cache"})


class LectureRoute(Route):
    """The route of an address that names a lecture. It leaves all others to Streamlit's list of lectures."""

    def __init__(self, path: str) -> None:
        super().__init__(path, _lecture_page)

    def matches(self, scope: Scope) -> tuple[Match, Any]:
        """Match only if the lecture can be read, and hand it on in the scope."""
        match, details = super().matches(scope)
        if match == Match.FULL and (wanted := _wanted_lecture(scope)):
            return match, {**details, "lecture": wanted}
        return Match.NONE, {}


async def send_stop(request: Request) -> Response:
    """Answer with the screens of the stop whose `link` and `steps` the request gives."""
    task = partial(screens_json, request.query_params.get("link", ""), request.query_params.get("steps", ""))
    # A link may show a user's own algorithm, whose file may have been edited.
    token = lasting_name(key_of([task, menu_algorithms()]))
    return await send_when_made(Offer(token, task, slow=True, share=_SHARE))
