# SPDX-License-Identifier: GPL-2.0-or-later
# Where a call's input came from: the program's memory, the kernel or other threads.
#
#   gnuplot -c origin.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "origin"
across = "size"
up = "memory kernel thread size"
heading = "origin of the input"
y_label(_) = "mean input of a call (cells)"

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

# Under --drms=no the origins are not known, and under --self the rest is not.
if_known(i, name) = has(i, name) ? name." " : ""
origins(i) = if_known(i, "memory").if_known(i, "kernel").if_known(i, "thread")
shown(i) = origins(i) eq "" ? "size" : origins(i)
meaning(name) = name eq "size" ? "all input (origins not recorded)" : \
    "from ".(name eq "memory" ? "memory" : name eq "kernel" ? "the kernel" : "other threads")
plot for [i = 1:tracks] for [k = 1:words(shown(i))] \
         points(i) using "size":(column(word(shown(i), k))) \
         with points ls style(i, k) \
         title titled(i, meaning(word(shown(i), k)))
