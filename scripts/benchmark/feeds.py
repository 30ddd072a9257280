"""Asks a stored feed what the benchmarks need to know of it."""

import functools
import json
import random
import subprocess
from pathlib import Path
from typing import Any

Row = dict[str, Any]


def ask(transit: Path, database: Path, *words: str) -> list[Row]:
    rows: list[Row] = json.loads(subprocess.check_output([transit, *words, "--quiet", "--db", database]))
    return rows


@functools.cache
def busiest_date(transit: Path, database: Path) -> str:
    """Of the dates with the most trips the middle one, since the first may lack trains that left days before."""
    days = ask(transit, database, "calendar", "--limit=0")
    most = max(day["trips"] for day in days)
    busiest = [str(day["service_date"]) for day in days if day["trips"] == most]
    return busiest[len(busiest) // 2]


def draw_stops(transit: Path, database: Path, date: str, count: int) -> list[Row]:
    """The same feed always gives the same stops. Each is as likely as its share of the date's departures."""
    served = sorted(ask(transit, database, "stats", "--by=stop", f"--date={date}"), key=lambda stop: stop["stop_id"])
    placed = [stop for stop in served if stop["stop_lat"] is not None]
    return random.Random(1).choices(placed, [stop["departures"] for stop in placed], k=count)
