import sys

from cclust_viz.launch import launch


def main() -> None:
    launch("127.0.0.1", int(sys.argv[sys.argv.index("--port") + 1]), None, False)
