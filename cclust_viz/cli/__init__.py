"""The `cclust-viz` command: its options, their help texts, and its exit codes."""

import argparse
import io
import os
import shlex
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from typing import Any

from cclust_viz.algorithms.algorithm import STOP_TESTS
from cclust_viz.algorithms.catalogue import ALGORITHMS
from cclust_viz.cli import commands, homework, mark, sweep
from cclust_viz.cli.files import add_file_options
from cclust_viz.cli.stopping import Terminated, stopping_cleanly
from cclust_viz.errors import InputError, quoted
from cclust_viz.graphs.files.options import LAYOUTS, MISSING, Question
from cclust_viz.user_code.files import is_file

_ON_WINDOWS = sys.platform == "win32"
_EXIT_BAD_INPUT = 2
_EXIT_BY_SIGNAL = 128  # Shells expect this plus the number of the signal.


def _parameter(text: str) -> tuple[str, float]:
    """Read NAME=VALUE from the option --set."""
    name, _, value = text.partition("=")
    try:
        return name, float(value)
    except ValueError:
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a name and a number, such as n=12") from None


def _algorithm(text: str) -> str:
    """Check a value of --algorithm. Return a file as it is, and a built-in name in lower case."""
    if is_file(text):
        return text
    if text.lower() not in ALGORITHMS:
        raise argparse.ArgumentTypeError(
            f"invalid choice: {quoted(text)} is not {', '.join(ALGORITHMS)} or FILE.py"
        )
    return text.lower()


def _shell_word(text: str) -> str:
    """Quote text, if need be, so that the user can paste it into a command."""
    word = shlex.quote(text)
    if _ON_WINDOWS and word != text:
        return '"' + text.replace('"', '""') + '"'  # Its command prompt knows only double quotes.
    return word


def _as_option(name: str, value: object) -> str:
    """Write an option for reading a file, with its value, as the user would type it."""
    if isinstance(value, bool):
        return f"--{name}" if value else f"--no-{name}"
    if isinstance(value, list):
        return " ".join([f"--{name}", *(_shell_word(str(item)) for item in value)])
    text = str(value)
    if isinstance(value, float):
        text = text.removesuffix(".0")
    # After a space, a value that starts with a dash would be read as another option.
    separator = "=" if text.startswith("-") else " "
    return f"--{name}{separator}{_shell_word(text)}"


def _add_reading_options(parser: argparse.ArgumentParser) -> None:
    """Add the options that correct how a graph's file is read."""
    group = parser.add_argument_group(
        "correcting how a file is read",
        "The command prints how it has read your file. Use these options if that reading is wrong.",
    )
    add = group.add_argument
    switch = argparse.BooleanOptionalAction
    add("--threshold", type=float, metavar="T", help="Count a pair as similar if its weight is at least T.")
    add(
        "--distance",
        action=switch,
        help="Read the values as distances, so that a pair is similar if its value is at most the threshold.",
    )
    add("--layout", choices=LAYOUTS, help="Say what kind of table the file holds.")
    add("--header", action=switch, help="Say whether the first row names the columns.")
    add(
        "--columns",
        nargs="+",
        metavar="C",
        help="Name the columns of the two nodes and of the weight, if there is one. "
        "Give headings or numbers, such as: 2 3 score",
    )
    add("--truth", metavar="C", help="Name the column that says which records are truly the same.")
    add("--attribute", metavar="NAME", help="Name the edge attribute that holds the value, or write none.")
    add("--similar", metavar="TEXT", help="Give the one value that means similar, such as must-link.")
    add("--missing", choices=MISSING, help="Say whether a pair without a value is skipped or is similar.")
    add("--sides", action=switch, help="Say whether the two columns hold the ids of two different tables.")
    add("--footer", type=int, metavar="N", help="Leave out N rows below the table.")
    add("--skip", type=int, metavar="N", help="Leave out N lines above the table.")
    add_file_options(add)


def _add_graph_command(
    subparsers: Any, name: str, action: Callable[[argparse.Namespace], None], purpose: str
) -> argparse.ArgumentParser:
    """Add a command that works on one graph, with the options that choose the graph. Return its parser."""
    parser: argparse.ArgumentParser = subparsers.add_parser(name, help=purpose, description=purpose)
    parser.set_defaults(action=action)
    add = parser.add_argument
    add("graph", metavar="GRAPH", help="Name a graph of the gallery, such as karate, or a file.")
    add(
        "--set",
        type=_parameter,
        nargs="+",
        action="extend",
        metavar="NAME=VALUE",
        help="Set the parameters of a graph of the gallery, such as: n=12 graph_seed=3",
    )
    add(
        "--rename", type=int, metavar="SEED", help="Number the nodes in a random order, drawn from this seed."
    )
    _add_reading_options(parser)
    return parser


def _add_run_options(parser: argparse.ArgumentParser, **several: Any) -> None:
    """Add the options of a run. `several` holds argparse's settings for taking a list of values."""
    add = parser.add_argument
    add(
        "--algorithm",
        type=_algorithm,
        metavar="A",
        help=f"Choose a built-in algorithm ({', '.join(ALGORITHMS)}), "
        "or your own as FILE.py, FILE.ipynb or FILE.py:FUNCTION. "
        "ACC is Active Correlation Clustering, ACCESS is ACC with Early Stop Strategy, "
        "ACR is Active Cluster Recovery, and USERM is Uniform Sampling with Empirical Risk Minimization. "
        "The default is acc.",
        **several,
    )
    add(
        "--alpha",
        type=float,
        metavar="X",
        help="Set the query rate α, from 0 to 1. A larger α allows more queries. "
        "The default is 0.5. If you set a budget and leave α alone, α is chosen to fit the budget.",
        **several,
    )
    add("--budget", type=int, metavar="Q", help="Allow a run at most Q queries.", **several)
    add("--seed", type=int, metavar="S", help="Set the seed of the random choices. The default is 0.")
    add(
        "--stop-test",
        type=str.lower,
        choices=STOP_TESTS,
        help="Choose the test by which ACCESS decides to stop early. The default is careful.",
    )
    add(
        "--repetitions",
        type=int,
        metavar="K",
        help="Set how many times ACR runs ACC. The default is the number that its guarantee needs.",
    )
    add(
        "--time-limit",
        type=float,
        metavar="SECONDS",
        help="Limit the search of USERM, and the processor time of each run of your own file. "
        "The default is 10 seconds.",
    )
    add(
        "--real-names",
        action="store_true",
        help="Give your own file the real names of the nodes. By default it gets random names.",
    )


def _add_result_options(parser: argparse.ArgumentParser) -> None:
    """Add the options of a command whose result is one clustering."""
    parser.add_argument("--json", action="store_true", help="Print the result as JSON.")
    parser.add_argument("--clusters", type=Path, metavar="OUT.csv", help="Save the clusters in this file.")


def _add_lecture_option(parser: argparse.ArgumentParser, destination: str) -> None:
    """Add the option that names a lecturer's own lectures."""
    parser.add_argument(
        "--lecture",
        dest=destination,
        action="append",
        default=[],
        metavar="FILE.md",
        help="Add a lecture of your own. Each of its links is checked first. Repeat the option for more.",
    )


def _add_server_options(parser: argparse.ArgumentParser) -> None:
    """Add the options for starting the app."""
    add = parser.add_argument
    add("--port", type=int, help="Listen on this port. The default is the first free port from 8501 up.")
    add(
        "--host",
        default="127.0.0.1",
        help="Listen on this address. By default only this computer can open the app. "
        "Give 0.0.0.0 to open it to a class.",
    )
    add("--address", help="Give the host name, IP address or whole web address that students open.")
    add("--no-browser", action="store_true", help="Do not open the browser.")
    add(
        "--with",
        dest="own",
        action="append",
        default=[],
        metavar="FILE.py",
        help="Add this file's algorithms to the app's menus. Its code can do anything that you can do.",
    )
    _add_lecture_option(parser, "lectures")


def _add_run_command(subparsers: Any) -> None:
    parser = _add_graph_command(subparsers, "run", commands.run, "Cluster a graph.")
    _add_run_options(parser)
    parser.set_defaults(algorithm="acc")
    add = parser.add_argument
    add("--trace", type=Path, metavar="OUT.jsonl", help="Save every event of the run in this file.")
    add("--html", type=Path, metavar="OUT.html", help="Save the player, as a page that works offline.")
    add("--worksheet", type=Path, metavar="OUT.html", help="Save a worksheet with its answer key.")
    add("--no-key", action="store_true", help="Leave the answer key out of the worksheet.")
    _add_result_options(parser)


def _add_sweep_command(subparsers: Any) -> None:
    purpose = "Run algorithms on many seeds, and print a CSV row for each run."
    parser = _add_graph_command(subparsers, "sweep", sweep.sweep, purpose)
    _add_run_options(parser, nargs="+", action="extend")
    add = parser.add_argument
    add("--runs", type=int, default=200, metavar="N", help="Run each setting on N seeds. The default is 200.")
    add(
        "--ranking",
        type=Path,
        metavar="OUT.csv",
        help="Save each algorithm's rank, mean cost and mean queries.",
    )


def _add_site_command(subparsers: Any) -> None:
    purpose = "Write a course site that needs no server."
    parser = subparsers.add_parser("site", help=purpose, description=purpose)
    parser.set_defaults(action=commands.site)
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="Write the site into this folder.")
    parser.add_argument(
        "--add",
        nargs="+",
        action="extend",
        default=[],
        metavar="LINK|FILE",
        help="Add runs of your own. Give a link that you copied in the app, or the file of a graph.",
    )
    # With one destination, this option's default would erase a --lecture that stands before the command.
    _add_lecture_option(parser, "site_lectures")


def _add_optimum_command(subparsers: Any) -> None:
    purpose = "Find a lower and an upper bound on OPT, the least possible cost."
    parser = _add_graph_command(subparsers, "optimum", commands.optimum, purpose)
    parser.add_argument(
        "--time-limit",
        type=float,
        default=10,
        metavar="SECONDS",
        help="Search for at most this long. The default is 10 seconds.",
    )
    _add_result_options(parser)


def _parser() -> argparse.ArgumentParser:
    """Build the parser. Each command sets `action` to the function that carries it out."""
    parser = argparse.ArgumentParser(
        prog="cclust-viz", description="Start the app, or carry out one of the commands below."
    )
    parser.set_defaults(action=commands.serve)
    _add_server_options(parser)
    subparsers = parser.add_subparsers(title="commands")
    _add_run_command(subparsers)
    _add_sweep_command(subparsers)
    mark.add_command(subparsers)
    homework.add_command(subparsers)
    _add_site_command(subparsers)
    _add_optimum_command(subparsers)
    return parser


def main(argv: Sequence[str] | None = None) -> None:
    """Carry out the command in `argv`, or by default the one on the command line."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to a file or a pipe in its local code page, which has no α.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    arguments = _parser().parse_args(argv)
    try:
        # The app's server answers these signals itself.
        with nullcontext() if arguments.action is commands.serve else stopping_cleanly():
            arguments.action(arguments)
        sys.stdout.flush()
    except InputError as error:
        message = error.worded(_as_option, " ") if isinstance(error, Question) else error
        print(f"cclust-viz: {message}", file=sys.stderr)
        sys.exit(_EXIT_BAD_INPUT)
    except Terminated as terminated:
        sys.exit(_EXIT_BY_SIGNAL + terminated.number)
    except KeyboardInterrupt:
        sys.exit(_EXIT_BY_SIGNAL + signal.SIGINT)
    except BrokenPipeError:
        # The reader, such as `head`, has enough. Python would otherwise complain again at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
