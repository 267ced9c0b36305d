"""The fixture `open_page`, which runs one of the app's real pages without a browser or a server."""

import html
import json
import logging
import re
import sys

import pytest

from cclust_viz.host.course.views import address_of
from cclust_viz.story.scene import unpacked_text
from cclust_viz.ui.internals.without_browser import new_session, run_once

SCRIPT = """
from cclust_viz.ui.navigation import run_page
from cclust_viz.ui.tab import hear_browser
hear_browser()
run_page({page!r})"""
WIDGET_KINDS = ("button", "button_group", "number_input", "selectbox", "slider", "text_area")


def flattened(element):
    yield element
    for child in element.get("children", []):
        yield from flattened(child)


def text_of(element):
    """Return an element's text, without the tags if it is HTML."""
    body = element.get("body", "")
    if element["kind"] != "html":
        return body
    return html.unescape(re.sub(r"(?s)<style>.*</style>|<[^>]*>", "", body))


class Page:
    """One visitor's page. It holds all that the server would send to the browser."""

    def __init__(self, address):
        name, query = address_of(address)
        self.session = new_session(SCRIPT.format(page=name), query)
        self.run()

    def run(self):
        self.elements = list(flattened(run_once(self.session)))

    def widget(self, name):
        """Return the widget of a value, such as "alpha". A button is named by the start of its key."""
        widgets = (widget for kind in WIDGET_KINDS for widget in self.session.get(kind))
        named = [widget for widget in widgets if name in (widget.key or "").split(":")[:2]]
        return named[0] if named else None

    def set(self, name, value):
        self.widget(name).set_value(value)
        self.run()

    def click(self, name):
        self.widget(name).click()
        self.run()

    def component(self, module):
        """Return what a module of assets/ is given, or None if the page does not show that module."""
        mounted = (element["mounted"] for element in self.elements if element.get("mounted"))
        return next((each for each in mounted if each["module"] == module), None)

    @property
    def text(self):
        """The page's paragraphs and headings. What a component draws is not among them."""
        return "\n".join(map(text_of, self.elements))

    @property
    def alerts(self):
        """The page's error messages, as one text."""
        alerts = (element for element in self.elements if 'role="alert"' in element.get("body", ""))
        return "\n".join(map(text_of, alerts))

    @property
    def values(self):
        """The values that the browser is told to write in the address."""
        return self.component("page/page")["data"]["values"]

    @property
    def scene(self):
        """The player's scene, as story/scene.py writes it."""
        packed = self.component("player/player")["packed"]["scene"]
        return json.loads(unpacked_text(packed))

    @property
    def step(self):
        """The step at which the player is told to open."""
        data = self.component("player/player")["data"]
        return int((data["link"] or {}).get("step", data["firstStep"]))

    @property
    def sentences(self):
        """The sentences that the player shows at that step. A race has one for all its lanes."""
        scene = self.scene
        if "race" in scene:
            return [scene["race"]["sentences"][self.step]]
        lanes_and_steps = zip(scene["lanes"], scene["frames"][self.step], strict=True)
        return [lane["steps"][step]["sentence"] for lane, step in lanes_and_steps]


@pytest.fixture
def open_page(monkeypatch):
    """Return the function that opens an address, such as "/step?graph=karate", as a new visitor."""
    # As for the course site, a page does its slow work itself. So it is complete after one run.
    monkeypatch.setattr("cclust_viz.workers.in_worker", lambda: True)
    # A run replaces the main module and turns warnings off. Later tests need both back.
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])
    yield Page
    logging.disable(logging.NOTSET)
