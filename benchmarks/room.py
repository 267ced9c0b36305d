"""Sixty visitors on loopback, speaking Streamlit's own protocol: `python -m benchmarks.room [MINUTES]`.

Each opens a page, changes its seed every 2 to 8 seconds to one that nobody had, so that caches do not help,
and leaves after about a minute; another takes the place. Stepping is not here: it never reaches the server.
"""

import asyncio
import itertools
import random
import sys
import time
from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect

from tests.browser.driving import running_app

VISITORS = 60
PAGES = [
    ("step", "graph=karate"),
    ("step", "algorithm=access"),
    ("step", "graph=les-miserables"),
    ("step", ""),
    ("compare", ""),
    ("limits", ""),
]
# The most that any page accepts: three algorithms, 5,000 seeds and 10,000 nodes.
HEAVIEST = (
    "compare",
    "graph=few-large&large=1&large_size=4000&tiny=1000&tiny_size=6&c=kwikcluster&runs=5000",
)


@dataclass
class Record:
    reruns: list[float] = field(default_factory=list)
    completions: list[float] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)


class Visitor:
    def __init__(self, socket: ClientConnection, page: tuple[str, str], record: Record) -> None:
        self.socket, self.record = socket, record
        self.message = BackMsg()
        self.message.rerun_script.page_name, self.message.rerun_script.query_string = page
        self.seed_box = ""
        self.polled: dict[str, float] = {}

    async def _run(self, fragment: str = "") -> None:
        self.message.rerun_script.fragment_id = fragment
        await self.socket.send(self.message.SerializeToString())
        while True:
            reply = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(decode=False), 60))
            element = reply.delta.new_element
            if reply.HasField("navigation"):  # Only a whole rerun sends this.
                self.polled = {}
            elif reply.HasField("auto_rerun"):
                self.polled[reply.auto_rerun.fragment_id] = reply.auto_rerun.interval
            elif element.number_input.label == "Seed":
                self.seed_box = element.number_input.id
            elif element.HasField("exception") or 'cc-say-error"' in element.html.body:
                self.record.errors.append(element.exception.message or element.html.body)
            elif (
                reply.HasField("script_finished") and reply.script_finished != reply.FINISHED_EARLY_FOR_RERUN
            ):
                return

    async def act(self, seed: int | None = None) -> tuple[float, float]:
        """Seconds until the rerun is over, and until any work that shows progress is over too."""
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
        return rerun, time.perf_counter() - started


async def seat(url: str, page: tuple[str, str], seeds: Iterator[int], record: Record) -> None:
    dice = random.Random(next(seeds))
    while True:
        try:
            async with connect(url, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
                visitor = Visitor(socket, page, record)
                await visitor.act()
                for _ in range(dice.randint(6, 18)):
                    await asyncio.sleep(dice.uniform(2, 8))
                    rerun, completion = await visitor.act(next(seeds))
                    record.reruns.append(rerun)
                    record.completions.append(completion)
        except Exception as error:
            record.errors.append(repr(error))
            await asyncio.sleep(1)


def report(name: str, record: Record) -> float:
    rerun, complete = (np.percentile(times, [50, 95]) * 1000 for times in (record.reruns, record.completions))
    print(
        f"{name}: {len(record.reruns)} reruns, {len(record.errors)} errors {record.errors[:1] or ''}\n"
        f"  rerun median {rerun[0]:.0f} ms, p95 {rerun[1]:.0f} ms; "
        f"picture complete median {complete[0]:.0f} ms, p95 {complete[1]:.0f} ms",
        flush=True,
    )
    record.reruns, record.completions, record.errors = [], [], []
    return float(rerun[1])


async def room(url: str, server: psutil.Process, minutes: int) -> None:
    record, seeds = Record(), itertools.count(1)
    for page in PAGES:
        async with connect(url, subprotocols=["streamlit"], max_size=None, proxy=None) as socket:
            await Visitor(socket, page, record).act()
    seats = [asyncio.create_task(seat(url, PAGES[i % len(PAGES)], seeds, record)) for i in range(VISITORS)]
    await asyncio.sleep(60)
    usual = report(f"{VISITORS} visitors, all arriving at once", record)

    seats.pop().cancel()
    heavy = asyncio.create_task(seat(url, HEAVIEST, seeds, record))
    await asyncio.sleep(60)
    print(
        f"  {report('While one of them runs the heaviest job', record) / usual:.2f} times the p95 without it"
    )

    heavy.cancel()
    seats.append(asyncio.create_task(seat(url, PAGES[0], seeds, record)))
    for minute in range(3, minutes + 1):
        await asyncio.sleep(60)
        own, *workers = (process.memory_info().rss / 1e6 for process in [server, *server.children()])
        print(
            f"  minute {minute}: server {own:.0f} MB, workers {sum(workers):.0f} MB",
            flush=True,
        )
    if minutes > 2:
        report("The remaining minutes", record)
    for task in seats:
        task.cancel()


if __name__ == "__main__":
    with running_app() as (address, process):
        stream = address.replace("http", "ws") + "/_stcore/stream"
        asyncio.run(room(stream, psutil.Process(process.pid), int(sys.argv[1]) if sys.argv[1:] else 12))
