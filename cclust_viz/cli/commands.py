"""The commands `run`, `site` and `optimum`, and the start of the app."""

import argparse
import json
from pathlib import Path

import cclust_viz as cv
from cclust_viz.algorithms.algorithm import Settings
from cclust_viz.cli.files import (
    ABOUT_HIDDEN_NAMES,
    RUN_OPTIONS,
    chosen_algorithms,
    expanded,
    given,
    output_files,
    read_graph,
)
from cclust_viz.cli.saving import report
from cclust_viz.errors import InputError, quoted, whole_number
from cclust_viz.export.trace import TraceWriter
from cclust_viz.graphs.files.save import clusters_csv
from cclust_viz.graphs.gallery import GALLERY
from cclust_viz.host.launch import launch
from cclust_viz.output import Write
from cclust_viz.progress import RunFollower, showing
from cclust_viz.runs.optimum import Bracket
from cclust_viz.runs.run import Follower, ScoredRun
from cclust_viz.story.advice import advice
from cclust_viz.user_code import files as user_files
from cclust_viz.user_code.choice import Choice, settings_for
from cclust_viz.words import clusters_and_singletons, counted, listed


def _saved_run(
    graph: cv.Graph,
    settings: Settings,
    arguments: argparse.Namespace,
    outputs: dict[str, Write],
    followers: list[Follower],
) -> cv.Run:
    """Make the run, and write each file in `outputs`. The algorithm runs only once for all of them."""
    entry = GALLERY.get(arguments.graph.lower())
    title = entry.title if entry else Path(arguments.graph).name
    credit = entry.credit if entry else ""
    if outputs.keys() & {"html", "worksheet"}:
        # These modules are slow to import, and most runs do not need them.
        from cclust_viz.export.offline import offline_html
        from cclust_viz.export.worksheet import check_worksheet, worksheet_html
        from cclust_viz.story.assemble import story_for
        from cclust_viz.story.scene import make_scene
    if "worksheet" in outputs:
        check_worksheet(settings)
    if "html" in outputs:
        story = story_for(graph, settings)
        followers.append(story.follow)
    if "trace" in outputs:
        trace = TraceWriter(graph, settings, lambda line: outputs["trace"](line.encode()))
        followers.append(trace.follow)
    run = cv.Run(graph, settings, followers)
    if "html" in outputs:
        scene = make_scene(graph, [story.lane(run)], title, credit)
        outputs["html"](offline_html(scene.to_json(), title).encode())
    if "trace" in outputs:
        trace.finish(run)
    if "clusters" in outputs:
        outputs["clusters"](clusters_csv(run.clusters))
    if "worksheet" in outputs:
        outputs["worksheet"](worksheet_html(run, title, not arguments.no_key).encode())
    return run


def _print_clusters(result: ScoredRun | Bracket, most: int = 12) -> None:
    """Print the number of clusters, and then the `most` largest, each with up to `most` names."""
    groups = sorted((cluster for cluster in result.clusters if len(cluster) > 1), key=len, reverse=True)
    print(clusters_and_singletons(result.labels))
    for group in groups[:most]:
        names = [name if name.isprintable() else repr(name) for name in group]
        print(f"  {len(group):,}: {listed(names, most)}")
    if len(groups) > most:
        left_out = counted(len(groups) - most, "cluster")
        print(f"  This list leaves out {left_out}. Add --clusters OUT.csv to save them all.")


def _print_run_as_json(run: ScoredRun) -> None:
    result: dict[str, object] = {"n": run.graph.n, "m": run.graph.m}
    if run.accuracy:
        result["precision"] = run.precision
        result["recall"] = run.recall
    for name in ("algorithm", "alpha", "seed", "cost", "queries", "clusters"):
        result[name] = getattr(run, name)
    print(json.dumps(result))


def _print_run(run: ScoredRun) -> None:
    """Print the run's scores, any advice on its settings, and its largest clusters."""
    print(f"{run.settings.title}, seed {run.seed}: {counted(run.queries, 'query')}")
    print(f"Cost {run.cost:,}. Asking nothing and leaving every node alone would cost {run.graph.m:,}.")
    if run.blame:
        by_cause = ", ".join(f"{cause} {count:,}" for cause, count in run.blame.items())
        print(f"The mistakes have these causes: {by_cause}.")
    if run.accuracy:
        print(*run.accuracy.lines, sep="\n")
    for paragraph in advice(run, "KwikCluster (--algorithm kwikcluster)"):
        print(paragraph)
    _print_clusters(run)


def run(arguments: argparse.Namespace) -> None:
    """Cluster a graph once, save the files that were asked for, and print the result."""
    chosen, *others = chosen_algorithms(arguments)
    if others:
        raise InputError(f"{quoted(arguments.algorithm, 200)} matches several files. Name one, or use sweep.")
    algorithm: Choice = chosen
    if user_files.is_file(chosen):
        algorithm = user_files.only_algorithm(chosen, hide_names=not arguments.real_names)
        if not arguments.real_names:
            report(ABOUT_HIDDEN_NAMES)
    with output_files(arguments) as outputs:
        graph = read_graph(arguments)
        settings = settings_for(
            graph.n, algorithm, **given(arguments, ("alpha", "seed", "budget", *RUN_OPTIONS))
        )
        with showing(f"Running {settings.algorithm.title}", settings.used("time_limit")) as progress:
            run = _saved_run(graph, settings, arguments, outputs, [RunFollower(settings, progress).follow])
    if not run.proved:
        report("USERM reached its time limit, so this clustering is not proved to be the best on its sample.")
    if arguments.json:
        _print_run_as_json(run)
    else:
        _print_run(run)


def site(arguments: argparse.Namespace) -> None:
    """Build the course site, and say where it is."""
    with showing("Building the site") as progress:
        from cclust_viz.host.course.build import build_site
        from cclust_viz.topics.lectures import catalogue

        lectures = catalogue.own_lecture_files(expanded([*arguments.lectures, *arguments.site_lectures]))
        size = build_site(arguments.folder, expanded(arguments.add), lectures, progress.report)
    print(f"The site takes {size / 1e6:.1f} MB.")
    print(f"Open {arguments.folder / 'index.html'}, or put the folder on any host for static web pages.")


def optimum(arguments: argparse.Namespace) -> None:
    """Search for the least possible cost, and print its bounds and the best clustering found."""
    with output_files(arguments) as outputs:
        graph = read_graph(arguments)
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


def _serve_lectures(paths: list[str]) -> None:
    """Check every link of a lecturer's own lectures, and tell the app about them."""
    from cclust_viz.host.course.stops import record_lectures
    from cclust_viz.topics.lectures import catalogue

    files = catalogue.own_lecture_files(paths)
    with showing("Checking the links of your lectures") as progress:
        record_lectures(files, progress.report)
    catalogue.serve(files)


def serve(arguments: argparse.Namespace) -> None:
    """Start the app, with the algorithms that --with names and the lectures that --lecture names."""
    port = None if arguments.port is None else whole_number("--port", arguments.port, 1, 65535)
    user_files.serve(expanded(arguments.own))
    if arguments.lectures:
        _serve_lectures(expanded(arguments.lectures))
    launch(arguments.host, port, arguments.address, not arguments.no_browser)
