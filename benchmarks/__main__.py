"""Run benchmark suites: `python -m benchmarks [SUITE ...]`, on an otherwise idle machine."""

import argparse
from importlib import import_module
from pkgutil import iter_modules

from benchmarks import suites


def main():
    names = [module.name for module in iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"any of {', '.join(names)}")
    chosen = parser.parse_args().suites or names
    if unknown := set(chosen) - set(names):
        parser.error(f"no suite named {', '.join(sorted(unknown))}")
    for name in chosen:
        suite = import_module(f"{suites.__name__}.{name}")
        print(f"\n## {name}: {suite.__doc__.splitlines()[0]}", flush=True)
        suite.run()


if __name__ == "__main__":
    main()
