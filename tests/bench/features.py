#!/usr/bin/env python3
"""Time nets against blocks, the HTML page against a plain run, overloaded blocks, and studies.

Exit status: 0 if every target is met, or else 1.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from everyday import bank
from growth import lines, steady

ROUNDS = 7
STAGES = 10
JOBS = 2_000_000  # enough to dwarf the noise in translating the idle transitions
DELAY = "(Exponential(2,0,0.8))"
ARRIVALS = "GENERATE (Exponential(1,0,1))\n"
QUEUE = f"{ARRIVALS}QUEUE Line\nSEIZE Desk\nDEPART Line\nADVANCE {DELAY}\nRELEASE Desk\nTERMINATE 1\nSTART 1\n"

Timer = Callable[..., list[float]]
Figure = tuple[str, float, str, float]  # what, its value, <= or >=, the target


def line_of_blocks(jobs: int) -> str:
    stages = lines(f"SEIZE Desk{{0}}\nADVANCE {DELAY}\nRELEASE Desk{{0}}", STAGES)
    return f"{ARRIVALS}{stages}TERMINATE 1\nSTART {jobs},NP\n"


def line_of_transitions(jobs: int, idle: int = 0) -> str:
    places = lines("Line{0} PLACE ALL", STAGES + 1)
    stages = "".join(f"Desk{n} TRANSITION T Line{n},Line{n + 1},{DELAY}\n" for n in range(1, STAGES + 1))
    spares = lines("Spare{0} PLACE\nIdle{0} TRANSITION T Spare{0},Line2,1", idle)
    return f"{ARRIVALS}PUT Line1\n{places}{stages}{spares}TAKE Line{STAGES + 1}\nTERMINATE 1\nSTART {jobs},NP\n"


def instances(count: int) -> str:
    component = ("Station COMPONENT In,Out\nHeld PLACE\nLoad TRANSITION T In,Held\nWork TRANSITION T Held,Out,2\n"
                 "ENDCOMPONENT\n")
    units = "".join(f"Unit{n} INSTANCE Station,Line{n},Line{n + 1}\n" for n in range(1, count + 1))
    return component + lines("Line{0} PLACE", count + 1) + units


def best_times(simrun: str, folder: Path, *runs: list[str]) -> list[float]:
    """Each run is a model's text, then options. They take turns, and each keeps its least wall time."""
    best = [float("inf")] * len(runs)
    model = folder / "model.gps"
    for _ in range(ROUNDS):
        for index, (text, *options) in enumerate(runs):
            model.write_text(text)
            began = time.perf_counter()
            subprocess.run([simrun, model, *options], check=True, capture_output=True)
            best[index] = min(best[index], time.perf_counter() - began)
    return best


def net_figures(timer: Timer) -> Iterator[Figure]:
    models: list[Callable[[int], str]] = [
        line_of_blocks, line_of_transitions, partial(line_of_transitions, idle=100_000)]
    times = timer(*([model(jobs)] for model in models for jobs in (JOBS, 1)))
    passing, firing, beside_idle = (long - short for long, short in zip(times[::2], times[1::2]))
    yield "a firing, in SEIZE-ADVANCE-RELEASE passes", firing / passing, "<=", 2
    yield "a firing beside 100,000 idle transitions, in firings", beside_idle / firing, "<=", 1.1
    none, few, many = timer(*([instances(count), "--check"] for count in (1, 1000, 10_000)))
    yield "translating 10,000 instances, in times 1,000", (many - none) / (few - none), "<=", 15


def page_figures(timer: Timer) -> Iterator[Figure]:
    for name, model in (("an M/M/1 queue", QUEUE), ("the bank", bank(4, 1).replace(",NP", ""))):
        plain, page = (long - short for long, short in (
            timer(*([model, "--start", count, "--format", form] for count in (str(JOBS), "1")))
            for form in ("text", "html")))
        yield f"recording {name} for the HTML page, in plain runs", page / plain, "<=", 1.5


def overload_figures(timer: Timer) -> Iterator[Figure]:
    """Half of the arrivals are served. So 5,000 wait on average at each of 10,000 releases."""
    for name, blocks in (("GATE", "GATE NU Desk\nSEIZE Desk\nADVANCE 2.0001\nRELEASE Desk"),
                         ("TRANSFER BOTH", "TRANSFER BOTH,,Other\nSEIZE 1\nADVANCE 4.0001\nRELEASE 1\nTERMINATE\n"
                                           "Other SEIZE 2\nADVANCE 4.0003\nRELEASE 2")):
        [whole] = timer([steady(20_000, blocks)])
        yield f"a waiter at an overloaded {name}, in ns for each release", 1e9 * whole / 5000 / 10_000, "<=", 40


def study_figures(timer: Timer) -> Iterator[Figure]:
    for customers in (100, 10_000):
        study = [QUEUE, "--start", str(customers), "--replications", str(10**7 // customers), "--measure", "QA$Line"]
        one, two = timer([*study, "--jobs", "1"], [*study, "--jobs", "2"])
        yield f"speed of 2 jobs against 1, {customers} customers a replication", one / two, ">=", 1.8
    [whole] = timer([QUEUE, "--replications", "50000", "--jobs", "1"])
    yield "a replication of one customer with every statistic, in us", 1e6 * whole / 50_000, "<=", 50


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simrun", metavar="SIMRUN", help="a Release build of simrun")
    simrun = parser.parse_args().simrun
    missed = False
    with tempfile.TemporaryDirectory() as folder:
        for figures in (net_figures, page_figures, overload_figures, study_figures):
            for what, value, relation, target in figures(lambda *runs: best_times(simrun, Path(folder), *runs)):
                met = value <= target if relation == "<=" else value >= target
                missed |= not met
                print(f"{what:<66} {value:>6.2f}  {relation} {target:<4g} {'met' if met else 'MISSED'}", flush=True)
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
