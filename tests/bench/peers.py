#!/usr/bin/env python3
"""Time simrun beside baseline.cpp, SimPy and Lua. docs/performance.md gives the method.

Exit status: 0 if every target is met, or else 1.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from everyday import ROUND_RESULT, bank, procedures, procedures_in_lua, workshop
from growth import lines

HERE = Path(__file__).parent
ROUNDS = 9
DEBIAN_PYTHON = "/usr/bin/python3"  # the one that Debian's SimPy is installed for


def line(stations: int, customers: int) -> str:
    station = "QUEUE Line{0}\nSEIZE Desk{0}\nDEPART Line{0}\nADVANCE (Exponential(1,0,0.9))\nRELEASE Desk{0}"
    return (f"GENERATE (Exponential(1,0,1))\n{lines(station, stations)}TERMINATE 1\n"
            f"START {customers},NP\nSHOW QT$Line{stations}\n")


def hold(transactions: int, events: int) -> str:
    """They start at different times, since a generator with a million values would otherwise make many ties."""
    return (f"GENERATE {1 / transactions:.9f},,,{transactions}\nWait ADVANCE (Exponential(1,0,{transactions}))\n"
            f"Done TRANSFER ,Wait\nGENERATE {events + 1}\nTERMINATE 1\nSTART 1,NP\nSHOW N$Done/AC1\n")


def crowd(waiters: int, ticks: int) -> str:
    return (f"GENERATE ,,,{waiters}\nASSIGN Turn,N1\nWait TEST LE P$Turn,X$Now\nASSIGN Turn+,{waiters}\n"
            f"TRANSFER ,Wait\nGENERATE 1\nSAVEVALUE Now+,1\nTERMINATE 1\nSTART {ticks},NP\nSHOW N$Wait/AC1\n")


def beside_sleepers(sleepers: int, customers: int) -> str:
    return f"GENERATE ,,,{sleepers}\nGATE LS Never\nTERMINATE\n{line(1, customers)}"


def untravelled(stations: int, _: int) -> str:
    """The run ends before the first customer comes."""
    return f"GENERATE ,,,1\nTERMINATE 1\n{line(stations, 1)}"


@dataclass(frozen=True)
class Race:
    title: str
    model: Callable[[int, int], str]
    size: int
    count: int
    units_per_count: int
    theory: float
    target: float
    simpy_count: int | None = None


RACES = [
    Race("M/M/1 queue, per customer", line, 1, 2_000_000, 1, 8.1, 1.5, 200_000),
    Race("20 stations, per visit", line, 20, 200_000, 20, 8.1, 1.5, 20_000),
    Race("a bank, per customer", bank, 4, 1_000_000, 1, 0.75, 1.6),
    Race("a workshop, per order", workshop, 12, 300_000, 1, 0.8, 2.0),
    Race("1,000 pending, per event", hold, 1000, 3_000_000, 1, 1, 1.5, 500_000),
    Race("1,000,000 pending, per event", hold, 1_000_000, 3_000_000, 1, 1, 1.2, 500_000),
    Race("1,000 waiters, per retest", crowd, 1000, 40_000, 1000, 1, 10),
]


@dataclass(frozen=True)
class Finish:
    cpu_seconds: float
    peak_bytes: int
    figure: float


Runner = Callable[[int], Finish]  # by count


def finish(command: list[str]) -> Finish:
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        printed = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"{' '.join(command)} failed")
    return Finish(usage.ru_utime + usage.ru_stime, 1024 * usage.ru_maxrss, float(printed))


def nanoseconds_each(theory: float, *entrants: tuple[Runner, int], rounds: int = ROUNDS,
                     error: float = 0.3) -> Iterator[float]:
    """The entrants take turns, each with its own count. A run of count 1 tells what to take off for start-up."""
    results = [[(run(count), run(1)) for run, count in entrants] for _ in range(rounds)]
    for (_, count), own in zip(entrants, zip(*results)):
        long_runs, short_runs = zip(*own)
        if abs(long_runs[0].figure / theory - 1) > error:
            sys.exit(f"a run gave {long_runs[0].figure} where theory gives {theory}")
        long, short = (min(each.cpu_seconds for each in runs) for runs in (long_runs, short_runs))
        yield 1e9 * (long - short) / (count - 1)


class Track:
    def __init__(self, simrun: str, folder: Path) -> None:
        self.simrun = simrun
        self.model = folder / "model.gps"
        self.baseline = str(folder / "baseline")
        self.missed = False
        subprocess.run(["g++", "-std=c++20", "-O2", HERE / "baseline.cpp", "-o", self.baseline], check=True)

    def in_simrun(self, model: Callable[[int, int], str], size: int) -> Runner:
        def run(count: int) -> Finish:
            self.model.write_text(model(size, count))
            return finish([self.simrun, str(self.model)])
        return run

    def judge(self, what: str, value: float, target: float, beside: str = "") -> None:
        self.missed |= value > target
        print(f"{what:<42} {value:>7.2f}  <= {target:<4g} {'MISSED' if value > target else 'met':<7}{beside}",
              flush=True)

    def race(self, race: Race) -> None:
        def peer(*program: str) -> Runner:
            return lambda count: finish([*program, race.model.__name__, str(race.size), str(count)])

        ours, theirs = (each / race.units_per_count for each in nanoseconds_each(
            race.theory, (self.in_simrun(race.model, race.size), race.count), (peer(self.baseline), race.count)))
        beside = f"simrun {ours:.1f} ns, baseline {theirs:.1f} ns"
        if race.simpy_count:
            simpy = peer(DEBIAN_PYTHON, str(HERE / "in_simpy.py"))
            [each] = nanoseconds_each(race.theory, (simpy, race.simpy_count), rounds=1)
            beside += f", SimPy {each / race.units_per_count:.0f} ns"
        self.judge(race.title, ours / theirs, race.target, beside)

    def race_lua(self) -> None:
        def in_lua(rounds: int) -> Finish:
            return finish(["lua5.4", "-e", procedures_in_lua(rounds)])

        ours, theirs = nanoseconds_each(ROUND_RESULT, (self.in_simrun(procedures, 0), 1000), (in_lua, 1000), error=0)
        self.judge("PLUS, per round", ours / theirs, 1, f"simrun {ours / 1000:.1f} us, Lua {theirs / 1000:.1f} us")

    def weigh(self) -> None:
        many, few = nanoseconds_each(8.1, *((self.in_simrun(beside_sleepers, n), 2_000_000) for n in (100_000, 1)))
        self.judge("a customer beside 100,000 sleepers, times", many / few, 1.1)
        self.judge("a live transaction, bytes", self.in_simrun(hold, 10**6)(500_000).peak_bytes / 10**6, 128)
        self.judge("start-up, ms", 1000 * min(self.in_simrun(line, 1)(1).cpu_seconds for _ in range(20)), 10)
        long_model = self.in_simrun(untravelled, 20_000)
        self.judge("translating 100,000 blocks, s", min(long_model(1).cpu_seconds for _ in range(3)), 1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simrun", metavar="SIMRUN", help="a Release build of simrun")
    with tempfile.TemporaryDirectory() as folder:
        track = Track(parser.parse_args().simrun, Path(folder))
        for race in RACES:
            track.race(race)
        track.race_lua()
        track.weigh()
    return int(track.missed)


if __name__ == "__main__":
    sys.exit(main())
