# SPDX-License-Identifier: GPL-2.0-or-later
# How long an inner loop runs in each round of the loop around it.
# The area is all the inner rounds: a triangle grows with the square of the outer ones.
#
#   gnuplot -c loops.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "loops"
across = "from to"
up = "rounds"
heading = "length of the inner loop"
y_label(_) = "inner rounds in one outer round"
x_label = "rounds of the outer loop so far"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

left(x) = log_x && x < least[1] ? least[1] : x
set style fill transparent solid 0.35 border
plot for [i = 1:tracks] points(i) using "to":"rounds":(left(column("from"))):"to":(bottom):"rounds" \
         with boxxyerror ls (as_text ? i : 10 + i) \
         title (tracks > 1 ? label[i] : "the area is all the inner rounds")
