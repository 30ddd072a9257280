"""What fares add to `transit plan`: the same journeys on a feed with its fares, and with their files left out.

cd scripts && python3 -m benchmark.fares BINARY FEED...
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmark.feeds import busiest_date, draw_stops
from benchmark.measure import Command, print_table

FARE_FILES = "fare_attributes,fare_rules,fare_leg_rules"


def instructions(command: Command) -> int:
    """A difference of a few per cent in a few milliseconds is lost in the noise of a clock."""
    counter = ["valgrind", "--tool=callgrind", "--callgrind-out-file=/dev/null"]
    report = subprocess.run([*counter, *command], capture_output=True, text=True, check=True).stderr
    return int(re.findall(r"Collected : (\d+)", report)[0])


def measure(transit: Path, feed: Path, work: Path, count: int) -> None:
    priced, bare = work / "priced.db", work / "unpriced.db"
    for database, options in ((priced, []), (bare, [f"--skip={FARE_FILES}"])):
        subprocess.run([transit, "import", feed, *options, "--db", database], capture_output=True, check=True)
    date = busiest_date(transit, priced)
    stops = [stop["stop_id"] for stop in draw_stops(transit, priced, date, 2 * count)]
    pairs = zip(stops[::2], stops[1::2], strict=True)
    plans = [["plan", f"--from={start}", f"--to={end}", f"--at={date} 08:00"] for start, end in pairs]
    without, with_fares = (
        sum(instructions([transit, *plan, "--db", database]) for plan in plans) / count for database in (bare, priced)
    )
    priced.unlink()
    bare.unlink()
    print_table(
        ["`transit plan`", "Instructions without fares", "With fares", "Ratio"],
        [[feed.name, f"{without / 1e6:.2f} M", f"{with_fares / 1e6:.2f} M", f"{with_fares / without:.3f}×"]],
    )


if __name__ == "__main__":
    for path in sys.argv[2:]:
        with tempfile.TemporaryDirectory() as folder:
            measure(Path(sys.argv[1]), Path(path), Path(folder), count=6)
