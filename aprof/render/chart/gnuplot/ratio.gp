# SPDX-License-Identifier: GPL-2.0-or-later
# The worst cost divided by a guessed bound, such as --bound='n log n': flat where that is right.
#
#   gnuplot -c ratio.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "ratio"
across = "size"
up = "ratio"
heading = "worst cost over a guessed bound (a right guess is flat)"
y_label(_) = "worst ".cost." (".unit.") / ".(strstrt(bound, " ") ? "(".bound.")" : bound)

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

plot for [i = 1:tracks] points(i) using "size":"ratio" with points ls i title titled(i, "")
