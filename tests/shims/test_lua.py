# SPDX-License-Identifier: GPL-2.0-or-later
"""--lang=lua."""
from pathlib import Path

from support import aprof, aprof_json

SCRIPT = """local function position(items, key)
  for i = 1, #items do
    if items[i] == key then return i end
  end
end
local function down(n) if n == 0 then return 0 end return down(n - 1) end
local seen, queue = {}, {}
for i = 1, 400 do
  if not position(seen, i) then seen[#seen + 1] = i end
end
for i = 1, 1000 do
  table.insert(queue, 1, i)
end
local step = coroutine.wrap(function() while true do coroutine.yield() end end)
for i = 1, 100 do step(); pcall(function() error("no") end) end
print(down(1000))
os.exit(3)
"""


def test_lines_are_named_and_errors_coroutines_and_tail_calls_are_followed():
    Path("a.lua").write_text(SCRIPT)
    assert aprof("run", "--lang=lua", "-o", "p.aprof", "--", "lua5.4", "a.lua", status=3).stdout == "0\n"
    report = aprof_json("report", "p.aprof")
    assert sorted((each["location"], each["calls"]) for each in report["findings"]) == [("a.lua:12", 1000), ("a.lua:9", 400)]
    calls = {row["location"]: row["calls"] for row in report["routines"]}
    assert [calls[f"a.lua:{line}"] for line in (1, 6, 14, 15)] == [400, 1001, 100, 100]


def test_without_the_option_there_is_a_hint():
    Path("a.lua").write_text(SCRIPT)
    assert "run it with --lang=lua" in aprof("run", "--", "lua5.4", "a.lua", status=3).stderr
