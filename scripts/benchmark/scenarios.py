"""What a scenario and a comparison add to a plain run, with a headway of 5 minutes on the busiest route.

cd scripts && python3 -m benchmark.scenarios BINARY DATABASE
"""

import json
import sys
import tempfile
from pathlib import Path

from benchmark.feeds import ask, busiest_date, draw_stops
from benchmark.measure import Job, print_table, run_in_turn


def measure(transit: Path, database: Path, work: Path, runs: int, points: int = 1000) -> None:
    date = busiest_date(transit, database)
    route = max(ask(transit, database, "stats", f"--date={date}"), key=lambda row: row["trips"])
    scenario, places = work / "scenario.json", work / "scenario-places.csv"
    scenario.write_text(json.dumps([{"headway": {"route": route["route_id"], "feed": route["feed"], "every": "5m"}}]))
    stops = draw_stops(transit, database, date, points)
    rows = [f"{number},{stop['stop_lat']},{stop['stop_lon']},1" for number, stop in enumerate(stops)]
    places.write_text("\n".join(["id,lat,lon,jobs", *rows]))
    matrix = ["matrix", f"--from={places}", f"--at={date} 07:00", "--window=1h", "--format=csv"]
    first, last = (f"{stop['stop_lat']},{stop['stop_lon']}" for stop in (stops[0], stops[-1]))
    questions = {
        "`matrix`, access": [*matrix, "--opportunities=jobs", "--cutoffs=45m"],
        "`matrix`, travel times": matrix,
        "`stats`": ["stats", f"--date={date}"],
        "`departures`": ["departures", f"--near={first}", f"--at={date} 07:00"],
        "`plan`": ["plan", f"--from={first}", f"--to={last}", f"--at={date} 07:00"],
    }
    table = []
    for title, words in questions.items():
        plain = [str(transit), *words, f"--db={database}"]
        jobs = [Job("Plain", plain), Job("Scenario", [*plain, f"--scenario={scenario}"])]
        if words[0] in ("matrix", "stats"):
            jobs.append(Job("Comparison", [*jobs[1].command, "--compare"]))
        run_in_turn(jobs, runs)
        cells = [f"{job.median:.3f} s, {job.median / jobs[0].median:.2f}×" for job in jobs[1:]]
        table.append([title, f"{jobs[0].median:.3f} s", *[*cells, ""][:2]])
    print_table(["Against the plain run", "Plain", "`--scenario`", "`--compare`"], table)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        measure(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder), runs=3)
