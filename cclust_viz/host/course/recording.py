"""The app's own pages, run without a browser and written down as views for assets/site/site.js."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import product
from typing import Any

from markdown_it import MarkdownIt

from cclust_viz.errors import InputError
from cclust_viz.story.argument import typeset_formula
from cclust_viz.ui.address import Address, as_text
from cclust_viz.ui.internals import run_without_browser

Values = Mapping[str, str]
Part = dict[str, Any]

_CONTROLS = {"slider": "slider", "selectbox": "menu", "button_group": "buttons", "toggle": "buttons"}
_HINT = 'class="cc-say cc-say-hint"'
_NEED_THE_SERVER = ("popover", "number_input", "button", "empty", "page/page", "files/files")


@dataclass
class View:
    """A page at one address. `values` holds the defaults too, as a copied link would."""

    page: str
    values: dict[str, str]
    parts: list[Part]
    offered: Mapping[str, Values]


def file_of(page: str) -> str:
    return "index.html" if page in ("", "lesson") else f"{page}.html"


def _leads(element: Part, address: Address) -> list[Part]:
    return [
        {
            "lead": {name: as_text(value) for name, value in values.items()},
            "label": label,
            "primary": element["primary"],
        }
        for label, values in address.leads[element["key"]].items()
    ]


def _parts(element: Part, address: Address) -> Iterator[Part]:
    kind, key, mounted = element["kind"], element["key"], element.get("mounted", {})
    if key in address.leads:
        yield {"parts": _leads(element, address), "across": True}
    elif (
        kind in _NEED_THE_SERVER
        or mounted.get("module") in _NEED_THE_SERVER
        or _HINT in element.get("body", "")
    ):
        return
    elif "children" in element:
        if parts := [part for child in element["children"] for part in _parts(child, address)]:
            yield {"parts": parts, **{name: element[name] for name in ("key", "across", "weight", "border")}}
    elif kind in _CONTROLS:
        label = {"label": element["label"], "quiet": "hidden label" in element}
        yield {"control": _CONTROLS[kind], "name": key.split(":")[1], **label}
    elif mounted:
        yield {name: mounted[name] for name in ("module", "data", "packed")}
    elif kind == "page_link":
        yield {
            "href": f"{file_of(element['page'])}?{element['query']}".rstrip("?"),
            "label": element["label"],
        }
    elif kind == "space":
        yield {"parts": [], "key": "space"}
    elif kind == "latex":
        formula = element["body"].strip("$\n").replace("{aligned}", "{split}").replace(r"\!", "")
        yield {"html": typeset_formula(formula)}
    elif kind in ("html", "markdown"):
        yield {
            "html": MarkdownIt("js-default").render(element["body"])
            if kind == "markdown"
            else element["body"]
        }
    else:
        raise InputError(f"The site cannot show this page, which holds a {kind}.")


def record(page: str, query: Values) -> View:
    script = f"from cclust_viz.ui.navigation import run_page\nrun_page({page!r})"
    tree, state = run_without_browser(script, query)
    address: Address = state["address:last"]
    if address.problems:
        raise InputError(" ".join(address.problems))
    return View(page, address.published, list(_parts(tree, address)), address.offered)


def explore(page: str, query: Values, varied: Sequence[Sequence[str]]) -> list[View]:
    """The view at this address, then for each group of controls, one for every setting of the group."""
    views = [first := record(page, query)]
    for names in varied:
        for chosen in product(*(first.offered[name] for name in names)):
            if chosen != tuple(map(first.values.get, names)):
                views.append(record(page, {**query, **dict(zip(names, chosen, strict=True))}))
    return views
