#!/usr/bin/env python3
"""Time each kind of model at one size and at ten times that size, doing ten times the work.

Exit status: 0 if no unit of work costs over three times as much at the larger size, or else 1.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

ALLOWED = 3.0  # cache misses may cost this much; a scan costs ten
ROUNDS = 3


def lines(template: str, count: int) -> str:
    return "".join(template.format(number) + "\n" for number in range(1, count + 1))


def crowd(size: int, blocks: str) -> str:
    """All arrive at once, pass the blocks and leave."""
    return f"GENERATE ,,,{size}\n{blocks}\nTERMINATE 1\nSTART {size},NP\n"


def chained(size: int, order: str) -> str:
    return (f"Weight EQU 3\nKey VARIABLE P1#Weight+PR\nGENERATE 1,,,{size}\nASSIGN 1,(Uniform(1,0,1))\nPRIORITY RN1\n"
            f"LINK Line,{order}\nOut TERMINATE 1\n"
            f"GENERATE {size + 1},,,1\nUNLINK Line,Out\nTERMINATE\nSTART {size},NP\n")


def steady(size: int, blocks: str) -> str:
    """One arrives in each unit of time, and the run ends after the last. Many are then still on their way."""
    return f"GENERATE 1\n{blocks}\nTERMINATE\nGENERATE {size}\nTERMINATE 1\nSTART 1,NP\n"


def taken_apart(size: int, part: str) -> str:
    return crowd(1, f'ASSIGN 1,(Copies("яя ",{size}))\nASSIGN 2,{size}\nNext ASSIGN 3,({part})\nLOOP 2,Next')


def pipeline(sections: int) -> str:
    """All sections are full from the start, and no two events coincide. Each wall exchanges heat with the water in it,
    follows the pump and has a guard of its own."""
    return f"""Section COMPONENT In,Out
GLOBAL Pump
Wall EQU 20
Wall INTEGRATE (Pump#TokenSum(In,P$Heat-Wall)/20-(Wall-10)/50)
EVOLVE In,Heat,((Wall-P$Heat)/30)
Carry TRANSITION T In,Out,(Uniform(1,0.5,1.5))
Hot EVENT (SetSave(Alarms,X$Alarms+1)),,(Wall>30)
GENERATE ,,,2
ASSIGN Heat,90
PUT In
ENDCOMPONENT
Pump EQU 0
Pump INTEGRATE ((1-Pump)/5)
Joint[0..{sections}] PLACE ALL
Part[K=1..{sections}] INSTANCE Section,Joint[K-1],Joint[K]
TAKE Joint[{sections}]
ASSIGN Heat,90
PUT Joint[0]
GENERATE 50
TERMINATE 1
START 1,NP
"""


def cooling(size: int, blocks: str) -> str:
    """About so many are in the pipe at a time. They come and go one by one, while the air gets warmer."""
    return (f"Air EQU 10\nAir INTEGRATE ((20-Air)/50)\nEVOLVE Pipe,Heat,((Air-P$Heat)/10)\n"
            f"GENERATE (Exponential(1,0,10/{size}))\nASSIGN Heat,90\n{blocks}\nTERMINATE\n"
            "GENERATE 50\nTERMINATE 1\nSTART 1,NP\n")


SERVED = "SEIZE Desk\nADVANCE 1\nRELEASE Desk"

# The smaller size, and the model of a given size.
DIRECTIONS: dict[str, tuple[int, Callable[[int], str]]] = {
    "blocks": (10_000, lambda n: crowd(1, lines("Step{0} ADVANCE {0}", n))),
    "entities": (10_000, lambda n: crowd(1, lines("SAVEVALUE Value{0},{0}", n))),
    "live transactions": (100_000, lambda n: crowd(n, "ADVANCE (Exponential(1,0,100))")),
    "simultaneous events": (100_000, lambda n: crowd(n, "ADVANCE 1")),
    "facility waiters": (100_000, lambda n: crowd(n, SERVED)),
    "storage waiters": (10_000, lambda n: "Pool STORAGE 2\n" + crowd(n, "ENTER Pool\nADVANCE 1\nLEAVE Pool")),
    "mixed demands": (20_000, lambda n: "Pool STORAGE 100\n" + steady(
        n, "ASSIGN 1,(DUniform(1,1,100))\nENTER Pool,P1\nADVANCE 5,4\nLEAVE Pool,P1")),
    "waiters for the clock": (20_000, lambda n: steady(n, f"ASSIGN 1,(AC1+Uniform(1,0,{n}))\nTEST GE AC1,P1")),
    "the same, by BVARIABLE": (20_000, lambda n: "Due BVARIABLE M1>=P1\n" + steady(
        n, f"ASSIGN 1,(Uniform(1,0,{n}))\nTEST E BV$Due,1")),
    "priorities in a queue": (50_000, lambda n: crowd(n, "PRIORITY (1000#RN1+RN1)\n" + SERVED)),
    "FIFO user chain": (50_000, lambda n: chained(n, "FIFO")),
    "ordered user chain": (20_000, lambda n: chained(n, "P1")),
    "user chain by priority": (20_000, lambda n: chained(n, "PR")),
    "user chain by a formula": (20_000, lambda n: chained(n, "V$Key")),
    "user chain by age": (20_000, lambda n: chained(n, "M1")),
    "assembly sets": (20_000, lambda n: crowd(n, "SPLIT 1,Part\nPart ADVANCE (Uniform(1,0,9))\nASSEMBLE 2")),
    "relatives asked for": (20_000, lambda n: crowd(n, "SPLIT 1,Part\nPart ADVANCE (1+MB$Part)\nASSEMBLE 2")),
    "parameters": (50_000, lambda n: crowd(1, f"ASSIGN 1,{n}\nFill ASSIGN (P1+1),7\nLOOP 1,Fill")),
    "words of a line": (100_000, lambda n: taken_apart(n, "Word(P1,P2)")),
    "characters of a line": (100_000, lambda n: taken_apart(n, "Substring(P1,P2,1)")),
    "pipe sections": (100, pipeline),
    "evolving tokens": (1_000, lambda n: cooling(n, "Pipe ADVANCE 10,5")),
    "waiting until cool": (1_000, lambda n: cooling(n, "Pipe ADVANCE 0\nTEST L P$Heat,40")),
    "chains of one, traced": (5_000, lambda n: steady(n, f"ADVANCE {2 * n}")),
}
OPTIONS = {"chains of one, traced": ["--trace-chains", "--trace-transaction", "3"]}


def cpu_seconds(simrun: str, model: Path, text: str, options: list[str]) -> float:
    model.write_text(text, encoding="utf-8")
    times = []
    for _ in range(ROUNDS):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([simrun, model, *options], check=True, stdout=subprocess.DEVNULL)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        times.append(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime)
    return min(times)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("simrun", metavar="SIMRUN", help="a Release build of simrun")
    simrun = parser.parse_args().simrun
    print(f"{'direction':<24} {'size':>8} {'ms':>8} {'ms at 10x':>10} {'growth per unit':>16}")
    worst = 0.0
    with tempfile.TemporaryDirectory() as folder:
        model = Path(folder) / "model.gps"
        for name, (size, text_of) in DIRECTIONS.items():
            idle, small, large = (cpu_seconds(simrun, model, text_of(each), OPTIONS.get(name, []))
                                  for each in (1, size, 10 * size))
            growth = (large - idle) / (10 * (small - idle))
            worst = max(worst, growth)
            print(f"{name:<24} {size:>8} {1000 * small:>8.1f} {1000 * large:>10.1f} {growth:>16.1f}"
                  f"{'  TOO STEEP' if growth > ALLOWED else ''}", flush=True)
    return 0 if worst <= ALLOWED else 1


if __name__ == "__main__":
    sys.exit(main())
