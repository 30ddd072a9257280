"""Streets, matrices and isochrones on r5r's sample data for Porto Alegre, beside ferrobus."""

import csv
import json
import shutil
import subprocess
from pathlib import Path

from benchmark import peers
from benchmark.measure import Command, Job, medians, print_jobs, print_table, remove, run_in_turn

AT = "--at=2019-05-13 14:00"
CENTRE = "--from=-30.027565,-51.227811"
OPTIONS = [AT, "--walk-speed=1", "--max-transfers=2", "--max-walk=1km", "--transfer-time=0s"]
# It prints its own time, which leaves out Python's start. It writes no rows.
FERROBUS = """
import csv, datetime, ferrobus, sys, time
grid = list(csv.DictReader(open(sys.argv[1])))
started = time.perf_counter()
model = ferrobus.create_transit_model(sys.argv[2], sys.argv[3:], datetime.date(2019, 5, 13), max_transfer_time=1000)
points = []
for row in grid:
    try:
        points.append(ferrobus.create_transit_point(float(row["lat"]), float(row["lon"]), model, 1000))
    except Exception:
        pass
ferrobus.travel_time_matrix(model, points, 14 * 3600, 2)
print(time.perf_counter() - started)
"""
FILLED_STOP_TIMES = """SELECT trip_id, printf('%02d:%02d:%02d', a / 3600, a / 60 % 60, a % 60) AS arrival_time,
    printf('%02d:%02d:%02d', d / 3600, d / 60 % 60, d % 60) AS departure_time, stop_id, stop_sequence
    FROM (SELECT *, arrival_seconds AS a, departure_seconds AS d FROM stop_times WHERE feed = :feed)"""


def ferrobus_seconds(transit: Path, database: Path, data: Path, work: Path, runs: int) -> tuple[str, float]:
    """ferrobus takes folders, and no blank times, so it gets the feeds with the times that transit interpolated."""
    folders = []
    for feed in sorted(data.glob("*.zip")):
        folders.append(work / feed.stem)
        shutil.unpack_archive(feed, folders[-1])
        filled: Command = [transit, "sql", FILLED_STOP_TIMES, "--param", f"feed={feed.stem}", "--db", database]
        (folders[-1] / "stop_times.txt").write_bytes(subprocess.check_output([*filled, "--format=csv", "--raw"]))
    python = peers.install(work, "ferrobus")
    command: Command = [python, "-c", FERROBUS, data / "poa_hexgrid.csv", data / "poa_osm.pbf", *folders]
    times = sorted(float(subprocess.check_output(command, text=True).splitlines()[-1]) for _ in range(runs))
    return f"ferrobus {peers.version(python, 'ferrobus')}: build, snap and search", times[runs // 2]


def measure_plans(transit: Path, database: Path, data: Path) -> None:
    with (data / "poa_points_of_interest.csv").open() as file:
        places = [f"{row['lat']},{row['lon']}" for row in csv.DictReader(file)]
    pairs = [(start, end) for start in places for end in places if start != end][::2]

    def plan(i: int) -> Command:
        return [transit, "plan", f"--from={pairs[i][0]}", f"--to={pairs[i][1]}", AT, "--db", database]

    times = medians({"streets": plan, "straight": lambda i: [*plan(i), "--straight-walks"]}, len(pairs))
    figures = [f"{times[name] * 1e3:.1f} ms" for name in ("straight", "streets")]
    print_table(
        ["`plan`", "`--straight-walks`", "Along streets", "Ratio"],
        [["Porto Alegre", *figures, f"{times['streets'] / times['straight']:.2f}×"]],
    )


def with_feeds(transit: Path, data: Path, work: Path) -> Path:
    database = work / "streets.db"
    remove(database)
    for feed in sorted(data.glob("*.zip")):
        subprocess.run(
            [transit, "import", feed, "--name", feed.stem, "--db", database], check=True, capture_output=True
        )
    return database


def measure_isochrones(transit: Path, data: Path, work: Path, runs: int) -> None:
    database = with_feeds(transit, data, work)
    subprocess.run([transit, "import-streets", data / "poa_osm.pbf", "--db", database], check=True, capture_output=True)

    def bands(step: int, last: int) -> Job:
        minutes = range(step, last + 1, step)
        option = f"--bands={','.join(map(str, minutes))}"
        command: Command = [transit, "reach", CENTRE, option, AT, "--format=geojson", "--db", database]
        return Job(f"{len(minutes)} bands up to {last} min", command)

    jobs = [bands(15, 45), bands(40, 120), bands(5, 120)]
    run_in_turn(jobs, runs)
    print_jobs("`reach --bands` in Porto Alegre", "Against the first", jobs)


def measure(transit: Path, data: Path, work: Path, runs: int, with_peers: bool) -> None:
    database = with_feeds(transit, data, work)
    matrix: Command = [
        transit,
        "matrix",
        "--from",
        data / "poa_hexgrid.csv",
        *OPTIONS,
        "--format=csv",
        "--db",
        database,
    ]
    jobs = [
        Job("`import-streets`", [transit, "import-streets", data / "poa_osm.pbf", "--db", database]),
        Job("`matrix`, the whole grid, as CSV", matrix),
        Job("With `--window 2h` and five percentiles", [*matrix, "--window=2h", "--percentiles=5,25,50,75,95"]),
    ]
    run_in_turn(jobs, runs)
    rows = [[job.name, f"{job.median:.2f} s", f"{job.peak_bytes / 1e6:.0f} MB"] for job in jobs]
    if with_peers:
        name, seconds = ferrobus_seconds(transit, database, data, work, runs)
        rows.insert(2, [name, f"{seconds:.2f} s", ""])
    meters = json.loads(subprocess.check_output([transit, "streets", "--db", database]))[0]["length_m"]
    print_table([f"Porto Alegre, {meters // 1000:,} km of streets", "Time", "Peak memory"], rows)
    measure_plans(transit, database, data)
