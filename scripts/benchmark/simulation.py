"""Invents the trip updates of a stored feed's service date, whose true times are known."""

import bisect
import json
import random
import subprocess
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from pathlib import Path

from benchmark.journeys import field as proto

INTERVAL = 30
LISTED_AHEAD = 600
# Predictions are off by each of these in turn, so that every message has news of every stop.
ERRORS = (0, 4)


@dataclass
class Run:
    descriptor: bytes
    sequences: list[int] = field(default_factory=list)
    times: list[int] = field(default_factory=list)
    encoded: list[tuple[bytes, list[int]]] = field(default_factory=list)

    def entity(self, now: int) -> bytes:
        """All stops that lie ahead. They are encoded once, since a day has millions."""
        for error in ERRORS[len(self.encoded) :]:
            stops = [
                proto(2, proto(1, sequence) + proto(3, proto(2, time + error)))
                for sequence, time in zip(self.sequences, self.times, strict=True)
            ]
            self.encoded.append((b"".join(stops), [0, *accumulate(map(len, stops))]))
        joined, offsets = self.encoded[now // INTERVAL % len(ERRORS)]
        update = proto(1, self.descriptor) + joined[offsets[bisect.bisect(self.times, now)] :]
        return proto(2, proto(1, b"update") + proto(3, update))


def drifting_runs(transit: Path, database: Path, date: str) -> list[Run]:
    """Each run of the date, in order of start, with delays that wander from stop to stop."""
    names = "trip_id,stop_sequence,departure_time,departs_at_unix"
    asking = ["departures", "--all-stops", "--date", date, "--fields", names, "--format", "jsonl"]
    dice = random.Random(date)
    runs: list[Run] = []
    trip, delay = None, 0
    for row in map(json.loads, subprocess.check_output([transit, *asking, "--db", database]).splitlines()):
        if row["trip_id"] != trip or row["stop_sequence"] <= runs[-1].sequences[-1]:
            trip, delay = row["trip_id"], dice.randint(-20, 240)
            start = proto(2, row["departure_time"].encode()) + proto(3, date.replace("-", "").encode())
            runs.append(Run(proto(1, row["trip_id"].encode()) + start))
        delay += dice.randint(-12, 18)
        run = runs[-1]
        run.sequences.append(row["stop_sequence"])
        run.times.append(max([row["departs_at_unix"] + delay, *(time + 5 for time in run.times[-1:])]))
    return sorted(runs, key=lambda run: run.times[0])


def messages(runs: list[Run]) -> Iterator[tuple[int, bytes]]:
    """Each message with its Unix time, from before the first run until after the last."""
    waiting = runs[::-1]
    listed: list[Run] = []
    for now in range(runs[0].times[0] - LISTED_AHEAD, max(run.times[-1] for run in runs) + 2 * INTERVAL, INTERVAL):
        while waiting and waiting[-1].times[0] <= now + LISTED_AHEAD:
            listed.append(waiting.pop())
        listed = [run for run in listed if run.times[-1] > now]
        yield now, proto(1, proto(1, b"2.0") + proto(3, now)) + b"".join(run.entity(now) for run in listed)
