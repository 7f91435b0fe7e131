"""Connected components of a graph that is given by its edges."""

from collections import defaultdict
from collections.abc import Hashable, Iterable
from itertools import accumulate, chain
from typing import TypeVar

import numpy as np

Node = TypeVar("Node", bound=Hashable)


def connected(links: Iterable[tuple[Node, Node]]) -> list[list[Node]]:
    """The components in the order of their first links, each with its nodes breadth first."""
    neighbours = neighbours_in(links)
    if not neighbours:
        return []
    from scipy.sparse import csgraph, csr_array  # Slow to import.

    nodes = list(neighbours)
    index = {node: number for number, node in enumerate(nodes)}

    def graph(rows: list[list[int]]) -> csr_array:
        """Built from its parts, since SciPy would otherwise sort each node's neighbours."""
        columns, starts = list(chain(*rows)), [0, *accumulate(map(len, rows))]
        return csr_array(([1.0] * len(columns), columns, starts), shape=(len(rows), len(rows)))

    rows = [[index[other] for other in others] for others in neighbours.values()]
    labels = csgraph.connected_components(graph(rows), directed=False)[1]
    # An extra node that links to each component's first lets one search visit them all.
    firsts = sorted(np.unique(labels, return_index=True)[1].tolist())
    order = csgraph.breadth_first_order(graph([*rows, firsts]), len(rows))[0][1:]
    groups: dict[int, list[Node]] = defaultdict(list)
    for number, label in zip(order.tolist(), labels[order].tolist(), strict=True):
        groups[label].append(nodes[number])
    return list(groups.values())


def neighbours_in(links: Iterable[tuple[Node, Node]]) -> dict[Node, list[Node]]:
    neighbours: dict[Node, list[Node]] = defaultdict(list)
    for a, b in links:
        neighbours[a].append(b)
        neighbours[b].append(a)
    return neighbours
