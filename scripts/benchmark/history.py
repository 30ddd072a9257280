"""Records simulated days of a feed, and sums up a month of them."""

import datetime
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from benchmark import simulation
from benchmark.feeds import ask, busiest_date
from benchmark.measure import Job, megabytes, print_jobs, print_table, remove, run_in_turn, size

MONTH = 30
# Observations count from a run's start, so a copy that starts a day later is that day's run.
COPY_DAY = """
    INSERT INTO recorded_days(feed_key, service_date, timezone, edition)
        SELECT feed_key, {date}, timezone, edition FROM recorded_days WHERE service_date = {first};
    INSERT INTO recorded_runs(day_key, timing_key, trip_id, kind, starts_at, start_seconds, observations)
        SELECT (SELECT max(day_key) FROM recorded_days), timing_key, trip_id, kind, starts_at + {seconds},
            start_seconds, observations
        FROM recorded_runs JOIN recorded_days USING (day_key) WHERE service_date = {first};
"""


def save_day(transit: Path, database: Path, date: datetime.date, folder: Path) -> int:
    """Returns the seconds that its messages span."""
    folder.mkdir(parents=True)
    times = []
    for time, message in simulation.messages(simulation.drifting_runs(transit, database, str(date))):
        (folder / f"{time}.pb").write_bytes(message)
        times.append(time)
    return times[-1] - times[0]


def repeat_day(history: Path, first: datetime.date) -> None:
    """Makes a month of one recorded day, which is quicker than to record it and as much to read."""
    day = f"{first:%Y%m%d}"
    with closing(sqlite3.connect(history)) as connection:
        connection.executescript(
            f"""DELETE FROM recorded_days WHERE service_date <> {day};
            DELETE FROM recorded_runs WHERE day_key NOT IN (SELECT day_key FROM recorded_days);
            UPDATE recorded_periods SET ends_at = ends_at + {(MONTH - 1) * 86400}"""
        )
        for days in range(1, MONTH):
            date = f"{first + datetime.timedelta(days):%Y%m%d}"
            connection.executescript(COPY_DAY.format(first=day, date=date, seconds=days * 86400))


def measure(transit: Path, database: Path, yardstick: Path, work: Path, runs: int, days: int = 3) -> None:
    """Records one day, and then several in one process to show that its memory stays."""
    first = datetime.date.fromisoformat(busiest_date(transit, database))
    saved, history, month = work / "messages", work / "recorded.history.db", work / "month.history.db"
    remove(saved)
    rows, seconds = [], 0
    for count in range(1, days + 1):
        date = first + datetime.timedelta(count - 1)
        seconds += save_day(transit, database, date, saved / str(date))
        if count not in (1, days):
            continue
        job = Job("", [transit, "record", saved, "--db", database, "--history", history], history)
        job.run()
        (network,) = ask(transit, database, "punctuality", "--by=network", "--every-stop", f"--history={history}")
        calls = network["departures_observed"]
        speed = [f"{job.median:.1f} s", f"{job.cpu_median:.1f} s", f"{seconds / job.median:,.0f}×"]
        stored = [f"{calls:,}", f"{size(history) / calls:.1f}"]
        rows.append([f"{count} d, {megabytes(size(saved))}", *speed, megabytes(job.peak_bytes), *stored])
        if count == 1:
            shutil.copyfile(history, month)
    remove(saved)
    header = ["`record`", "Time", "CPU time", "Against the clock", "Peak memory", "Calls", "Bytes a call"]
    print_table(header, rows)

    repeat_day(month, first)
    asking = ["punctuality", "--db", str(database), "--history", str(month)]
    jobs = [Job(f"`unzip -tqq {yardstick.name}`", ["unzip", "-tqq", yardstick])]
    for options in ("--by route", "--by route --every-stop", "--by hour", "--by segment"):
        jobs.append(Job(f"`punctuality {options}`", [transit, *asking, *options.split()]))
    run_in_turn(jobs, runs)
    print_jobs(f"{MONTH} recorded days", "Against unzip", jobs)
