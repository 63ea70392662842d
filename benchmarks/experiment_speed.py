"""Times a whole experiment with two jobs and with one, and then its report, each as the command that a user types."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

EXPERIMENT = Path(__file__).with_name("speed.yml")


def seconds_for(*arguments: object) -> float:
    started = time.monotonic()
    command = list(map(str, [Path(sys.executable).with_name("utilityagent"), *arguments]))
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return time.monotonic() - started


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        outs = {jobs: Path(scratch, str(jobs)) for jobs in (2, 1)}
        times = {}
        for jobs, out in outs.items():
            times[jobs] = seconds_for("experiment", EXPERIMENT, "--out", out, "--jobs", jobs)
            print(f"--jobs {jobs}: {times[jobs]:.0f} s", flush=True)
        is_same = len({(out / "days.jsonl").read_bytes() for out in outs.values()}) == 1
        print(f"Two jobs are {times[1] / times[2]:.2f} times as fast, and the results are the same: {is_same}")
        page = Path(scratch, "report.html")
        print(f"The report: {seconds_for('report', outs[2], '--out', page):.1f} s, {page.stat().st_size / 1e6:.1f} MB")


if __name__ == "__main__":
    main()
