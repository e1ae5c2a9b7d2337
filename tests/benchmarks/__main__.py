"""Every benchmark, as Markdown tables: `python start.py bench [SUITE ...]`."""

import os
import platform
import sys

import numpy

from tests.benchmarks import checker, flood, lessons, player, site, solvers

SUITES = {
    "solvers": solvers,
    "checker": checker,
    "player": player,
    "flood": flood,
    "lessons": lessons,
    "site": site,
}

print(f"Python {platform.python_version()}, NumPy {numpy.__version__}, {os.cpu_count()} cores")
for name in sys.argv[1:] or SUITES:
    print(f"\n## {name}\n\n| Measure | Result | Target | Met |\n|---|---|---|---|")
    for measure, result, target, met in SUITES[name].rows():
        verdict = "" if met is None else "yes" if met else "**no**"
        print(f"| {measure} | {result} | {target} | {verdict} |", flush=True)
