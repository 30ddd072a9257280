"""Times whole processes."""

import os
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Command = Sequence[str | Path]


def wall_and_cpu_seconds(command: Command) -> tuple[float, float]:
    words = [shutil.which(command[0]) or str(command[0]), *map(str, command[1:])]
    silence = [(os.POSIX_SPAWN_OPEN, stream, os.devnull, os.O_WRONLY, 0) for stream in (1, 2)]
    started = time.perf_counter()
    _, status, usage = os.wait4(os.posix_spawn(words[0], words, os.environ, file_actions=silence), 0)
    elapsed = time.perf_counter() - started
    if status != 0:
        raise SystemExit(f"failed: {' '.join(words)}\n{subprocess.run(words, capture_output=True).stderr.decode()}")
    return elapsed, usage.ru_utime + usage.ru_stime


def seconds(command: Command) -> float:
    return wall_and_cpu_seconds(command)[0]


def costs(command: Command) -> tuple[float, float, int]:
    """Seconds, CPU seconds and peak bytes. GNU time stands between, since a child of this process inherits its peak."""
    with tempfile.NamedTemporaryFile("r") as report:
        elapsed, cpu = wall_and_cpu_seconds(["/usr/bin/time", "--format=%M", f"--output={report.name}", *command])
        return elapsed, cpu, int(report.read()) * 1024


def size(path: Path) -> int:
    return sum(file.stat().st_size for file in path.rglob("*")) if path.is_dir() else path.stat().st_size


def remove(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    path.unlink(missing_ok=True)


@dataclass
class Job:
    """Long work, which may leave its result at `output`."""

    name: str
    command: Command
    output: Path | None = None
    scratch: Path | None = None
    starts_afresh: bool = True
    times: list[float] = field(default_factory=list)
    cpu_times: list[float] = field(default_factory=list)
    peak_bytes: int = 0

    def run(self) -> None:
        if self.output and self.starts_afresh:
            remove(self.output)
        if self.scratch:
            remove(self.scratch)
        # What an earlier job left unwritten must not be charged to this one.
        os.sync()
        elapsed, cpu, peak = costs(self.command)
        self.cpu_times.append(cpu)
        self.times.append(elapsed)
        self.peak_bytes = max(self.peak_bytes, peak)

    @property
    def median(self) -> float:
        return statistics.median(self.times)

    @property
    def cpu_median(self) -> float:
        return statistics.median(self.cpu_times)


def run_in_turn(jobs: Sequence[Job], runs: int) -> None:
    for job in [*jobs] * runs:
        job.run()


def medians(commands: dict[str, Callable[[int], Command]], rounds: int) -> dict[str, float]:
    """Runs short commands in turn, so that a busy moment slows them all alike. The first pass warms the page cache."""
    for index in range(rounds):
        for command in commands.values():
            seconds(command(index))
    times = [[seconds(command(index)) for command in commands.values()] for index in range(rounds)]
    return {name: statistics.median(row[column] for row in times) for column, name in enumerate(commands)}


def print_table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    for row in (header, ["---"] + ["--:"] * (len(header) - 1), *rows):
        print(f"| {' | '.join(row)} |")
    print(flush=True)


def megabytes(count: int) -> str:
    return f"{count / 1e6:.1f} MB"


def print_jobs(title: str, against: str, jobs: Sequence[Job]) -> None:
    """The first job is the yardstick."""
    print_table(
        [title, "Time", against, "Peak memory"],
        [[j.name, f"{j.median:.3f} s", f"{j.median / jobs[0].median:.2f}×", megabytes(j.peak_bytes)] for j in jobs],
    )
