#!/usr/bin/env python3
# /// script
# requires-python = ">=3.11"
# dependencies = ["distributed"]
# ///
"""Runs a handmill `stats` command in parts on a Dask cluster, and merges the reports.

    cluster.py -o walls.html -- mahjong stats --random 1e12 --seed 7
    cluster.py -o club.html --files boards/*.pbn -- bridge stats --system sayc

Every worker needs handmill, and the files under the same paths. Dask gives the part of a worker
that dies to another.
"""

import argparse
import itertools
import logging
import secrets
import shutil
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from subprocess import PIPE

from distributed import Client, KilledWorker, LocalCluster, as_completed, get_worker

# Few enough reports for one command line.
REPORTS_PER_MERGE = 200
POLL_SECONDS = 1
# Ends a process once its own input ends, which happens however its parent dies.
WATCHDOG = "import os, sys; sys.stdin.read(); os.kill(int(sys.argv[1]), 15)"


class HandmillError(Exception):
    """What a failed run of handmill said."""


def run(
    command: list[str], is_wanted: Callable[[], bool] = lambda: True
) -> subprocess.CompletedProcess[str]:
    """Runs handmill for as long as it is wanted and this process lives: a part can take hours."""
    with (
        subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=PIPE, stderr=PIPE, encoding="utf-8"
        ) as process,
        subprocess.Popen(
            [sys.executable, "-IS", "-c", WATCHDOG, str(process.pid)],
            stdin=PIPE,
            start_new_session=True,
        ) as watchdog,
    ):
        try:
            while is_wanted():
                with suppress(subprocess.TimeoutExpired):
                    output, notes = process.communicate(timeout=POLL_SECONDS)
                    return subprocess.CompletedProcess(command, process.returncode, output, notes)
        finally:
            process.kill()
            watchdog.kill()
    return subprocess.CompletedProcess(command, 1, "", "error: stopped")


def run_part(command: list[str]) -> subprocess.CompletedProcess[str]:
    """Dask cancels the tasks of a script that is gone, but does not stop those that run."""
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]
    return run(command, lambda: task.state != "cancelled")


def output_of(done: subprocess.CompletedProcess[str]) -> str:
    """Passes a run's notes on, or raises its error."""
    if done.returncode != 0:
        raise HandmillError(done.stderr.strip() or f"error: handmill ended with {done.returncode}")
    sys.stderr.write(done.stderr)
    return done.stdout


def parts(args: argparse.Namespace) -> list[list[str]]:
    """A command for each part. Dask already runs one on each core."""
    command = [args.handmill, *args.command, "--format=json", "--threads=1"]
    if args.files:
        return [[*command, str(file.absolute())] for file in args.files]
    if not has_flag(command, "--seed"):
        seed = secrets.randbits(64)
        print(f"note: the seed is {seed}", file=sys.stderr)
        command.append(f"--seed={seed}")
    return [[*command, f"--shard={part}/{args.shards}"] for part in range(1, args.shards + 1)]


def has_flag(command: list[str], flag: str) -> bool:
    return any(word.partition("=")[0] == flag for word in command)


def stray_words(command: list[str]) -> list[str]:
    """The words that would give every part the same input or output."""
    switches = {"stats", "--seats", "--skip-invalid"}
    return [
        word
        for before, word in itertools.pairwise(command[1:])
        if word.startswith(("-o", "--output"))
        or (word[:1] != "-" and (before in switches or before[:1] != "-" or "=" in before))
    ]


def local_cluster() -> LocalCluster:
    # Workers inherit this, and so leave Ctrl-C to the script, which closes them in good order.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        return LocalCluster(
            threads_per_worker=1, dashboard_address=None, silence_logs=logging.CRITICAL
        )
    finally:
        signal.signal(signal.SIGINT, handler)


def collect(client: Client, commands: list[list[str]], folder: Path) -> list[Path]:
    """Stores each part's report as it arrives, and gives them in the order of the parts."""
    futures = client.map(run_part, commands, pure=False)
    reports = {future.key: folder / f"{part}.json" for part, future in enumerate(futures)}
    for done, future in enumerate(as_completed(futures), 1):
        reports[future.key].write_text(output_of(future.result()), encoding="utf-8")
        future.release()
        if sys.stderr.isatty():
            print(f"{done} of {len(futures)} parts", end="\r", file=sys.stderr)
    return list(reports.values())


def merge(handmill: str, reports: list[Path], output: Path) -> None:
    total = str(reports[0])
    for start in range(1, len(reports), REPORTS_PER_MERGE):
        more = reports[start : start + REPORTS_PER_MERGE]
        output_of(run([handmill, "merge", total, *map(str, more), "-o", total]))
    output_of(run([handmill, "merge", total, "-o", str(output)]))


def parse_args() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    add = parser.add_argument
    add("command", nargs="+", help="a `stats` command with its options, after --")
    add("-o", "--output", type=Path, required=True, help="the report: .json, .html, .csv or text")
    add("--files", type=Path, nargs="+", metavar="FILE", help="read these, one in each part")
    add("--shards", type=int, default=100, help="the parts of a --random run (default: 100)")
    add("--scheduler", metavar="ADDRESS", help="a running cluster (default: one on this machine)")
    add("--handmill", default="handmill", metavar="PATH", help="the program, on every machine")
    args = parser.parse_args()
    if args.command[1:2] != ["stats"]:
        parser.error("the command starts with `bridge stats` or `mahjong stats`")
    if bool(args.files) == has_flag(args.command, "--random"):
        parser.error("give either --files, or a command with --random")
    if stray := stray_words(args.command):
        parser.error(f"{stray[0]}: give files with --files and the output with -o, before the --")
    if not shutil.which(args.handmill):
        parser.error(f"{args.handmill} is not on the path; name it with --handmill")
    if args.shards < 1:
        parser.error("--shards is at least 1")
    # Hours of work must not end in an output that can't be written.
    if not args.output.absolute().parent.is_dir() or args.output.is_dir():
        parser.error(f"{args.output} is not a file in an existing folder")
    with tempfile.TemporaryDirectory() as folder:
        trial = str(Path(folder, args.output.name))
        done = run([args.handmill, "bridge", "stats", "--random=1", "--seed=0", "-o", trial])
    if done.returncode != 0:
        parser.error(done.stderr.removeprefix("error: ").partition("\n")[0])
    if any(file.resolve() == args.output.resolve() for file in args.files or []):
        parser.error(f"the output {args.output} is also an input")
    return args


def main() -> None:
    args = parse_args()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with ExitStack() as stack:
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
            cluster = args.scheduler or stack.enter_context(local_cluster())
            client = stack.enter_context(Client(cluster))
            merge(args.handmill, collect(client, parts(args), folder), args.output)
    except KeyboardInterrupt:
        sys.exit("error: interrupted")
    except HandmillError as error:
        sys.exit(str(error))
    except (KilledWorker, OSError) as error:
        sys.exit(f"error: {error}")


if __name__ == "__main__":
    main()
