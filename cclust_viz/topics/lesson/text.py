"""The lesson's words, from lesson.toml."""

import tomllib
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple


class Section(NamedTuple):
    tab: str
    title: str
    text: str
    link: str
    page: str
    address: Mapping[str, str] = MappingProxyType({})
    why: str = ""  # The section of /why that argues its bound.


@cache
def sections() -> dict[str, Section]:
    content = tomllib.loads(Path(__file__).with_name("lesson.toml").read_text(encoding="utf-8"))
    return {name: Section(**section) for name, section in content.items()}
