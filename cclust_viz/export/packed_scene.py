"""A scene as the server holds and sends it. A long run's takes megabytes, and packs to a quarter."""

import base64
import gzip
from collections.abc import Callable
from dataclasses import dataclass

from cclust_viz.export.offline import offline_html
from cclust_viz.story.scene import ReadyScene, Scene


@dataclass(frozen=True)
class PackedScene:
    packed: str  # Its JSON, gzipped, in base 64.
    steps: int
    key: str

    @classmethod
    def of(cls, build: Callable[[], Scene]) -> "PackedScene":
        ready = ReadyScene.of(build)
        packed = gzip.compress(ready.json.encode(), compresslevel=3, mtime=0)
        return cls(base64.b64encode(packed).decode(), ready.steps, ready.key)

    def offline_html(self, title: str) -> str:
        return offline_html(gzip.decompress(base64.b64decode(self.packed)).decode(), title)
