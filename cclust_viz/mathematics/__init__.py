"""The formulas behind the algorithms and their guarantees. Each is computed here, once.

Nothing here runs an algorithm or asks a query. A docstring's "See ..." names a heading of
docs/mathematics.md.

    rates.py        the query rate f, and the numbers that it sets, such as ACC's number of rounds
    chances.py      the probability that a sample or a probe finds no similar pair
    triangles.py    bad triangles, and the probability that each one causes a mistake
    bounds.py       the guarantees on cost and on queries, and their terms
    acc_losses.py   ACC's exact expected cost on a small graph, by cause
    hubs.py         the graph on which ACC's cost has a logarithm
    clusterings.py  all the ways to cluster n nodes

A graph has n nodes. Each pair of nodes is similar (+) or not (−), and the similar pairs are the edges. The
cost of a clustering is its number of mistakes: − pairs inside a cluster, and + pairs between clusters. OPT is
the least cost of any clustering. C(k, 2) is the number of pairs among k nodes, and e is Euler's number.
"""
