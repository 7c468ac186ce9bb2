"""The CPU time of a lineup's charts, which the app redraws at each swap, and of each kind of file."""

import time
from collections.abc import Callable
from statistics import median

import selector
from selector.reports.catalogue import charts
from selector.reports.files import SUFFIXES, contents


def show(name: str, job: Callable[[], object]) -> None:
    seconds = []
    for _ in range(6):
        start = time.process_time()
        job()
        seconds.append(time.process_time() - start)
    print(f"{name}: {median(seconds[1:]):.3f} s once warm")


for format in ("t20", "odi"):
    side = selector.pick_xi(selector.team("India", format=format), selector.Fixture("Australia"))
    show(f"{format}, three charts (target 0.15 s)", lambda side=side: [chart.svg() for chart in charts(side).values()])
for suffix in SUFFIXES:
    show(f"A team sheet as {suffix}", lambda suffix=suffix: contents(side, suffix))
