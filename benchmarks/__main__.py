import argparse
from importlib import import_module

from .table import HEADER

GROUPS = ["explorers", "fitting", "startup", "own_data", "classroom", "questions", "book", "lessons"]

parser = argparse.ArgumentParser(prog="python -m benchmarks", description="Print the table of timings.")
parser.add_argument("groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)}; all by default")
groups = parser.parse_args().groups or GROUPS
if unknown := set(groups) - set(GROUPS):
    parser.error(f"no such group: {', '.join(sorted(unknown))}")

print(HEADER)
for group in groups:
    for row in import_module(f"benchmarks.{group}").rows():
        print(row, flush=True)
