"""The lesson's text, which is read from lesson.toml."""

import re
import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from markdown_it import MarkdownIt

from cclust_viz.proofs.glossary import with_term_links


class Section(NamedTuple):
    """The text of one section of the lesson.

    `tab` is its short name in the row of sections. Its "Go deeper" link has the tooltip `link`, and opens
    `page` with the parameters in `address`. `why` names the section of /why that argues its bound, if any.
    """

    tab: str
    title: str
    text: str
    link: str
    page: str
    address: Mapping[str, str] = MappingProxyType({})
    why: str = ""

    @property
    def html(self) -> str:
        """The title and the text, in which each bold term of the glossary leads to its definition."""
        linked: set[str] = set()
        html = MarkdownIt().render(f"## {self.title}\n{self.text}")
        return re.sub("(?<=<strong>)[^<]+", lambda bold: with_term_links(bold[0], linked), html)


@cache
def sections() -> dict[str, Section]:
    """Return the sections of the lesson by name, in the order in which they are taught."""
    content = tomllib.loads(Path(__file__).with_name("lesson.toml").read_text(encoding="utf-8"))
    return {name: Section(**section) for name, section in content.items()}
