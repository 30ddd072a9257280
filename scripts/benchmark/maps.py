"""What a map costs beside the same rows as GeoJSON, and how large it is."""

import subprocess
from pathlib import Path

from benchmark.measure import costs, megabytes, print_table

QUESTIONS = ["routes", "routes --with-stops", "stops", "stats --by segment"]


def measure(transit: Path, database: Path) -> None:
    rows = []
    for question in QUESTIONS:
        row = [f"`{question}`"]
        for kind in ("geojson", "svg", "html"):
            command: list[str | Path] = [transit, *question.split(), "--quiet", "--format", kind, "--db", database]
            size = len(subprocess.run(command, check=True, capture_output=True).stdout)
            row.append(f"{costs(command)[1]:.2f} s, {megabytes(size)}")
        rows.append(row)
    print_table(["Map: CPU time and size", "GeoJSON", "SVG", "HTML"], rows)
