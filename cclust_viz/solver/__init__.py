"""Finds the clustering with the fewest disagreements on weighted pairs, for OPT and for USERM."""
