"""A room of visitors on loopback: `python -m benchmarks.room [SCENE ...]`. Each scene gets a new server.

The server starts from macOS's soft limit of 256 open files.
Stepping is not here: it never reaches the server.
"""

import asyncio
import itertools
import json
import random
import sys
import time
import urllib.request
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from functools import partial

import numpy as np
import psutil

from benchmarks.laptop import app_on_a_laptop
from benchmarks.visitor import visiting

CLASS = 100
USUAL = [
    "/step?graph=karate",
    "/step?algorithm=access",
    "/step?graph=les-miserables",
    "/step",
    "/compare",
    "/limits",
]
# The most that any page accepts: three algorithms, 5,000 seeds and 10,000 nodes.
HEAVIEST = "/compare?graph=few-large&large=1&large_size=4000&tiny=1000&tiny_size=6&c=kwikcluster&runs=5000"
CORA = "/tradeoff?graph=cora&noise=0.5&runs=10"
DENSE = "/tradeoff?graph=random&n=2500&density=0.5&runs=10"
DENSE_PLAYER = "/step?graph=random&n=2000&density=0.9"
LONG_RACE = "/compare?graph=random&n=2000&density=0.001&alpha=1&c=kwikcluster&runs=10"  # A scene of 5 MB.
LONG_TASKS = "/recovery?section=exact&source=graph&graph=planted&n=2500&clusters=100"
LARGE_FILE = "/graphs?graph=few-large&large=1&large_size=4000&tiny=0"
SEEDS = itertools.count(1)  # Each is one that nobody had, so that caches do not help.


@dataclass
class Room:
    """One server with its visitors, and what has been measured on them."""

    address: str
    server: psutil.Process
    present: AsyncExitStack = field(default_factory=AsyncExitStack)
    answers: list[tuple[float, float]] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    peaks: np.ndarray = field(default_factory=lambda: np.zeros(2))
    worked: dict[int, float] = field(default_factory=dict)

    def measure(self) -> tuple[float, float]:
        """Return the megabytes of the server and of its workers. Shared memory counts for each process."""
        own = self.server.memory_info().rss / 1e6
        workers = 0.0
        for worker in self.server.children():
            with suppress(psutil.Error):
                workers += worker.memory_info().rss / 1e6
                self.worked[worker.pid] = sum(worker.cpu_times()[:2])
        self.peaks = np.maximum(self.peaks, [own, own + workers])
        return own, workers

    async def open(self, link: str, after: float = 0) -> float:
        """Return the seconds until a new visitor has the picture. The visitor then stays."""
        await asyncio.sleep(after)
        started = time.perf_counter()
        visitor = await self.present.enter_async_context(visiting(self.address, link))
        await visitor.act()
        visitor.components.clear()
        return time.perf_counter() - started

    async def seat(self, link: str, pause: tuple[float, float] = (2, 8), stay: int = 12) -> None:
        """Play a visitor who keeps changing the seed, and who is replaced after about `stay` changes."""
        rng = random.Random(next(SEEDS))
        while True:
            try:
                async with visiting(self.address, link) as visitor:
                    await visitor.act()
                    for _ in range(rng.randint(stay // 2, stay * 3 // 2)):
                        await asyncio.sleep(rng.uniform(*pause))
                        self.answers.append(await visitor.act(next(SEEDS)))
            except Exception as error:
                self.errors.append(repr(error))
                await asyncio.sleep(1)

    def report(self, name: str) -> None:
        """Print the response times and the errors since the last report, and forget them."""
        (rerun, picture), (rerun95, picture95) = np.percentile(self.answers, [50, 95], axis=0) * 1000
        print(
            f"  {name}: {len(self.answers)} reruns, {len(self.errors)} errors {self.errors[:1] or ''}; "
            f"rerun median {rerun:.0f} ms, p95 {rerun95:.0f}; "
            f"picture median {picture:.0f} ms, p95 {picture95:.0f}"
        )
        self.answers = []
        self.errors = []


@asynccontextmanager
async def new_room(bystanders: int = 0, module: str = "cclust_viz") -> AsyncIterator[Room]:
    """Start a warm server, with bystanders on `/step` who each change the seed about once a second."""

    async def watch() -> None:
        while True:
            room.measure()
            await asyncio.sleep(0.05)

    with app_on_a_laptop(module) as (address, process):
        room = Room(address, psutil.Process(process.pid))
        for link in [*USUAL, "/tradeoff"]:
            await room.open(link)
        seats = [room.seat(USUAL[0], (0.5, 1.5), stay=10_000) for _ in range(bystanders)]
        tasks = [asyncio.create_task(coroutine) for coroutine in (watch(), *seats)]
        await asyncio.sleep(3)
        room.answers = []
        before = sum(room.worked.values())
        yield room
        for task in tasks:
            task.cancel()
        await room.present.aclose()
        if bystanders:
            room.report("bystanders")
        print(
            f"  peak: server {room.peaks[0]:.0f} MB, with workers {room.peaks[1]:.0f} MB; "
            f"workers' processor time {sum(room.worked.values()) - before:.1f} s"
        )


async def usual(minutes: int) -> None:
    """Measure 60 visitors on the usual pages, alone and beside the heaviest job."""
    async with new_room() as room:
        seats = [asyncio.create_task(room.seat(USUAL[i % len(USUAL)])) for i in range(60)]
        await asyncio.sleep(60)
        room.report("60 visitors, all arriving at once")
        heavy = asyncio.create_task(room.seat(HEAVIEST))
        await asyncio.sleep(60)
        room.report("while one more runs the heaviest job")
        heavy.cancel()
        for minute in range(3, minutes + 1):
            await asyncio.sleep(60)
            print("  minute {}: server {:.0f} MB, workers {:.0f} MB".format(minute, *room.measure()))
        if minutes > 2:
            room.report("the remaining minutes")
        for seat in seats:
            seat.cancel()


async def one_link(link: str) -> None:
    """Measure one visitor, and then a whole class, who open the same link at once."""
    for count in (1, CLASS):
        async with new_room(bystanders=5) as room:
            waits = await asyncio.gather(*(room.open(link) for _ in range(count)))
            print(f"  {count} at once: first picture after {min(waits):.1f} s, last after {max(waits):.1f} s")


async def crowd() -> None:
    """Measure a class that opens one link at once, with and without the queue of ui/crowd.py, in turns."""
    for link in (USUAL[0], CORA):
        for module in ("cclust_viz", "benchmarks.without_queue") * 2:
            async with new_room(bystanders=5, module=module) as room:
                waits = await asyncio.gather(*(room.open(link) for _ in range(CLASS)))
                print(f"  {link}, {module}: median wait {np.median(waits):.1f} s, last {max(waits):.1f} s")


async def a_graph_each(link: str) -> None:
    """Measure a class in which every visitor opens a different graph at once."""
    async with new_room(bystanders=5) as room:
        waits = await asyncio.gather(*(room.open(f"{link}&graph_seed={seed}") for seed in range(CLASS)))
        print(f"  {CLASS} at once: first picture after {min(waits):.0f} s, last after {max(waits):.0f} s")


async def long_tasks() -> None:
    """Measure how long a quick page waits while other visitors have long tasks."""
    async with new_room(bystanders=5) as room:
        print(f"  /step?graph=cora alone: {await room.open('/step?graph=cora&seed=1'):.1f} s")
        others = []
        for count in (2, 6):
            others += [
                asyncio.create_task(room.open(f"{LONG_TASKS}&graph_seed={next(SEEDS)}"))
                for _ in range(count - len(others))
            ]
            wait = await room.open(f"/step?graph=cora&seed={count}", after=10)
            assert not any(other.done() for other in others)
            print(f"  beside {count} visitors on {LONG_TASKS}: {wait:.1f} s")
        for other in others:
            other.cancel()


async def large_file() -> None:
    """Measure five downloads of a large graph at once."""

    def fetch(url: str) -> int:
        while (reply := urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url)).status == 202:
            pass
        return sum(map(len, iter(partial(reply.read, 1 << 20), b"")))

    async with new_room(bystanders=5) as room, visiting(room.address, LARGE_FILE) as visitor:
        await visitor.act()
        files = next(
            data
            for data in map(json.loads, filter(None, visitor.components))
            if data["module"] == "files/files"
        )
        url = f"{room.address}/cclust/file?token={files['data'][0]['token']}"
        started = time.perf_counter()
        sizes = await asyncio.gather(*(asyncio.to_thread(fetch, url) for _ in range(5)))
        print(f"  5 downloads of {sizes[0] / 1e6:.0f} MB, packed, in {time.perf_counter() - started:.1f} s")


SCENES: dict[str, Callable[[], Awaitable[None]]] = {
    "usual": partial(usual, 2),
    "one-cora": partial(one_link, CORA),
    "one-dense": partial(one_link, DENSE),
    "one-player": partial(one_link, DENSE_PLAYER),
    "crowd": crowd,
    "each-dense": partial(a_graph_each, DENSE),
    "each-player": partial(a_graph_each, DENSE_PLAYER),
    "each-race": partial(a_graph_each, LONG_RACE),
    "long-tasks": long_tasks,
    "large-file": large_file,
    "endurance": partial(usual, 12),
}

if __name__ == "__main__":
    sys.stdout.reconfigure(line_buffering=True)
    for scene in sys.argv[1:] or SCENES:
        print(scene)
        asyncio.run(SCENES[scene]())
