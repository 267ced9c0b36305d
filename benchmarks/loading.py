"""Time the command line on 100,000 nodes and a million pairs, in each file format.

Each figure is a fresh process. The peer is networkx reading the same list. Needs Linux or macOS.
"""

import gzip
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np

NODES = 100_000
PAIRS = 1_000_000
PEER = "import networkx, sys; networkx.read_weighted_edgelist(sys.argv[1])"


def measure(*arguments: str | Path, status: int = 0) -> tuple[float, float]:
    """Run Python with these arguments, and return its seconds and its peak megabytes."""
    started = time.perf_counter()
    process = subprocess.Popen(
        [sys.executable, *arguments], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    _, result, usage = os.wait4(process.pid, 0)
    if os.waitstatus_to_exitcode(result) != status:
        raise SystemExit(f"{arguments} did not exit with {status}.")
    return time.perf_counter() - started, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def write_list(
    path: Path, head: str, node: str, middle: str, pair: str, tail: str = "", divisor: int = 1
) -> None:
    """Write a graph's file. `node` and `pair` are the templates for one node and for one pair.

    The file is written bit by bit, because a child process starts with its parent's peak memory.
    """
    opener: Callable = gzip.open if path.suffix == ".gz" else open
    with opener(path, "wt") as file:
        file.write(head)
        file.writelines(node.format(i + 1) for i in range(NODES))
        file.write(middle)
        file.writelines(pair.format(*row) for row in rows(divisor))
        file.write(tail)


def rows(divisor: int) -> Iterator[tuple[int, int, float]]:
    """Yield random pairs with their weights. A `divisor` of 10 gives a tenth of the nodes and pairs."""
    random = np.random.default_rng(0)
    for _ in range(100 // divisor):
        ends = random.integers(1, NODES // divisor + 1, (2, PAIRS // 100)).tolist()
        yield from zip(*ends, random.uniform(0.5, 1, PAIRS // 100).round(6).tolist(), strict=True)


def write_workbook(path: Path) -> None:
    """Write a tenth of the pairs as an Excel workbook."""
    import openpyxl

    book = openpyxl.Workbook(write_only=True)
    sheet = book.create_sheet()
    for row in rows(10):
        sheet.append(row)
    book.save(path)


FORMATS = {
    "list.txt": ("", "", "", "{} {} {}\n"),
    "list.txt.gz": ("", "", "", "{} {} {}\n"),
    "quoted.csv": ("source,target,weight\n", "", "", '"Person {}","Person {}",{}\n'),
    "semicolons.csv": ("from;to;weight\n", "", "", "n{0};n{1};0,{0}{1}\n"),
    "pace.gr": (f"p cep {NODES} {PAIRS}\n", "", "", "{} {}\n"),
    "market.mtx": (
        f"%%MatrixMarket matrix coordinate real general\n{NODES} {NODES} {PAIRS}\n",
        "",
        "",
        "{} {} {}\n",
    ),
    "pajek.net": (f"*Vertices {NODES}\n", '{0} "n{0}"\n', "*Edges\n", "{} {} {}\n"),
    "graph.gml": ("graph [\n", "node [ id {} ]\n", "", "edge [ source {} target {} weight {} ]\n", "]"),
    "graph.graphml": (
        '<graphml><key id="w" for="edge" attr.name="weight"/><graph>\n',
        '<node id="{}"/>\n',
        "",
        '<edge source="{}" target="{}"><data key="w">{}</data></edge>\n',
        "</graph></graphml>",
    ),
}


def main(folder: Path) -> None:
    """Write the files into a folder, and print the time and memory that each takes to load and run."""
    for name, parts in FORMATS.items():
        write_list(folder / name, *parts)
    write_list(folder / "a tenth.txt", *FORMATS["list.txt"], divisor=10)
    write_workbook(folder / "a tenth.xlsx")
    refused = {
        "2 billion nodes.gr": b"p cep 2000000000 0\n",
        "3 GB.gz": gzip.compress(b"a,b\n" * 2_500_000) * 300,
    }
    for name, content in refused.items():
        (folder / name).write_bytes(content)

    write_list(folder / "plain.txt", "", "", "", "{} {}\n")
    for name, peer in (("plain.txt", "read_edgelist"), ("list.txt", "read_weighted_edgelist")):
        programs = (
            f"import {call.partition('.')[0]}, sys; {call}(sys.argv[1])"
            for call in ("cclust_viz.load", f"networkx.{peer}")
        )
        (ours, _), (theirs, _) = (measure("-c", program, folder / name) for program in programs)
        print(f"{name}: cv.load {ours:.1f} s, networkx {theirs:.1f} s, {theirs / ours:.1f} times as long.")

    peer_seconds, peer_megabytes = measure("-c", PEER, folder / "list.txt")
    print(f"networkx reads list.txt in {peer_seconds:.1f} s and {peer_megabytes:.0f} MB.")
    print(f"{'cclust-viz run':20}{'file MB':>8}{'s':>7}{'MB':>7}{'time / peer':>13}{'memory / peer':>15}")
    for name in [*FORMATS, "a tenth.txt", "a tenth.xlsx", *refused]:
        path = folder / name
        status = 2 if name in refused else 0
        options = ["--no-distance"] if path.suffix == ".mtx" else []
        seconds, megabytes = measure("-m", "cclust_viz", "run", path, "--json", *options, status=status)
        ratios = f"{seconds / peer_seconds:13.2f}{megabytes / peer_megabytes:15.2f}"
        print(f"{name:20}{path.stat().st_size / 1e6:8.1f}{seconds:7.1f}{megabytes:7.0f}{ratios}", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
