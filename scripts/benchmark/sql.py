"""`transit sql` on the packed `stop_times` and `shapes`, against plain indexed tables with the same rows."""

import shutil
import subprocess
from pathlib import Path

from benchmark.measure import Job, print_table, run_in_turn

PLAIN_TABLES = """
    CREATE TABLE plain_times AS SELECT * FROM stop_times;
    CREATE INDEX plain_times_by_trip ON plain_times(trip_id);
    CREATE INDEX plain_times_by_stop ON plain_times(stop_id);
    CREATE TABLE plain_points AS SELECT * FROM shapes;
    CREATE INDEX plain_points_by_shape ON plain_points(shape_id);
"""
SOME_STOPS = {
    "`stop_times`, `LEFT JOIN` from stops chosen by name": "SELECT count(*), max(departure_seconds)"
    " FROM stops LEFT JOIN {times} USING (feed, stop_id) WHERE stop_name LIKE 'd%'",
    "`stop_times`, `LEFT JOIN` from stops chosen by a subquery": "SELECT count(*), max(departure_seconds)"
    " FROM stops LEFT JOIN {times} USING (feed, stop_id) WHERE stop_id IN (SELECT stop_id FROM stops LIMIT 100)",
}
QUERIES = {
    "`stop_times`, `LEFT JOIN` by trip": "SELECT count(*), max(departure_seconds)"
    " FROM trips LEFT JOIN {times} USING (feed, trip_id)",
    "`stop_times`, `LEFT JOIN` by stop": "SELECT count(*), max(departure_seconds)"
    " FROM stops LEFT JOIN {times} USING (feed, stop_id)",
    "`stop_times`, full scan": "SELECT count(*), max(arrival_time) FROM {times}",
    "`stop_times`, `GROUP BY trip_id`": "SELECT max(span) FROM"
    " (SELECT max(arrival_seconds) - min(departure_seconds) AS span FROM {times} GROUP BY trip_id)",
    "`stop_times`, correlated subquery": "SELECT sum((SELECT min(departure_seconds) FROM {times} s"
    " WHERE s.trip_id = t.trip_id AND s.feed = t.feed)) FROM trips t",
    "`shapes`, `LEFT JOIN`": "SELECT count(*), max(shape_pt_lat)"
    " FROM (SELECT DISTINCT feed, shape_id FROM trips) LEFT JOIN {points} USING (feed, shape_id)",
    "`shapes`, full scan": "SELECT count(*), max(shape_pt_lat), min(shape_pt_lon) FROM {points}",
    "`shapes`, `GROUP BY shape_id`": "SELECT max(length) FROM"
    " (SELECT max(shape_dist_traveled) AS length FROM {points} GROUP BY shape_id)",
    "`shapes`, correlated subquery": "SELECT sum((SELECT max(shape_pt_sequence) FROM {points} s"
    " WHERE s.shape_id = t.shape_id AND s.feed = t.feed)) FROM (SELECT DISTINCT feed, shape_id FROM trips) t",
}


def measure(transit: Path, database: Path, queries: dict[str, str], work: Path, runs: int) -> None:
    both = work / "plain.db"
    shutil.copyfile(database, both)
    subprocess.run(["sqlite3", both, PLAIN_TABLES], check=True)
    rows = []
    for name, query in queries.items():
        plain, packed = (
            Job(name, [transit, "sql", query.format(times=times, points=points), "--format=csv", "--db", both])
            for times, points in (("plain_times", "plain_points"), ("stop_times", "shapes"))
        )
        # The header is left out, since it quotes the table's name.
        answers = [subprocess.check_output(job.command).splitlines()[1:] for job in (plain, packed)]
        if answers[0] != answers[1]:
            raise SystemExit(f"{name}: the plain table gives {answers[0]}, and ours {answers[1]}")
        run_in_turn([plain, packed], runs)
        rows.append([name, f"{plain.median:.3f} s", f"{packed.median:.3f} s", f"{packed.median / plain.median:.2f}×"])
    both.unlink()
    print_table(["`transit sql`", "Plain table", "Ours", "Against the plain table"], rows)
