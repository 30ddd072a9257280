"""How the time and memory of a journey grow with crowded stops and with rules that name trips."""

import subprocess
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from benchmark.measure import costs, print_table

Stop = tuple[str, float, float]
Trip = Sequence[tuple[str, int]]
ENDS: list[Stop] = [("start", 52.0, 13.0), ("end", 53.0, 13.0)]
PLAN = ["plan", "--from=start", "--to=end", "--at=2026-05-11 07:50"]


def clock(seconds: int) -> str:
    return f"{seconds // 3600}:{seconds // 60 % 60:02}:{seconds % 60:02}"


def write_feed(folder: Path, stops: Sequence[Stop], trips: Sequence[Trip], rules: Sequence[str] = ()) -> None:
    """A trip's id is its place in `trips`."""
    files = {
        "agency": ["agency_name,agency_url,agency_timezone", "Example,https://example.org,Europe/Berlin"],
        "calendar_dates": ["service_id,date,exception_type", "day,20260511,1", "day,20260512,1"],
        "routes": ["route_id,route_type", "bus,3"],
        "stops": ["stop_id,stop_name,stop_lat,stop_lon", *(f"{name},{name},{lat},{lon}" for name, lat, lon in stops)],
        "trips": ["route_id,service_id,trip_id", *(f"bus,day,{trip}" for trip in range(len(trips)))],
        "stop_times": [
            "trip_id,arrival_time,departure_time,stop_id,stop_sequence",
            *(
                f"{trip},{clock(time)},{clock(time)},{stop},{sequence}"
                for trip, calls in enumerate(trips)
                for sequence, (stop, time) in enumerate(calls)
            ),
        ],
        "transfers": ["from_stop_id,to_stop_id,from_trip_id,to_trip_id,transfer_type", *rules],
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, lines in files.items():
        (folder / f"{name}.txt").write_text("\n".join(lines) + "\n")


def write_crowd(folder: Path, count: int) -> None:
    """Each stop, within 40 m of all the others, has a trip of its own from the start."""
    crowd = [(f"s{n}", 52.5 + n % 101 * 3e-6, 13.0 + n % 103 * 3e-6) for n in range(count)]
    trips = [[("start", 28_800 + n % 600), (f"s{n}", 30_000 + n % 600)] for n in range(count)]
    write_feed(folder, ENDS + crowd, [*trips, [("s0", 33_000), ("end", 34_000)]])


def write_hub(transfer_type: int, rules_for_each: int, folder: Path, count: int) -> None:
    """Each trip to the hub has rules about the next few that leave it."""
    pairs = count // rules_for_each
    starts = [18_000 + n * 64_800 // pairs for n in range(pairs)]
    inward = [[("start", time), ("hub", time + 600)] for time in starts]
    outward = [[("hub", time + 660), ("end", time + 1260)] for time in starts]
    rules = [
        f"hub,hub,{n},{pairs + (n + later) % pairs},{transfer_type}"
        for n in range(pairs)
        for later in range(rules_for_each)
    ]
    write_feed(folder, [*ENDS, ("hub", 52.5, 13.0)], inward + outward, rules)


def measure(transit: Path, work: Path) -> None:
    window = [*PLAN, "--leave-within=2h"]
    cases: list[tuple[str, Callable[[Path, int], None], int, list[str]]] = [
        ("served stops in one spot", write_crowd, 1_000, PLAN),
        ("timed changes at one hub, `--leave-within 2h`", partial(write_hub, 1, 10), 2_000, window),
        ("forbidden changes there", partial(write_hub, 3, 1), 2_000, window),
        ("seated links there", partial(write_hub, 4, 1), 2_000, window),
    ]
    rows = []
    for number, (name, write, small, question) in enumerate(cases):
        for count in (small, 10 * small):
            folder = work / f"growth-{number}-{count}"
            database = folder.with_suffix(".db")
            write(folder, count)
            subprocess.run([transit, "import", folder, "--db", database], check=True, capture_output=True)
            elapsed, _, peak = costs([transit, *question, "--db", database])
            rows.append([f"{count:,} {name}", f"{elapsed:.3f} s", f"{peak / 1e6:.1f} MB"])
    print_table(["`plan` with", "Time", "Peak memory"], rows)
