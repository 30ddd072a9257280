"""Short commands where they have most to do: at the busiest stops, and with names that are mistyped."""

import random
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from benchmark.feeds import ask
from benchmark.measure import Command, medians, print_table, seconds

BUSIEST = """SELECT coalesce(parent_station, stop_id) AS id FROM stops
    JOIN (SELECT stop_id, count(*) AS calls FROM stop_times GROUP BY stop_id) USING (stop_id)
    GROUP BY id ORDER BY sum(calls) DESC, id LIMIT 10"""
PLACE = """SELECT stop_id AS id, stop_name AS name, stop_lat AS latitude, stop_lon AS longitude, (
        SELECT service_date FROM service_days JOIN (
            SELECT service_id, count(*) AS calls FROM stop_times JOIN trips USING (feed, trip_id)
            WHERE stop_id IN (SELECT stop_id FROM stops WHERE stop_id = :id OR parent_station = :id)
            GROUP BY service_id
        ) USING (service_id) GROUP BY service_date ORDER BY sum(calls) DESC, service_date LIMIT 1
    ) AS date FROM stops WHERE stop_id = :id"""
ROUNDS = 50


@dataclass
class Place:
    """A stop or station, and the date on which most trips call there."""

    id: str
    name: str
    latitude: float
    longitude: float
    date: str


def figures_at(transit: Path, database: Path, ids: list[str]) -> dict[str, float]:
    places = [Place(**ask(transit, database, "sql", PLACE, f"--param=id={stop}")[0]) for stop in ids]

    def asking(words: Callable[[Place], list[str]]) -> Callable[[int], Command]:
        return lambda i: [transit, *words(places[i % len(places)]), "--db", database]

    def served(place: Place) -> list[str]:
        position = [str(place.latitude), str(place.longitude)]
        return ["stops-near", *position, "--served-within=20m", f"--at={place.date} 08:00"]

    commands: dict[str, Callable[[int], Command]] = {
        "`sqlite3 DB 'select 1'`": lambda _: ["sqlite3", database, "select 1"],
        "`--version`": lambda _: [transit, "--version"],
        "`departures`": asking(lambda place: ["departures", f"--stop={place.id}", f"--at={place.date} 08:00"]),
        "`stops-near --served-within 20m`": asking(served),
        "`search`": asking(lambda place: ["search", place.name]),
    }
    return medians(commands, ROUNDS)


def measure_busy_stops(transit: Path, database: Path, named: list[str]) -> None:
    busiest = [row["id"] for row in ask(transit, database, "sql", BUSIEST)]
    columns = {"The ten busiest stops": busiest} | {f"`{stop}`": [stop] for stop in named}
    figures = [figures_at(transit, database, ids) for ids in columns.values()]
    shell = next(iter(figures[0]))
    print_table(
        ["Whole process", *columns],
        [[name, *(f"{f[name] * 1e3:.1f} ms, {f[name] / f[shell]:.1f}×" for f in figures)] for name in figures[0]],
    )


def mistyped(name: str) -> str:
    """Swaps the second and third letters of the longest word."""
    word = max(name.split(), key=len)
    return name.replace(word, word[0] + word[2:3] + word[1:2] + word[3:], 1)


def measure_names(transit: Path, databases: list[Path]) -> None:
    rows = []
    for database in databases:
        found = ask(transit, database, "sql", "SELECT DISTINCT stop_name FROM stop_names WHERE stop_name IS NOT NULL")
        names = random.Random(1).choices(sorted(row["stop_name"] for row in found), k=ROUNDS)
        for kind, texts in (("as written", names), ("with a typo", [mistyped(name) for name in names])):
            times = [seconds([transit, "search", "--db", database, "--", text]) for text in texts]
            figures = (statistics.median(times), max(times))
            rows.append([f"{database.stem}, {kind}", *(f"{time * 1e3:.0f} ms" for time in figures)])
    print_table(["`search` for a whole name", "Median", "Slowest"], rows)
