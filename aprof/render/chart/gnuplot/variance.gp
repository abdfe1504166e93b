# SPDX-License-Identifier: GPL-2.0-or-later
# How far the cost of calls with the same input size spreads.
#
#   gnuplot -c variance.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "variance"
across = "size"
up = "stddev"
heading = "spread of the cost"
y_label(_) = "standard deviation of ".cost." (".unit.")"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

plot for [i = 1:tracks] points(i) using "size":"stddev" with points ls i title titled(i, "")
