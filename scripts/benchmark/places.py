"""Look-ups among a million invented places, and what they cost an import and a board. It needs osmium-tool."""

import itertools
import json
import random
import shutil
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

from benchmark.measure import Command, costs, medians, megabytes, print_table, remove, size

# The country is a square of blocks. Each has a street with its houses and as many shops, and a street across it.
SIDE = 111
BLOCK = 0.01
HOUSES = 40
TOWN_SIDE = 6
KINDS = ["cafe", "restaurant", "school", "pharmacy", "bank", "library", "clinic", "bar"]
SYLLABLES = [start + vowel + end for start in "bcdfghklmnprstvw" for vowel in "aeiou" for end in ("", "n", "r", "l")]


class Country:
    """Names are drawn so that a few are everywhere and most are rare, as on a real map."""

    def __init__(self) -> None:
        self.random = random.Random(1)
        self.words = ["".join(self.random.choices(SYLLABLES, k=2 + i % 2)).title() for i in range(200_000)]
        self.weights = list(itertools.accumulate(1 / (rank + 10) for rank in range(len(self.words))))
        self.blocks = list(itertools.product(range(SIDE), repeat=2))
        self.streets = [f"{self.word()} {self.random.choice(['Street', 'Road'])}" for _ in self.blocks]
        self.streets[::25] = ["Main Street"] * len(self.streets[::25])
        self.avenues = [f"{self.word()} Avenue" for _ in self.blocks]
        self.shops = [
            f"{self.word()} {self.word()} {self.random.choice(KINDS).title()}" for _ in range(SIDE**2 * HOUSES)
        ]

    def word(self) -> str:
        return self.random.choices(self.words, cum_weights=self.weights)[0]

    def town(self, block: int) -> str:
        row, column = self.blocks[block]
        return self.words[-1 - row // TOWN_SIDE * SIDE - column // TOWN_SIDE] + "ville"

    def stop(self, block: int) -> str:
        return f"{self.words[-5000 - block]} {self.words[-20_000 - block]} Plaza"

    def position(self, block: int, north: float, east: float) -> tuple[float, float]:
        row, column = self.blocks[block]
        return round(40 + (row + north) * BLOCK, 6), round(10 + (column + east) * BLOCK, 6)

    def lines(self) -> Iterator[str]:
        """The map in osmium's text format. A block's first three nodes are those of its streets."""
        ids = itertools.count(1)
        ways = []

        def node(block: int, north: float, east: float, tags: str = "") -> str:
            latitude, longitude = self.position(block, north, east)
            return f"n{next(ids)} T{tags.replace(' ', '%20%')} x{longitude} y{latitude}\n"

        for block, street in enumerate(self.streets):
            first = block * (3 + 2 * HOUSES) + 1
            yield from (node(block, 0, 0), node(block, 0, 0.9), node(block, 0.9, 0))
            for end, name in enumerate([street, self.avenues[block]], 1):
                tags = f"highway=residential,name={name.replace(' ', '%20%')}"
                ways.append(f"w{2 * block + end} T{tags} Nn{first},n{first + end}\n")
            for house in range(HOUSES):
                address = f"addr:street={street},addr:housenumber={2 * house + 1},addr:city={self.town(block)}"
                shop = self.shops[block * HOUSES + house]
                yield node(block, 0.01, house / 50, address)
                yield node(block, 0.03, house / 50, f"name={shop},amenity={shop.split()[-1].lower()}")
        yield from ways

    def write_feed(self, folder: Path) -> None:
        stops = range(0, SIDE**2, 2)
        files = {
            "agency": ["agency_name,agency_url,agency_timezone", "Invented,https://example.org,UTC"],
            "routes": ["route_id,route_short_name,route_type", "r,1,3"],
            "calendar_dates": ["service_id,date,exception_type", "s,20260511,1"],
            "trips": ["route_id,service_id,trip_id", *(f"r,s,t{stop}" for stop in stops[1:])],
            "stops": ["stop_id,stop_name,stop_lat,stop_lon"]
            + ["s{},{},{},{}".format(stop, self.stop(stop), *self.position(stop, 0, 0)) for stop in stops],
            "stop_times": ["trip_id,arrival_time,departure_time,stop_id,stop_sequence"]
            + [f"t{stop},08:0{i}:00,08:0{i}:00,s{stop - 2 + 2 * i},{i}" for stop in stops[1:] for i in (0, 1)],
        }
        folder.mkdir(exist_ok=True)
        for name, rows in files.items():
            (folder / f"{name}.txt").write_text("\n".join(rows) + "\n")


def measure_look_ups(transit: Path, database: Path, country: Country, rounds: int) -> None:
    def shop(block: int) -> str:
        return country.shops[block * HOUSES]

    texts: dict[str, Callable[[int], str]] = {
        "A shop": shop,
        "With a typo": lambda block: shop(block)[:2] + shop(block)[3:],
        "An address": lambda block: f"11 {country.streets[block + 1]}",
        "On one of 493 Main Streets": lambda block: f"11 main st, {country.town(block)}",
        "A missing number": lambda block: f"{country.streets[block + 1]} 12",
        "A corner": lambda block: f"{country.streets[block + 1]} & {country.avenues[block + 1]}",
        "One letter": lambda block: shop(block)[:1],
        "Three letters": lambda block: shop(block)[:3],
        "Words that fit nothing": lambda block: f"12 {shop(block)} {shop(block + 1)}",
    }
    rows = []
    for name, text in texts.items():
        samples = [text(25 * (7 + 11 * i)) for i in range(rounds)]
        commands: dict[str, Callable[[int], Command]] = {
            sample: constant([transit, "search", "--places", sample, "--db", database]) for sample in samples
        }
        times = sorted(medians(commands, 3).values())
        rows.append([name, f"{times[len(times) // 2] * 1e3:.1f} ms", f"{times[-1] * 1e3:.1f} ms"])
    print_table(["`search --places`, the whole process", "Median", "Slowest text"], rows)


def constant(command: Command) -> Callable[[int], Command]:
    return lambda _: command


def measure_boards(transit: Path, without: Path, database: Path, country: Country, rounds: int) -> None:
    def board(path: Path, word_count: int) -> Callable[[int], Command]:
        def command(i: int) -> Command:
            name = country.stop(50 * i).split()[:word_count]
            return [transit, "departures", *name, "--at=2026-05-11 07:00", "--db", path]

        return command

    rows = []
    for name, word_count in [("Its whole name", 3), ("Part of its name", 2)]:
        times = medians({"without": board(without, word_count), "with": board(database, word_count)}, rounds)
        figures = [f"{time * 1e3:.1f} ms" for time in times.values()]
        rows.append([name, *figures, f"{times['with'] / times['without']:.2f}×"])
    print_table(["A stop's board", "No places", "A million", "Ratio"], rows)


def measure(transit: Path, work: Path, rounds: int = 20) -> None:
    country = Country()
    feed, extract = work / "places-feed", work / "places.osm.pbf"
    without, database = work / "no-places.db", work / "places.db"
    country.write_feed(feed)
    convert: Command = ["osmium", "cat", "--input-format=opl", "--overwrite", "--output", extract]
    subprocess.run(convert, input="".join(country.lines()).encode(), check=True)
    remove(without)
    subprocess.run([transit, "import", feed, "--db", without], check=True, capture_output=True)
    shutil.copy(without, database)
    elapsed, _, peak = costs([transit, "import-streets", extract, "--db", database])
    count = json.loads(subprocess.check_output([transit, "streets", "--db", database]))[0]["place_count"]
    print_table(
        ["`import-streets`", "Time", "Peak memory", "Added to the file"],
        [[f"{count:,} places", f"{elapsed:.1f} s", megabytes(peak), megabytes(size(database) - size(without))]],
    )
    measure_look_ups(transit, database, country, rounds)
    measure_boards(transit, without, database, country, 5 * rounds)
