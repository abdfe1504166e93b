# SPDX-License-Identifier: GPL-2.0-or-later
# The cost of a call as the run goes on, for the costliest place that calls the routine.
# The area is the cost of all these calls: a triangle grows with the square of their number.
#
#   gnuplot -c timeline.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "timeline"
across = "from to"
up = "cost"
heading = "cost of each call, in order"
y_label(_) = "mean cost of a call (".unit.")"
x_label = "calls so far"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

left(x) = log_x && x < least[1] ? least[1] : x
set style fill transparent solid 0.35 border
plot for [i = 1:tracks] points(i) using "to":"cost":(left(column("from"))):"to":(bottom):"cost" \
         with boxxyerror ls (as_text ? i : 10 + i) \
         title (tracks > 1 ? label[i] : "the area is the cost of all the calls")
