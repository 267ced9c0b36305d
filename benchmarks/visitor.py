"""A visitor without a browser, who speaks Streamlit's own protocol."""

import asyncio
import re
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

PAGES = [
    "/",
    "/step",
    "/why",
    "/notes",
    "/compare",
    "/lectures",
    "/tradeoff",
    "/recovery",
    "/limits",
    "/practice",
    "/challenge",
    "/graphs",
]
_TEXT_PAGES = ("", "lectures")  # The lesson and the list of lectures open without a picture.
_WITH_PICTURE = re.compile('"(player|chart|challenge|notes|practice)/')


class Visitor:
    """One session of the app, driven through its WebSocket."""

    def __init__(self, socket: ClientConnection, link: str) -> None:
        self.socket = socket
        self.message = BackMsg()
        self.page, _, self.message.rerun_script.query_string = link.removeprefix("/").partition("?")
        self.message.rerun_script.page_name = self.page
        # The ids of the Seed box and of the challenge's component, once the page has sent them.
        self.seed_box = ""
        self.game = ""
        self.polled: dict[str, float] = {}
        self.components: list[str] = []  # The data of those on the page.

    def _hear(self, reply: ForwardMsg) -> None:
        """Note what one message from the server says about the page. Raise if it shows an error."""
        element = reply.delta.new_element
        if reply.HasField("navigation"):  # Only a whole rerun sends this.
            self.polled = {}
            self.components = []
            # As a browser does. Without it, a rerun that a fragment asks for goes to the first page.
            shown = reply.navigation.page_script_hash
            self.message.rerun_script.page_script_hash = shown
            page = next(page for page in reply.navigation.app_pages if page.page_script_hash == shown)
            if page.url_pathname != self.page:
                raise RuntimeError(f"The visitor has left /{self.page}.")
        elif reply.HasField("auto_rerun"):
            self.polled[reply.auto_rerun.fragment_id] = reply.auto_rerun.interval
        elif element.number_input.label == "Seed":
            self.seed_box = element.number_input.id
        elif element.HasField("bidi_component"):
            self.components.append(element.bidi_component.json or element.bidi_component.mixed.json)
            if element.bidi_component.id.endswith("-challenge"):
                self.game = element.bidi_component.id
        elif element.HasField("exception") or 'cc-say-error"' in element.html.body:
            raise RuntimeError(element.exception.message or element.html.body)

    async def _run(self, fragment: str = "") -> None:
        """Ask for a rerun of the page or of one fragment, and read the replies until it has finished."""
        self.message.rerun_script.fragment_id = fragment
        await self.socket.send(self.message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await self.socket.recv(decode=False))
            self._hear(reply)
            if reply.HasField("script_finished") and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN:
                return

    async def act(self, seed: int | None = None) -> tuple[float, float]:
        """Rerun the page, with a new seed if one is given.

        Return the seconds until the rerun is over, and the seconds until the picture is there too.
        """
        if seed is not None:
            del self.message.rerun_script.widget_states.widgets[:]
            self.message.rerun_script.widget_states.widgets.add(id=self.seed_box, double_value=seed)
        started = time.perf_counter()
        await self._run()
        rerun = time.perf_counter() - started
        while self.polled:
            fragment, interval = next(iter(self.polled.items()))
            await asyncio.sleep(interval)
            await self._run(fragment)
        has_picture = any(_WITH_PICTURE.search(data[:30]) for data in self.components)
        if self.page not in _TEXT_PAGES and not has_picture:
            raise RuntimeError(f"/{self.page} ended without a picture.")
        return rerun, time.perf_counter() - started


@asynccontextmanager
async def visiting(address: str, link: str) -> AsyncIterator[Visitor]:
    """Connect a new visitor to the server for the length of the block."""
    stream = address.replace("http", "ws") + "/_stcore/stream"
    async with connect(
        stream, subprotocols=["streamlit"], max_size=None, proxy=None, open_timeout=60
    ) as socket:
        yield Visitor(socket, link)
