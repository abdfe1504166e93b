# SPDX-License-Identifier: GPL-2.0-or-later
# The least, mean and worst cost of a call at each input size.
#
#   gnuplot -c range.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "range"
across = "size"
up = "max mean min"
heading = "least, mean and worst cost"
y_label(_) = cost." of a call (".unit.")"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

plot for [i = 1:tracks] for [k = 1:3] points(i) using "size":(column(word(up, k))) \
         with points ls style(i, k) title titled(i, word("worst mean least", k))
