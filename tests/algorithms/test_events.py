import numpy as np

from cclust_viz.algorithms.events import ClusterFormed, ClusterGiven, Singleton, Stopped, final_labels


def test_clusters_are_numbered_from_zero_in_the_order_in_which_they_leave():
    events = [
        Singleton(6),
        ClusterFormed(1, np.array([4])),
        ClusterGiven(np.array([0, 5]), line=0),
        Stopped("budget", np.array([2, 3])),
    ]
    assert final_labels(7, events).tolist() == [2, 1, 3, 4, 1, 2, 0]
