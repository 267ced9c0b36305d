"""Start the app without the queue of `ui/crowd.py`, so that `room crowd` can measure what it gains."""

from cclust_viz.cli import main
from cclust_viz.ui import crowd

if __name__ == "__main__":
    crowd._wait_for_turn = lambda: None
    crowd._ARRIVAL_GAP = 0
    main()
