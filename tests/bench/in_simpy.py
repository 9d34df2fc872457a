"""The line and hold models in SimPy. The arguments, and the figure printed, are those of baseline.cpp."""

import sys
from collections.abc import Iterator
from random import expovariate, seed

import simpy  # type: ignore[import]


def run_line(stations: int, customers: int) -> float:
    clock = simpy.Environment()
    desks = [simpy.Resource(clock) for _ in range(stations)]
    waits = [0.0] * stations

    def visit_all() -> Iterator[object]:
        for number, desk in enumerate(desks):
            arrived = clock.now
            with desk.request() as turn:
                yield turn
                waits[number] += clock.now - arrived
                yield clock.timeout(expovariate(1 / 0.9))

    def arrive() -> Iterator[object]:
        for _ in range(customers):
            yield clock.timeout(expovariate(1))
            clock.process(visit_all())

    clock.process(arrive())
    clock.run()
    return waits[-1] / customers


def run_hold(transactions: int, events: int) -> float:
    clock = simpy.Environment()
    done = 0

    def hold() -> Iterator[object]:
        nonlocal done
        while True:
            yield clock.timeout(expovariate(1 / transactions))
            done += 1

    for _ in range(transactions):
        clock.process(hold())
    clock.run(until=events)
    return done / events


if __name__ == "__main__":
    seed(1)
    print({"line": run_line, "hold": run_hold}[sys.argv[1]](int(sys.argv[2]), int(sys.argv[3])))
