"""The best assignment of rows to given centres under size limits: a transport problem, solved by shortest paths.

Its dual is a price for each cluster, and every row is in the cluster where its squared distance plus the price is
least. The prices of the round before nearly fit, so only a little load is in the wrong place. That is passed on along
shortest paths through the graph of the K clusters, whose edges are the cheapest rows to move (Tokuyama and Nakano,
1995). The prices rise along the way, so that every row stays in a cheapest cluster.

One more node, the pool, gives each cluster its allowance between the limits. A cluster that is dearer than the pool is
at its largest size, and one that is cheaper at its smallest. Where loads differ, a few rows end up shared.
"""

from typing import NamedTuple

import numpy as np

from core.base.arrays import Indices, Labels, Matrix, Vector
from core.engine.kernels.border_rows import (
    NONE,
    Border,
    Parts,
    add_part,
    border_of,
    find_cheapest,
    has_room,
    part_in,
    remove_part,
    sleepers_of,
    wake,
)
from core.engine.kernels.compiler import as_int64, helper, inlined
from core.engine.kernels.partition import Partition, relabel
from core.engine.kernels.pricing import cheapest_with_gaps
from core.engine.kernels.quotas import Quotas
from core.engine.kernels.rows import Rows, copy_rows, weight_of
from core.engine.kernels.work import balancing_cost, comparing_cost, path_cost, waking_cost

#: A load below this share of the total is what rounding has left behind.
NO_LOAD = 1e-12


class Shares(NamedTuple):
    """Every part of the rows that are shared between clusters."""

    rows: Labels
    clusters: Labels
    loads: Vector


class Graph(NamedTuple):
    """Each array has a value for each cluster, and then one for the pool."""

    prices: Vector
    #: Those at which the sleeping rows' gaps were measured.
    first_prices: Vector
    allowances: Vector
    #: How much more load a node has than its allowance. For the pool, how much more it allows than there is.
    excesses: Vector
    #: Dijkstra's: the length of the way to a node, that of an open node or else infinity, and where it comes from.
    lengths: Vector
    open_lengths: Vector
    previous: Indices
    #: The nodes whose way is known, in order, and infinity for each of them to add to a way there.
    reached: Indices
    barriers: Vector
    #: One number: the work so far.
    work: Indices


@helper
def _graph_of(labels: Labels, quotas: Quotas, prices: Vector) -> Graph:
    k = len(prices)
    graph = Graph(
        np.zeros(k + 1),
        prices,
        np.zeros(k + 1),
        np.zeros(k + 1),
        np.empty(k + 1),
        np.empty(k + 1),
        np.empty(k + 1, np.int64),
        np.empty(k + 1, np.int64),
        np.empty(k + 1),
        np.zeros(1, np.int64),
    )
    for row in range(len(quotas.loads)):
        graph.excesses[labels[row]] += quotas.loads[row]
    for cluster in range(k):
        size = graph.excesses[cluster]
        allowance = min(max(size, quotas.low), quotas.high)
        if prices[cluster]:
            allowance = quotas.high if prices[cluster] > 0 else quotas.low
        graph.prices[cluster] = prices[cluster]
        graph.allowances[cluster] = allowance
        graph.excesses[cluster] = size - allowance
        graph.excesses[k] += allowance - size
    return graph


@inlined
def _link_to_pool(graph: Graph, costs: Matrix, quotas: Quotas, cluster: int, tolerance: float) -> None:
    """Load that goes to the pool raises the cluster's allowance, and load that comes from there lowers it."""
    pool = len(costs) - 1
    costs[cluster, pool] = 0.0 if graph.allowances[cluster] < quotas.high - tolerance else np.inf
    costs[pool, cluster] = 0.0 if graph.allowances[cluster] > quotas.low + tolerance else np.inf


@inlined
def _extend_from(graph: Graph, costs: Matrix, node: int) -> None:
    """Shorten the ways to the open nodes by this one's edges."""
    line = costs[node]
    start = graph.lengths[node]
    price = graph.prices[node]
    for other in range(len(line)):
        # No edge is negative at these prices, but by rounding.
        extra = line[other] + (graph.prices[other] - price)
        length = start + (extra if extra > 0 else 0.0) + graph.barriers[other]
        is_shorter = length < graph.open_lengths[other]
        graph.previous[other] = node if is_shorter else graph.previous[other]
        graph.open_lengths[other] = length if is_shorter else graph.open_lengths[other]


@inlined
def _measure_again(graph: Graph, costs: Matrix, reached_count: int, node: int) -> None:
    """The way to an open node, one of whose edges has grown."""
    graph.open_lengths[node] = np.inf
    for place in range(reached_count):
        other = graph.reached[place]
        length = graph.lengths[other] + max(costs[other, node] + (graph.prices[node] - graph.prices[other]), 0.0)
        if length < graph.open_lengths[node]:
            graph.open_lengths[node] = length
            graph.previous[node] = other


@inlined
def _nearest_open(graph: Graph) -> tuple[int, float]:
    nearest = 0
    shortest = np.inf
    for node in range(len(graph.open_lengths)):
        if graph.open_lengths[node] < shortest:
            nearest = node
            shortest = graph.open_lengths[node]
    return nearest, shortest


@inlined
def _first_alarm(graph: Graph, horizons: Vector, first: int, end: int, alarm: tuple[int, float]) -> tuple[int, float]:
    """Of `alarm` and some of the reached clusters: that whose sleeping rows could give the shortest way, and its bound.

    The bound has yet to be raised by the least that any price has risen.
    """
    for place in range(first, end):
        node = graph.reached[place]
        if node < len(horizons):
            bound = graph.lengths[node] + horizons[node] - (graph.prices[node] - graph.first_prices[node])
            if bound < alarm[1]:
                alarm = (node, bound)
    return alarm


@inlined
def _find_path(graph: Graph, border: Border, loads: Vector, source: int, tolerance: float) -> int:
    """Dijkstra's search for the nearest node that lacks load, which it returns, or NONE. It raises the prices."""
    k, columns = border.centres.shape
    least_rise = np.inf
    for node in range(k + 1):
        graph.open_lengths[node] = np.inf
        graph.barriers[node] = 0.0
        if node < k:
            least_rise = min(least_rise, graph.prices[node] - graph.first_prices[node])
    graph.open_lengths[source] = 0.0
    graph.previous[source] = NONE
    reached_count = as_int64(0)
    no_alarm = (as_int64(NONE), np.inf)
    alarm = no_alarm

    while True:
        node, length = _nearest_open(graph)
        graph.work[0] += path_cost(k)
        alarmed, bound = alarm
        if bound + least_rise < length:
            asleep = border.sleepers.ends[alarmed] - border.sleepers.starts[alarmed]
            graph.work[0] += waking_cost(asleep, wake(border, alarmed, loads), k, columns)
            _extend_from(graph, border.costs, alarmed)
            alarm = _first_alarm(graph, border.sleepers.horizons, as_int64(0), reached_count, no_alarm)
            continue
        if length == np.inf:
            return NONE
        previous = graph.previous[node]
        if (
            node < k
            and NONE < previous < k
            and part_in(border.parts, border.cheapest[previous, node], previous) == NONE
        ):
            graph.work[0] += comparing_cost(find_cheapest(border, previous, node), columns)
            _measure_again(graph, border.costs, reached_count, node)
            continue
        if graph.excesses[node] < -tolerance:
            break
        graph.lengths[node] = length
        graph.open_lengths[node] = np.inf
        graph.barriers[node] = np.inf
        graph.reached[reached_count] = node
        alarm = _first_alarm(graph, border.sleepers.horizons, reached_count, reached_count + 1, alarm)
        reached_count += 1
        _extend_from(graph, border.costs, node)

    for place in range(reached_count):
        graph.prices[graph.reached[place]] += length - graph.lengths[graph.reached[place]]
    return node


@inlined
def _capacity(graph: Graph, border: Border, quotas: Quotas, giver: int, taker: int) -> float:
    pool = len(border.centres)
    if taker == pool:
        return quotas.high - graph.allowances[giver]
    if giver == pool:
        return graph.allowances[taker] - quotas.low
    return border.parts.loads[part_in(border.parts, border.cheapest[giver, taker], giver)]


@inlined
def _move_load(border: Border, giver: int, taker: int, load: float, tolerance: float) -> None:
    parts = border.parts
    row = border.cheapest[giver, taker]
    given = part_in(parts, row, giver)
    parts.loads[given] -= load
    if parts.loads[given] <= tolerance:
        remove_part(parts, given)
    taken = part_in(parts, row, taker)
    if taken == NONE:
        add_part(border, row, taker, load)
    else:
        parts.loads[taken] += load


@inlined
def _pass_on(graph: Graph, border: Border, quotas: Quotas, source: int, sink: int, tolerance: float) -> None:
    """As much load as the path has room for."""
    k, columns = border.centres.shape
    load = min(graph.excesses[source], -graph.excesses[sink])
    taker = sink
    while taker != source:
        load = min(load, _capacity(graph, border, quotas, graph.previous[taker], taker))
        taker = graph.previous[taker]
    graph.excesses[source] -= load
    graph.excesses[sink] += load

    # From the end, so that a row which arrives does not take the place of one that has yet to leave.
    taker = sink
    while taker != source:
        giver = graph.previous[taker]
        if giver == k or taker == k:
            cluster = min(giver, taker)
            graph.allowances[cluster] += load if taker == k else -load
            _link_to_pool(graph, border.costs, quotas, cluster, tolerance)
        else:
            _move_load(border, giver, taker, load, tolerance)
            graph.work[0] += waking_cost(0, 2, k, columns)
        taker = giver


@helper
def _shares_and_labels(parts: Parts, labels: Labels) -> Shares:
    """Each row that is awake gets the label of its largest part."""
    room = np.sum(parts.counts)
    shares = Shares(np.empty(room, np.int32), np.empty(room, np.int32), np.empty(room))
    count = 0
    for cluster in range(len(parts.counts)):
        part = parts.after[cluster]
        while part != cluster:
            row = parts.rows[part]
            first = parts.first_of_row[row]
            if parts.next_of_row[first] != NONE:
                shares.rows[count] = row
                shares.clusters[count] = cluster
                shares.loads[count] = parts.loads[part]
                count += 1
            labelled = part_in(parts, row, as_int64(labels[row]))
            if labelled == NONE or parts.loads[labelled] < parts.loads[part]:
                labels[row] = cluster
            part = parts.after[part]
    return Shares(shares.rows[:count], shares.clusters[:count], shares.loads[:count])


@inlined
def _share_out(rows: Rows, quotas: Quotas, labels: Labels, shares: Shares, sums: Matrix) -> None:
    """Correct the sums, in which each shared row counts in full under its label."""
    columns = len(rows.origin)
    for place in range(len(shares.rows)):
        row = shares.rows[place]
        weight = weight_of(rows, row) * shares.loads[place] / quotas.loads[row]
        for column in range(columns + 1):
            value = rows.points[row, column] - rows.origin[column] if column < columns else 1.0
            sums[labels[row], column] -= weight * value
            sums[shares.clusters[place], column] += weight * value


@helper
def balance(
    rows: Rows, quotas: Quotas, centres: Matrix, prices: Vector, partition: Partition, sums: Matrix
) -> tuple[Shares, int]:
    """Give the rows to the centres so that the limits hold and the sum of load times squared distance is least.

    `prices` may be any to begin with, and end as the solution's. `partition` gets each row under its largest part, and
    `sums` are those of the parts. Also returns the work done.
    """
    k, columns = centres.shape
    by_column = np.empty((columns, k))
    for centre in range(k):
        for column in range(columns):
            by_column[column, centre] = centres[centre, column]
    labels, gaps = cheapest_with_gaps(rows, centres, by_column, prices)
    graph = _graph_of(labels, quotas, prices)
    border = border_of(rows.points, centres, by_column, sleepers_of(labels, gaps, quotas.loads, k))
    tolerance = NO_LOAD * (float(np.sum(graph.allowances) - graph.excesses[k]))
    for cluster in range(k):
        _link_to_pool(graph, border.costs, quotas, cluster, tolerance)

    # Each source has one path in turn, since their loads spread more evenly so.
    is_moving = True
    while is_moving:
        is_moving = False
        for source in range(k + 1):
            if graph.excesses[source] > tolerance and has_room(border.parts) and not rows.halt[0]:
                sink = _find_path(graph, border, quotas.loads, source, tolerance)
                if sink != NONE:
                    _pass_on(graph, border, quotas, source, sink, tolerance)
                    is_moving = True

    for cluster in range(k):
        is_free = border.costs[cluster, k] == 0 and border.costs[k, cluster] == 0
        prices[cluster] = 0.0 if is_free else graph.prices[cluster] - graph.prices[k]
    shares = _shares_and_labels(border.parts, labels)
    for row in range(len(rows.points)):
        if labels[row] != partition.labels[row]:
            relabel(rows, partition, row, labels[row])
    copy_rows(partition.sums, sums, k)
    _share_out(rows, quotas, labels, shares, sums)
    return shares, graph.work[0] + balancing_cost(len(rows.tiles), k, columns)
