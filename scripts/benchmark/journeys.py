"""Journeys with default options between seeded stops: as processes, asked again in one, and with live data."""

import datetime
import functools
import random
import statistics
import subprocess
import zoneinfo
from dataclasses import dataclass
from pathlib import Path

from benchmark import peers
from benchmark.feeds import ask, busiest_date, draw_stops
from benchmark.measure import Command, costs, print_table, seconds

PAIRS = 20
ROUNDS = 3
DELAYED_TRIPS = 300
RUNNING_AT_EIGHT = """SELECT DISTINCT trip_id FROM trip_starts t
    WHERE departure_seconds <= 8 * 3600
        AND service_id IN (SELECT service_id FROM service_days WHERE service_date = :date)
        AND (SELECT max(arrival_seconds) FROM stop_times s WHERE s.trip_id = t.trip_id) > 8 * 3600
    ORDER BY 1"""
# It prints what `transit-bench --plan` does. The days and the travel time allow for trains that run for most of a week.
NIGIRI = """
import datetime, statistics, sys, time
import pynigiri as nigiri
feed, date, start, *stops = sys.argv[1:]
first, last = (str(datetime.date.fromisoformat(date) + datetime.timedelta(days)) for days in (-4, 6))
timetable = nigiri.load_timetable([nigiri.TimetableSource("gtfs", feed)], first, last)
for origin, destination in zip(stops[::2], stops[1::2]):
    query = nigiri.Query()
    query.start_time = int(start) // 60
    query.start = [nigiri.Offset(timetable.find_location(origin), 0, 0)]
    query.destination = [nigiri.Offset(timetable.find_location(destination), 0, 0)]
    query.start_match_mode = query.dest_match_mode = nigiri.LocationMatchMode.EQUIVALENT
    query.max_transfers, query.max_travel_time = 5, 5 * 24 * 60
    journeys, times = nigiri.route(timetable, query), []
    for _ in range(3):
        started = time.perf_counter()
        nigiri.route(timetable, query)
        times.append(time.perf_counter() - started)
    print(statistics.median(times) * 1e6, len(journeys), sep="\\t")
"""


@dataclass
class Questions:
    """Pairs of stops of one feed, at 08:00 on its busiest date."""

    transit: Path
    database: Path
    date: str
    unix_time: int
    pairs: list[tuple[str, str]]

    @staticmethod
    @functools.cache
    def draw(transit: Path, database: Path) -> "Questions":
        date = busiest_date(transit, database)
        zone = zoneinfo.ZoneInfo(ask(transit, database, "feeds")[0]["timezone"])
        start = datetime.datetime.fromisoformat(f"{date} 08:00").replace(tzinfo=zone)
        # There are stops to spare, since a pair may be one stop twice.
        stops = [stop["stop_id"] for stop in draw_stops(transit, database, date, 10 * PAIRS)]
        pairs = [(origin, goal) for origin, goal in zip(stops[::2], stops[1::2], strict=True) if origin != goal]
        return Questions(transit, database, date, int(start.timestamp()), pairs[:PAIRS])

    def plans(self, *options: str | Path) -> list[Command]:
        rest: Command = [f"--at=@{self.unix_time}", "--format=table", *options, "--db", self.database]
        return [[self.transit, "plan", f"--from={origin}", f"--to={goal}", *rest] for origin, goal in self.pairs]

    def asked_again(self, *program: str | Path) -> tuple[float, int] | None:
        """The median seconds of a pair, and how many pairs have a journey. None if the program fails."""
        stops = [stop for pair in self.pairs for stop in pair]
        done = subprocess.run([*program, str(self.unix_time), *stops], capture_output=True, text=True)
        if done.returncode != 0:
            return None
        rows = [line.split("\t") for line in done.stdout.splitlines()[-len(self.pairs) :]]
        return statistics.median(float(time) for time, _ in rows) / 1e6, sum(int(count) > 0 for _, count in rows)


def times_in_turn(*columns: list[Command]) -> list[list[float]]:
    """Each command's median. The columns take turns, so that a busy moment slows them all alike."""
    rounds = [[[seconds(command) for command in row] for row in zip(*columns, strict=True)] for _ in range(ROUNDS)]
    return [
        [statistics.median(times[row][column] for times in rounds) for row in range(len(commands))]
        for column, commands in enumerate(columns)
    ]


def process_cells(questions: Questions) -> list[str]:
    plans = questions.plans()
    shell_times, times = times_in_turn([["sqlite3", questions.database, "select 1"]] * len(plans), plans)
    shell, worst = statistics.median(shell_times), max(times)
    _, _, peak = costs(plans[times.index(worst)])
    cells = [f"{time * 1e3:.0f} ms, {time / shell:.0f}×" for time in (statistics.median(times), worst)]
    return [*cells, f"{peak / 1e6:.0f} MB"]


def measure(transit: Path, in_process: Path, databases: dict[Path, Path], work: Path, with_peer: bool) -> None:
    """`databases` has each feed's."""
    python = peers.install(work, "pynigiri") if with_peer else None
    processes, repeats = [], []
    for feed, database in databases.items():
        questions = Questions.draw(transit, database)
        processes.append([f"{feed.name}, {questions.date}", *process_cells(questions)])
        ours = questions.asked_again(in_process, database, "--plan")
        theirs = questions.asked_again(python, "-c", NIGIRI, feed, questions.date) if python else None
        cells = [f"{figure[0] * 1e3:.2f} ms, {figure[1]} found" if figure else "fails" for figure in (ours, theirs)]
        ratio = f"{ours[0] / theirs[0]:.1f}×" if ours and theirs else ""
        repeats.append([feed.name, cells[0], cells[1] if python else "", ratio])
    print_table([f"`plan`, {PAIRS} pairs", "Median, against the shell", "Worst pair", "Its peak memory"], processes)
    print_table(["The fastest journey, asked again", "transit", "pynigiri, once loaded", "Ratio"], repeats)


def varint(value: int) -> bytes:
    return bytes([value]) if value < 0x80 else bytes([value & 0x7F | 0x80]) + varint(value >> 7)


def field(number: int, value: int | bytes) -> bytes:
    """One field of Protocol Buffers."""
    if isinstance(value, int):
        return varint(number << 3) + varint(value)
    return varint(number << 3 | 2) + varint(len(value)) + value


def trip_updates(questions: Questions) -> bytes:
    """A GTFS-Realtime message in which some of the trips under way are from 1 to 15 minutes late."""
    running = ask(questions.transit, questions.database, "sql", RUNNING_AT_EIGHT, f"--param=date={questions.date}")
    dice = random.Random(1)
    message = field(1, field(1, b"2.0") + field(3, questions.unix_time))
    for row in dice.sample(running, min(DELAYED_TRIPS, len(running))):
        trip = field(1, row["trip_id"].encode()) + field(3, questions.date.replace("-", "").encode())
        update = field(1, trip) + field(5, dice.randint(60, 900))
        message += field(2, field(1, row["trip_id"].encode()) + field(3, update))
    return message


def measure_live(transit: Path, database: Path, work: Path) -> None:
    questions = Questions.draw(transit, database)
    updates = work / "delays.pb"
    updates.write_bytes(trip_updates(questions))
    live = questions.plans("--realtime", updates)
    notes = subprocess.run(live[0], capture_output=True, text=True, check=True).stderr.splitlines()
    tally = next((note.removeprefix("realtime: ") for note in notes if note.endswith(" matched")), "0 matched")
    if tally.startswith("0 "):
        raise SystemExit(f"no trip update fits {database.name}, so there is no live data to time")
    plain, delayed = (statistics.median(times) for times in times_in_turn(questions.plans(), live))
    print_table(
        [f"`plan`, {PAIRS} pairs", "By the schedule", "With live data", "Ratio"],
        [[f"{database.stem}, {tally}", f"{plain * 1e3:.0f} ms", f"{delayed * 1e3:.0f} ms", f"{delayed / plain:.2f}×"]],
    )
