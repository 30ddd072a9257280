"""One board from `transit serve` under wrk, with an import halfway through."""

import json
import re
import shutil
import subprocess
import time
import urllib.parse
import urllib.request
from pathlib import Path

from benchmark.feeds import ask
from benchmark.hard_questions import BUSIEST, PLACE
from benchmark.measure import medians, megabytes, print_table

CONNECTIONS = 32
SAMPLES = 20
# The same query within one second shares a reply. These differ in a title that JSON ignores, so that none can.
ALL_DIFFERENT = """
local count = 0
request = function()
    count = count + 1
    return wrk.format(nil, wrk.path .. "&title=" .. count)
end
"""


def resident_bytes(process: int) -> int:
    lines = Path(f"/proc/{process}/status").read_text().splitlines()
    return next(int(line.split()[1]) * 1024 for line in lines if line.startswith("VmRSS:"))


def start_wrk(url: str, seconds: int, *more: str) -> subprocess.Popen[str]:
    # A request waits while an import puts its feed in place, which is no error.
    options = ["--threads=1", f"--connections={CONNECTIONS}", f"--duration={seconds}s", "--timeout=30s", "--latency"]
    return subprocess.Popen(["wrk", *options, *more, url], stdout=subprocess.PIPE, text=True)


def results(wrk: subprocess.Popen[str]) -> tuple[float, str]:
    """Requests a second, and the 99th percentile of their times."""
    report = wrk.communicate()[0]
    rate, slowest = re.search(r"Requests/sec:\s+(\S+)", report), re.search(r"^\s+99%\s+(\S+)", report, re.MULTILINE)
    if not rate or not slowest or "Socket errors" in report or "Non-2xx" in report:
        raise SystemExit(f"the server failed under wrk:\n{report}")
    return float(rate[1]), slowest[1]


def measure(transit: Path, database: Path, feed: Path, stop: str | None, work: Path, seconds: int) -> None:
    """`database` holds `feed`. With no `stop` it takes the busiest. The load goes on for `seconds`."""
    copy = work / "served.db"
    shutil.copyfile(database, copy)
    stop = stop or ask(transit, copy, "sql", BUSIEST)[0]["id"]
    date = ask(transit, copy, "sql", PLACE, f"--param=id={stop}")[0]["date"]
    query = urllib.parse.urlencode({"stop": stop, "at": f"{date} 08:00"})
    shell = medians({"start": lambda _: ["sqlite3", copy, "select 1"]}, 100)["start"]
    with subprocess.Popen([transit, "serve", "--listen=127.0.0.1:0", "--db", copy], stdout=subprocess.PIPE) as server:
        try:
            assert server.stdout
            url = f"{json.loads(server.stdout.readline())['url']}api/departures?{query}"
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(url) as reply:
                if len(json.load(reply)) != 20:
                    raise SystemExit(f"{stop} has no full board")
            wrk = start_wrk(url, seconds)
            started, memory, importing = time.monotonic(), [], None
            for sample in range(1, SAMPLES + 1):
                time.sleep(max(0, started + seconds * (sample - 0.5) / SAMPLES - time.monotonic()))
                memory.append(resident_bytes(server.pid))
                if sample == SAMPLES // 2:
                    command: list[str | Path] = [transit, "import", feed, "--force", "--quiet", "--db", copy]
                    importing = subprocess.Popen(command, stdout=subprocess.DEVNULL)
            if not importing or importing.poll() != 0:
                raise SystemExit("the import failed, or did not end while the load went on")
            shared = results(wrk)
            (work / "different.lua").write_text(ALL_DIFFERENT)
            unshared = results(start_wrk(url, min(seconds // 4, 20), f"--script={work / 'different.lua'}"))
        finally:
            server.terminate()
    copy.unlink()
    print_table(
        [f"`serve`, {stop}, {CONNECTIONS} connections", "Boards a second", "In one start of `sqlite3`", "99% within"],
        [
            [name, f"{rate:,.0f}", f"{rate * shell:.1f}", slowest]
            for name, (rate, slowest) in (("The same query", shared), ("Each one worked out", unshared))
        ],
    )
    sizes = [memory[1], memory[SAMPLES // 2 - 1], max(memory), memory[-1]]
    print_table(
        ["Memory", "At first", "Before the import", "At most", "At the end"], [[f"{seconds} s", *map(megabytes, sizes)]]
    )
