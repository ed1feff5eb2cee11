"""Judges a checkout's verdicts on mutants of generated programs. See `docs/judge.md`."""

import sys
from argparse import ArgumentParser
from itertools import count
from pathlib import Path

from tests.environment import ROOT
from tests.judge.campaign import KINDS, Campaign
from tests.judge.verdicts import Checker


def main():
    parser = ArgumentParser(prog="python -m tests.judge", description=__doc__)
    add = parser.add_argument
    add("--mutants", type=int, default=5000, help="stop after this many (5000)")
    add("--seed", type=int, default=0, help="the seed of the first program (0)")
    add("--checkout", type=Path, default=ROOT, help="whose verdicts are judged (this one's)")
    add("--timeout", type=float, default=1, help="seconds for each check (1)")
    add("--out", type=Path, default=Path("findings"), help="where findings are saved (findings)")
    add("--no-shrink", action="store_true", help="save findings as they are")
    add("--kind", choices=KINDS, default=KINDS[0], help="of programs (structured)")
    options = parser.parse_args()
    if not (options.checkout / "checker").is_dir():
        parser.error(f"{options.checkout} is not a checkout: it has no folder 'checker'")
    checker = Checker(options.checkout, options.timeout)
    campaign = Campaign(checker, options.out, not options.no_shrink, options.kind)
    following = options.seed
    try:
        for seed in campaign.run(count(options.seed)):
            following, total = seed + 1, campaign.tally.total()
            if following % 50 == 0:
                print(f"seed {seed}: {total} mutants", file=sys.stderr)
            if total >= options.mutants:
                break
    finally:
        print(f"{campaign.summary()}\nGo on with --seed {following}.")
    return 1 if campaign.findings else 0


if __name__ == "__main__":
    sys.exit(main())
