# SPDX-License-Identifier: GPL-2.0-or-later
# How many calls had each input size: the workload that the routine really sees.
#
#   gnuplot -c frequency.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "frequency"
across = "size"
up = "calls"
heading = "calls of each size"
y_label(_) = "calls"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

plot for [i = 1:tracks] points(i) using "size":"calls" with impulses ls 10 + i lw 0.5, \
     for [i = 1:tracks] points(i) using "size":"calls" with points ls i title titled(i, "")
