"""The `cclust-viz` command."""

import argparse
import io
import json
import os
import shlex
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import fields
from pathlib import Path
from typing import Any

import cclust_viz as cv
from cclust_viz.algorithms.catalogue import ALGORITHMS, settings_for
from cclust_viz.algorithms.record import STOP_TESTS, Settings
from cclust_viz.errors import InputError, quoted, whole_number
from cclust_viz.export.trace import TraceWriter
from cclust_viz.graphs.files.options import LAYOUTS, MISSING, Options, Question
from cclust_viz.graphs.files.save import clusters_csv
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.graphs.load import load_with_reading
from cclust_viz.host.launch import launch
from cclust_viz.output import Write, replacing
from cclust_viz.progress import RunFollower, showing
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.run import Follower, ScoredRun
from cclust_viz.words import clusters_and_singletons, counted, listed

_READING = ("threshold", *(option.name for option in fields(Options)))
_RUNNING = ("seed", "budget", "stop_test", "repetitions", "time_limit")
_OUTPUTS = ("clusters", "trace", "html", "worksheet")


def _given(arguments: argparse.Namespace, names: Iterable[str]) -> dict[str, Any]:
    return {name: value for name in names if (value := getattr(arguments, name, None)) is not None}


def _parameter(text: str) -> tuple[str, float]:
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a name and a number, such as n=12") from None


def _as_option(name: str, value: object) -> str:
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    if isinstance(value, list):
        return " ".join([f"--{name}", *map(str, value)])
    text = str(value).removesuffix(".0" if isinstance(value, float) else "")
    return f"--{name}{'=' if text.startswith('-') else ' '}{shlex.quote(text)}"


def _read_graph(arguments: argparse.Namespace) -> cv.Graph:
    """The reading goes to standard error, so that standard output stays pure JSON or CSV."""
    parameters, entry = dict(arguments.set or []), GALLERY.get(arguments.graph.lower())
    if parameters and not entry:
        raise InputError(
            f"--set is for a graph of the gallery, and {quoted(arguments.graph, 200)} is not one."
        )
    source = entry.build_checked(parameters) if entry else arguments.graph
    graph, reading = load_with_reading(source, **_given(arguments, _READING))
    print(reading, file=sys.stderr)
    return graph


def _check_outputs(arguments: argparse.Namespace) -> None:
    taken = {os.path.realpath(os.path.expanduser(arguments.graph))}
    for option, path in _given(arguments, _OUTPUTS).items():
        real = os.path.realpath(path)
        if real in taken:
            raise InputError(
                f"--{option} would overwrite {quoted(path, 200)}, which this command already uses."
            )
        if os.path.isdir(real) or not os.path.isdir(os.path.dirname(real)):
            raise InputError(f"--{option} needs a file in a folder that exists, not {quoted(path, 200)}.")
        taken.add(real)


@contextmanager
def _outputs(arguments: argparse.Namespace) -> Iterator[dict[str, Write]]:
    """By option. They are opened before the work, which a bad one would waste, and replaced after it."""
    _check_outputs(arguments)
    with ExitStack() as stack:
        paths = _given(arguments, _OUTPUTS)
        yield {option: stack.enter_context(replacing(path)) for option, path in paths.items()}


def _saved_run(
    graph: cv.Graph, settings: Settings, source: str, outputs: dict[str, Write], followers: list[Follower]
) -> cv.Run:
    """One pass of the algorithm serves every file. Pictures are slow to import, so only if needed."""
    entry = GALLERY.get(source.lower())
    title, credit = (entry.title, entry.credit) if entry else (Path(source).name, "")
    if outputs.keys() & {"html", "worksheet"}:
        from cclust_viz.export.offline import offline_html
        from cclust_viz.export.worksheet import check_worksheet, worksheet_html
        from cclust_viz.story.scene import make_scene
        from cclust_viz.story.telling import story_for
    if "worksheet" in outputs:
        check_worksheet(settings)
    if "html" in outputs:
        followers.append((story := story_for(graph, settings)).follow)
    if "trace" in outputs:
        trace = TraceWriter(graph, settings, lambda line: outputs["trace"](line.encode()))
        followers.append(trace.follow)
    run = cv.Run(graph, settings, followers)
    if "html" in outputs:
        outputs["html"](
            offline_html(make_scene(graph, [story.lane(run)], title, credit).to_json(), title).encode()
        )
    if "trace" in outputs:
        trace.finish(run)
    if "clusters" in outputs:
        outputs["clusters"](clusters_csv(run.clusters))
    if "worksheet" in outputs:
        outputs["worksheet"](worksheet_html(run, title).encode())
    return run


def _print_clusters(result: ScoredRun | Bracket, most: int = 12) -> None:
    groups = sorted((cluster for cluster in result.clusters if len(cluster) > 1), key=len, reverse=True)
    print(clusters_and_singletons(result.labels))
    for group in groups[:most]:
        names = [name if name.isprintable() else repr(name) for name in group]
        print(f"  {len(group):,}: {listed(names, most)}")
    if len(groups) > most:
        print(f"  and {len(groups) - most:,} more; --clusters OUT.csv saves them all")


def _run(arguments: argparse.Namespace) -> None:
    with _outputs(arguments) as outputs:
        graph = _read_graph(arguments)
        settings = settings_for(graph.n, arguments.algorithm, **_given(arguments, ("alpha", *_RUNNING)))
        with showing(f"Running {settings.algorithm.title}", settings.used("time_limit")) as progress:
            run = _saved_run(
                graph, settings, arguments.graph, outputs, [RunFollower(settings, progress).follow]
            )
    if not run.proved:
        print("The time limit cut USERM off: this clustering is not proved minimal.", file=sys.stderr)
    if arguments.json:
        names = ("algorithm", "alpha", "seed", "cost", "queries", "clusters")
        scores = {"precision": run.precision, "recall": run.recall} if run.accuracy else {}
        print(
            json.dumps({"n": graph.n, "m": graph.m, **scores, **{name: getattr(run, name) for name in names}})
        )
        return
    blame = f" ({', '.join(f'{cause} {count:,}' for cause, count in run.blame.items())})" if run.blame else ""
    print(f"{run.settings.title}, seed {run.seed}: {counted(run.queries, 'query')}")
    print(f"Cost {run.cost:,}{blame}; asking nothing would cost {graph.m:,}")
    if run.accuracy:
        print(*run.accuracy.lines, sep="\n")
    _print_clusters(run)


def _sweep(arguments: argparse.Namespace) -> None:
    graph, options = _read_graph(arguments), _given(arguments, _RUNNING)
    with showing("Running the sweep") as progress:
        algorithms = arguments.algorithm or ["acc"]
        table = cv.sweep(
            graph, algorithms, arguments.alpha, arguments.runs, progress=progress.report, **options
        )
    table.to_csv(sys.stdout, index=False, lineterminator="\n")


def _optimum(arguments: argparse.Namespace) -> None:
    with _outputs(arguments) as outputs:
        graph = _read_graph(arguments)
        with showing("Searching for OPT", arguments.time_limit):
            bracket = cv.optimum(graph, arguments.time_limit)
        if "clusters" in outputs:
            outputs["clusters"](clusters_csv(bracket.clusters))
    if arguments.json:
        names = ("lower", "upper", "closed", "clusters")
        print(json.dumps({"n": graph.n, "m": graph.m, **{name: getattr(bracket, name) for name in names}}))
    else:
        print(bracket.text)
        _print_clusters(bracket)


def _serve(arguments: argparse.Namespace) -> None:
    port = None if arguments.port is None else whole_number("--port", arguments.port, 1, 65535)
    launch(arguments.host, port, arguments.address, not arguments.no_browser)


def _add_graph_command(
    commands: Any, name: str, action: Callable[[argparse.Namespace], None], purpose: str
) -> argparse.ArgumentParser:
    parser: argparse.ArgumentParser = commands.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(action=action)
    parser.add_argument("graph", metavar="GRAPH", help="a gallery name, such as karate, or a file")
    parser.add_argument(
        "--set",
        type=_parameter,
        nargs="+",
        action="extend",
        metavar="NAME=VALUE",
        help="a gallery graph's parameters, such as: n=12 graph_seed=3",
    )
    add = parser.add_argument_group("correcting how a file is read").add_argument
    add("--threshold", type=float, metavar="T", help="weights from T up count as similar")
    switch = argparse.BooleanOptionalAction
    add("--distance", action=switch, help="the values are distances, similar up to the threshold")
    add("--layout", choices=LAYOUTS, help="what a row of the table holds")
    add("--header", action=switch, help="whether the first row names the columns")
    add("--columns", nargs="+", metavar="C", help="source, target and any weight, such as: 2 3 score")
    add("--truth", metavar="C", help="the column that says which records are truly the same")
    add("--attribute", metavar="NAME", help="the edge attribute that holds the value, or none")
    add("--similar", metavar="TEXT", help="the one value that means similar, such as must-link")
    add("--missing", choices=MISSING, help="what a pair without its value is")
    add("--sides", action=switch, help="whether the two columns hold the ids of two tables")
    add("--footer", type=int, metavar="N", help="rows below the table")
    add("--separator", help="tab, semicolon, comma, bar or space")
    add("--skip", type=int, metavar="N", help="lines above the table")
    add("--sheet", help="the sheet of a workbook")
    add("--encoding", help="such as utf-16 or cp1251")
    return parser


def _add_run_options(parser: argparse.ArgumentParser, **several: Any) -> None:
    add = parser.add_argument
    add("--algorithm", type=str.lower, choices=ALGORITHMS, help="default: acc", **several)
    add(
        "--alpha", type=float, metavar="X", help="the query rate, 0 to 1; default 0.5, or set by Q", **several
    )
    add("--budget", type=int, metavar="Q", help="a hard cap on queries")
    add("--seed", type=int, metavar="S", help="default: 0")
    add("--stop-test", type=str.lower, choices=STOP_TESTS, help="for ACCESS; default: careful")
    add("--repetitions", type=int, metavar="K", help="for ACR; default: the K of its guarantee")
    add("--time-limit", type=float, metavar="SECONDS", help="for USERM; default: 10")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="cclust-viz", description="With no command, start the app.")
    parser.set_defaults(action=_serve)
    parser.add_argument("--port", type=int, help="default: the first free one from 8501")
    parser.add_argument(
        "--host", default="127.0.0.1", help="where to listen; 0.0.0.0 opens the app to a class"
    )
    parser.add_argument("--address", help="the name, IP address or whole address that students open")
    parser.add_argument("--no-browser", action="store_true", help="do not open the browser")
    commands = parser.add_subparsers(title="commands")

    run = _add_graph_command(commands, "run", _run, "Cluster a graph.")
    _add_run_options(run)
    run.set_defaults(algorithm="acc")
    run.add_argument("--trace", type=Path, metavar="OUT.jsonl", help="save every event")
    run.add_argument("--html", type=Path, metavar="OUT.html", help="save the offline player")
    run.add_argument(
        "--worksheet", type=Path, metavar="OUT.html", help="save a worksheet with its answer key"
    )

    sweep = _add_graph_command(commands, "sweep", _sweep, "Run many seeds, and print a CSV row for each run.")
    _add_run_options(sweep, nargs="+", action="extend")
    sweep.add_argument(
        "--runs", type=int, default=200, metavar="N", help="seeds for each setting; default: 200"
    )

    optimum = _add_graph_command(commands, "optimum", _optimum, "Bracket the least possible cost.")
    optimum.add_argument("--time-limit", type=float, default=10, metavar="SECONDS", help="default: 10")

    for command in (run, optimum):
        command.add_argument("--json", action="store_true", help="print the result as JSON")
        command.add_argument("--clusters", type=Path, metavar="OUT.csv", help="save the clusters")
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A Windows pipe has no α.
    arguments = _parser().parse_args(argv)
    try:
        arguments.action(arguments)
        sys.stdout.flush()
    except InputError as error:
        message = error.worded(_as_option, " ") if isinstance(error, Question) else error
        print(f"cclust-viz: {message}", file=sys.stderr)
        sys.exit(2)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would otherwise complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
