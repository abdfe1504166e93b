# SPDX-License-Identifier: GPL-2.0-or-later
# The summed cost of the calls of each input size.
#
#   gnuplot -c total.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "total"
across = "size"
up = "total"
heading = "total cost"
y_label(_) = cost." of all calls of a size (".unit.")"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

# A recursive call's cost is also part of its caller's, so the plain sum counts it again.
array series[tracks]
do for [i = 1:tracks] {
    stats [*:*][*:*] points(i) using (column("total") != column("total_once")) nooutput
    series[i] = 1 + int(STATS_max)
}
plot for [i = 1:tracks] for [k = 1:series[i]] \
         points(i) using "size":(column(word("total total_once", k))) with points \
         ls (series[i] == 1 ? i : style(i, 2 * k - 1)) \
         title titled(i, series[i] == 1 ? "" : k == 1 ? "every call" : "outermost calls only")
