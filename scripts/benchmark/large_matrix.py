"""A matrix of 10,000 by 10,000 points over a window of two hours, with the default walk."""

import random
from pathlib import Path

from benchmark.feeds import ask, busiest_date, draw_stops
from benchmark.measure import Job, print_jobs, run_in_turn

SIDE = 100
# About 300 m.
SCATTER_DEGREES = 0.003


def measure(transit: Path, database: Path, yardstick: Path, work: Path, runs: int) -> None:
    """The travel times are summed as access to jobs, since writing 100 million rows would be most of the work."""
    date = busiest_date(transit, database)
    box = ask(transit, database, "feeds")[0]["bounds"]

    def steps(first: float, last: float) -> list[float]:
        return [first + (last - first) * step / (SIDE - 1) for step in range(SIDE)]

    dice = random.Random(1)

    def scattered(degrees: float) -> float:
        return degrees + dice.uniform(-SCATTER_DEGREES, SCATTER_DEGREES)

    stops = draw_stops(transit, database, date, SIDE * SIDE)
    layouts = {
        "a grid": [(lat, lon) for lat in steps(box["south"], box["north"]) for lon in steps(box["west"], box["east"])],
        "points near busy stops": [(scattered(stop["stop_lat"]), scattered(stop["stop_lon"])) for stop in stops],
    }
    jobs = [Job(f"`unzip -tqq {yardstick.name}`", ["unzip", "-tqq", yardstick])]
    for name, points in layouts.items():
        file = work / f"points-{len(jobs)}.csv"
        file.write_text("id,lat,lon,jobs\n" + "".join(f"{n},{a:.6f},{b:.6f},1\n" for n, (a, b) in enumerate(points)))
        options = [f"--at={date} 08:00", "--window=2h", "--opportunities=jobs", "--format=csv"]
        jobs.append(Job(f"`matrix` of {name}", [transit, "matrix", "--from", file, *options, "--db", database]))
    run_in_turn(jobs, runs)
    print_jobs(f"{len(stops):,} × {len(stops):,} in {database.stem}", "Against unzip", jobs)
