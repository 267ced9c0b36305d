"""Run the app's own pages without a browser, and describe what they show for assets/site/site.js.

A view is a page at one address. It is made of parts: text, controls, links, components and groups of parts.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from markdown_it import MarkdownIt

from cclust_viz.errors import InputError, quoted
from cclust_viz.proofs.formulas import typeset
from cclust_viz.ui.address import Address, Widget, as_text
from cclust_viz.ui.internals.without_browser import run_without_browser
from cclust_viz.ui.navigation import PAGES

Values = Mapping[str, str]
Part = dict[str, Any]

SITE_PAGES = ("lesson", "step", "why", "notes", "compare", "tradeoff", "recovery", "limits", "practice")

_WIDGETS = ("slider", "selectbox", "button_group", "toggle", "number_input")
_HINT = 'class="cc-say cc-say-hint"'
# The site leaves out these kinds of element and these components.
_NEED_THE_SERVER = ("popover", "button", "empty", "page/page", "files/files")


@dataclass
class View:
    """A page at one address. `values` holds the defaults too, as a copied link would."""

    page: str
    values: dict[str, str]
    parts: list[Part] | None  # None if only the running app can show the page.
    widgets: Mapping[str, Widget]
    last_step: int | None = None  # The last step of its player, if it has one.
    next_view: Values | None = None  # The values that open the next view of its section.
    packed_scene: str = ""


class _NeedsAppError(Exception):
    """A page holds something that cannot be written down as a part."""


def address_of(link: str) -> tuple[str, dict[str, str]]:
    """Return the page that a link of the app or of the site names, and the values in its query."""
    try:
        parts = urlsplit(link)
    except ValueError:
        raise InputError(f"{quoted(link, 80)} is not a link.") from None
    page = parts.path.rpartition("/")[2].removesuffix(".html")
    return "lesson" if page in ("", "index") else page, dict(parse_qsl(parts.query))


def file_of(page: str) -> str:
    """Return the name of a page's file in the site."""
    return "index.html" if page in ("", "lesson") else f"{page}.html"


def _lead_buttons(element: Part, address: Address) -> list[Part]:
    """Return a button for each label of a widget that leads to other values of the page."""
    return [
        {
            "lead": {name: as_text(value) for name, value in values.items()},
            "label": label,
            "primary": element["primary"],
        }
        for label, values in address.leads[element["key"]].items()
    ]


def _needs_the_server(element: Part) -> bool:
    module = element.get("mounted", {}).get("module")
    is_hint = _HINT in element.get("body", "")
    return element["kind"] in _NEED_THE_SERVER or module in _NEED_THE_SERVER or is_hint


def _parts(element: Part, address: Address) -> Iterator[Part]:
    """Yield the part that stands for one of Streamlit's elements, or nothing if the site leaves it out."""
    kind = element["kind"]
    key = element["key"]
    if key in address.leads:
        yield {"parts": _lead_buttons(element, address), "across": True}
    elif _needs_the_server(element):
        return
    elif "children" in element:
        parts = [part for child in element["children"] for part in _parts(child, address)]
        if parts:
            layout = {name: element[name] for name in ("key", "across", "weight", "border")}
            yield {"parts": parts, **layout}
    elif kind in _WIDGETS:
        name = key.split(":")[1]  # A widget's key is page:name:random.
        yield {
            "control": address.widgets[name].kind,
            "name": name,
            "label": element["label"],
            "quiet": "hidden label" in element,
        }
    elif element.get("mounted"):
        yield {name: element["mounted"][name] for name in ("module", "data", "packed")}
    elif kind == "page_link":
        href = f"{file_of(element['page'])}?{element['query']}".rstrip("?")
        yield {"href": href, "label": element["label"]}
    elif kind == "space":
        yield {"parts": [], "key": "space"}
    elif kind == "latex":
        formula = element["body"].strip("$\n").replace("{aligned}", "{split}").replace(r"\!", "")
        yield {"html": typeset(formula, large=True)}
    elif kind == "markdown":
        yield {"html": MarkdownIt("js-default").render(element["body"])}
    elif kind == "html":
        yield {"html": element["body"]}
    else:
        raise _NeedsAppError


def view_of(page: str, query: Values) -> View:
    """Run a page at this address, and return its view. Raise InputError if the page shows a problem."""
    if page not in PAGES:
        raise InputError(f"The app has no page {quoted(page)}.")
    if query.get("own", "").startswith("not-carried"):
        raise InputError("This link does not carry its graph, which is too large for a link.")
    script = f"from cclust_viz.ui.navigation import run_page\nrun_page({page!r})"
    tree, state = run_without_browser(script, query)
    address: Address = state["address:last"]
    if address.problems:
        raise InputError(" ".join(address.refusals or address.problems))
    parts = None
    if page in SITE_PAGES:
        with suppress(_NeedsAppError):
            parts = list(_parts(tree, address))
    about_clicker = (address.last_step, address.next_view, address.packed_scene)
    return View(page, address.published, parts, address.widgets, *about_clicker)


def explore(page: str, query: Values, varied: Sequence[Sequence[str]]) -> list[View]:
    """Return the view at this address, and then the views that its controls lead to.

    `varied` holds groups of controls' names. Each combination of values within a group gives one view.
    """
    first = view_of(page, query)
    views = [first]
    for names in varied:
        opening_values = tuple(first.values.get(name) for name in names)
        for chosen in product(*(first.widgets[name].options for name in names)):
            if chosen != opening_values:
                views.append(view_of(page, {**query, **dict(zip(names, chosen, strict=True))}))
    return views
