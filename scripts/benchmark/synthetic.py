"""An invented city of 3 million stop times, for when no real feed is at hand."""

import io
import random
import zipfile
from collections.abc import Iterable, Iterator
from pathlib import Path

SIDE = 100
ROUTES = 300
STOPS_ON_ROUTE = 40
TRIPS_EACH_WAY = 125
SYLLABLES = ("ka", "lin", "mor", "des", "tu", "wal", "eb", "ros", "ni", "gar", "sol", "pe")


def paths(generator: random.Random) -> Iterator[list[int]]:
    """Walks over the grid that never turn back, so that routes cross each other."""
    for _ in range(ROUTES):
        reach = SIDE - STOPS_ON_ROUTE
        path = [generator.randrange(reach) * SIDE + generator.randrange(reach)]
        while len(path) < STOPS_ON_ROUTE:
            path.append(path[-1] + generator.choice((1, SIDE)))
        is_mirrored = generator.random() < 0.5
        yield [stop + SIDE - 1 - 2 * (stop % SIDE) if is_mirrored else stop for stop in path]


def stop_times(generator: random.Random) -> Iterator[str]:
    for route, path in enumerate(paths(generator)):
        for direction, stops in enumerate((path, path[::-1])):
            timings = [[generator.randrange(45, 150) for _ in stops] for _ in range(8)]
            for trip in range(TRIPS_EACH_WAY):
                time = 5 * 3600 + trip * 600 + route
                for sequence, (stop, hop) in enumerate(zip(stops, generator.choice(timings), strict=True)):
                    time += hop
                    clock = f"{time // 3600:02}:{time // 60 % 60:02}:{time % 60:02}"
                    yield f"{route}-{direction}-{trip},{clock},{clock},s{stop},{sequence}"


def write(path: Path) -> None:
    generator = random.Random(1)
    stops = (
        f"s{stop},{''.join(generator.choices(SYLLABLES, k=4)).title()},"
        f"{50 + stop // SIDE * 0.003:.4f},{10 + stop % SIDE * 0.0045:.4f}"
        for stop in range(SIDE * SIDE)
    )
    trips = (f"{r},daily,{r}-{d}-{t},{d}" for r in range(ROUTES) for d in (0, 1) for t in range(TRIPS_EACH_WAY))
    week = "monday,tuesday,wednesday,thursday,friday,saturday,sunday"
    tables: dict[str, tuple[str, Iterable[str]]] = {
        "agency": ("agency_name,agency_url,agency_timezone", ["Grid,https://example.org,Europe/Berlin"]),
        "calendar": (f"service_id,{week},start_date,end_date", ["daily,1,1,1,1,1,1,1,20260101,20991231"]),
        "stops": ("stop_id,stop_name,stop_lat,stop_lon", stops),
        "routes": ("route_id,route_short_name,route_type", (f"{route},{route},3" for route in range(ROUTES))),
        "trips": ("route_id,service_id,trip_id,direction_id", trips),
        "stop_times": ("trip_id,arrival_time,departure_time,stop_id,stop_sequence", stop_times(generator)),
    }
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, (header, rows) in tables.items():
            with io.TextIOWrapper(archive.open(f"{name}.txt", "w"), "utf-8") as file:
                file.write(f"{header}\n")
                file.writelines(f"{row}\n" for row in rows)
