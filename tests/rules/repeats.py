from collections import Counter
from itertools import combinations


def repeats(tables):
    """A pair that shares a table m times counts m(m−1)/2."""
    met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
    return sum(times * (times - 1) // 2 for times in met.values())
