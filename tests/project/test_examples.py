# SPDX-License-Identifier: GPL-2.0-or-later
"""The programs in examples/ do what their comments say."""
import os
import re

from support import PREFIX, SOURCE, aprof, aprof_json, build, first_in_path, run


def test_the_demo_has_one_finding_at_its_sscanf():
    source = SOURCE / "examples/demo.c"
    line = next(n for n, text in enumerate(source.read_text().splitlines(), 1) if "sscanf(" in text)
    report = aprof("run", "--", build(source)).stderr
    assert re.search(rf"\n\ndemo.c:{line}, in load_requests: quadratic, \d\d% of this run\n"
                     rf"  {line} \| if \(sscanf\(log, .*\n"
                     r"  load_requests calls sscanf 12,000 times, and each call rereads the rest of 251 kB of data.\n"
                     r"  The cost lands in \S+\n"
                     r"  At ten times the input, expect about 100 times the cost.\n"
                     rf"  The way there: main \(demo.c:\d+\) > load_requests \(demo.c:{line}\).\n\nShare", report), report


def test_starting_the_costliest_tasks_first_balances_the_threads():
    done = run(SOURCE / "examples/schedule.sh", env=first_in_path(PREFIX / "bin"))
    listed, planned = ([int(size) for size in line.split("order:")[1].split()] for line in done.stdout.splitlines())
    aprof("run", "-q", "-o", "batch.aprof", "--", "./schedule", env={**os.environ, "OMP_WAIT_POLICY": "passive"})
    true_cost = {row["size"]: row["max"] for name in ("checksum", "close_pairs")
                 for row in aprof_json("report", "-r", name, "batch.aprof")["routines"][0]["tuples"]}

    def busiest_share(order):
        threads = [0] * 4
        for size in order:
            threads[threads.index(min(threads))] += true_cost[size]
        return max(threads) / sum(threads)

    assert planned == sorted(listed, key=true_cost.get, reverse=True)
    assert busiest_share(planned) < 0.28 and busiest_share(listed) > 0.38
