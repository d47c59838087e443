"""Runs examples/cluster.py as a user would. `handmill` must be on the path."""

import json
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import psutil
import pytest
from distributed import LocalCluster

ROOT = Path(__file__).parents[2]
SCRIPT = ROOT / "examples" / "cluster.py"
WALLS = "mahjong stats --random 20k --seats --seed 7"

# The first worker to get the third shard dies of it.
DEADLY = """#!/bin/sh
case "$*" in *--shard=3/6*)
    echo $PPID >> "$0.workers"
    if mkdir "$0.died" 2>/dev/null; then kill -9 $PPID; exit 1; fi
esac
exec handmill "$@"
"""

# A part that says who it is and never ends.
ENDLESS = """#!/bin/sh
case "$*" in *--shard*) echo $$ > "$0.new"; mv "$0.new" "$0.pid"; exec sleep 1000; esac
exec handmill "$@"
"""

# Stands in for Slurm: `sbatch --array=1-N --wrap COMMAND`.
SBATCH = """#!/bin/sh
for task in $(seq "${1#--array=1-}"); do SLURM_ARRAY_TASK_ID=$task sh -c "$3" || exit; done
"""


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def cluster(arguments):
    command = [sys.executable, SCRIPT, *arguments.split()]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def handmill(arguments):
    return subprocess.check_output(["handmill", *arguments.split()])


def assert_equals_one_run(done, command):
    assert done.returncode == 0, done.stderr
    whole = json.loads(handmill(f"{command} --format json"))
    assert json.loads(Path("out.json").read_text())["tables"] == whole["tables"]


def test_a_worker_that_dies_changes_nothing():
    deadly = Path("deadly").absolute()
    deadly.write_text(DEADLY)
    deadly.chmod(0o755)
    assert_equals_one_run(cluster(f"--handmill {deadly} --shards 6 -o out.json -- {WALLS}"), WALLS)
    assert len(set(Path("deadly.workers").read_text().split())) >= 2


def wait_until(condition):
    for _ in range(600):
        if condition():
            return
        time.sleep(0.1)
    pytest.fail("waited for a minute")


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize(
    ("victim", "how", "is_remote"),
    [
        ("worker", signal.SIGKILL, False),
        ("script", signal.SIGKILL, False),
        ("script", signal.SIGKILL, True),
        ("script", signal.SIGTERM, True),
    ],
)
def test_no_part_outlives_its_worker_or_the_script(victim, how, is_remote):
    endless = Path("endless").absolute()
    endless.write_text(ENDLESS)
    endless.chmod(0o755)
    with LocalCluster(n_workers=int(is_remote), dashboard_address=None) as running:
        remote = f"--scheduler {running.scheduler_address}" * is_remote
        arguments = f"{remote} --handmill {endless} --shards 1 -o out.json -- {WALLS}"
        with subprocess.Popen([sys.executable, SCRIPT, *arguments.split()]) as script:
            try:
                wait_until(Path("endless.pid").exists)
                part = psutil.Process(int(Path("endless.pid").read_text()))
                (script if victim == "script" else part.parent()).send_signal(how)
                wait_until(lambda: has_ended(part))
            finally:
                script.kill()


def test_files_on_a_running_cluster():
    for seed in range(3):
        handmill(f"bridge gen -n 500 --deals --seed {seed} -o {seed}.pbn")
    Path("mine.toml").write_bytes(handmill("bridge systems acol"))
    files, command = "0.pbn 1.pbn 2.pbn", "bridge stats --system mine.toml"
    with LocalCluster(n_workers=1, dashboard_address=None) as running:
        address = running.scheduler_address
        done = cluster(f"--scheduler {address} -o out.json --files {files} -- {command}")
    assert_equals_one_run(done, f"{command} {files}")


def test_many_shards_share_the_seed_that_is_picked():
    done = cluster("--shards 250 -o out.json -- bridge stats --random 1000")
    seed = done.stderr.split("the seed is ")[1].split()[0]
    assert_equals_one_run(done, f"bridge stats --random 1000 --seed {seed}")


def test_a_bad_file_is_named_and_leaves_no_report():
    Path("bad.txt").write_text("SA SA SA\n")
    done = cluster("-o out.json --files bad.txt -- bridge stats")
    assert done.returncode == 1
    assert done.stderr.strip().endswith("bad.txt:1:4: repeated card: `SA`")
    assert "Traceback" not in done.stderr
    assert not Path("out.json").exists()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("-o a --files a -- bridge stats", "is also an input"),
        ("-o out --files a -- bridge stats b", "b: give files with --files"),
        ("-o out --files a -- bridge stats --system sayc b", "b: give files with --files"),
        ("-o out -- bridge stats --random 9 -o b", "-o: give files with --files"),
        ("-o out.pdf -- bridge stats --random 9", ".pdf"),
        ("-o out --handmill nowhere -- bridge stats --random 9", "name it with --handmill"),
    ],
)
def test_mistakes_are_found_before_any_work(arguments, message):
    done = cluster(arguments)
    assert (done.returncode, message in done.stderr) == (2, True)


def test_the_examples_of_the_manual(monkeypatch):
    section = (ROOT / "docs" / "formats.md").read_text().split("## On a cluster")[1]
    dask, others = section.replace("1e12", "1e4").split("```")[1:4:2]
    _, walls, hands = dask.splitlines()
    _, slurm, parallel, merge = others.splitlines()
    for folder in "examples", "data":
        Path(folder).symlink_to(ROOT / folder)
    Path("sbatch").write_text(SBATCH)
    Path("sbatch").chmod(0o755)
    monkeypatch.setenv("PATH", str(Path.cwd()), prepend=os.pathsep)

    whole = handmill("mahjong stats --random 1e4 --seed 7 --format html")
    for script in walls, f"{slurm}; {merge}", f"{parallel}; {merge}":
        subprocess.run(["sh", "-ec", f"rm -f walls.html part-*; {script}"], check=True)
        assert Path("walls.html").read_bytes() == whole
    subprocess.run(["sh", "-c", hands], check=True)
    assert "3 hands" in Path("hands.html").read_text()
