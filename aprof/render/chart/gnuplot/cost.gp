# SPDX-License-Identifier: GPL-2.0-or-later
# The worst cost of a call at each input size, with the fitted curve.
#
#   gnuplot -c cost.gp FILE.aprof ROUTINE [OUT.svg|png|pdf] [options of aprof points]

kind = "cost"
across = "size"
up = "max"
heading = "worst cost"
y_label(_) = cost." of a call (".unit.")"
with_fit = 1

# aprof.gp, beside this script or else the installed one, reads the data and sets up the chart.
folder(path) = path eq "" || path[strlen(path):] eq "/" ? path : folder(path[1:strlen(path) - 1])
set loadpath folder(ARG0).".".(exists("tracks") ? "" : ":".system("aprof plot --script-dir 2>&-"))
array given[10] = [ARG0, ARG1, ARG2, ARG3, ARG4, ARG5, ARG6, ARG7, ARG8, ARG9]
load "aprof.gp"

marks = 'for [i = 1:tracks] points(i) using "size":"max" with points ls i \
    title titled(i, tracks == 1 ? "costliest call of each size" : formula[i])'
curves = 'for [k = 1:words(fitted)] curve(nth(k)) using "size":"fit" \
    ls (tracks == 1 ? 12 : 10 + nth(k)) title (tracks == 1 ? formula[1] : "")'

# In text, a curve on top would hide the marks.
eval "plot ".(fitted eq "" ? marks : as_text ? curves.", ".marks : marks.", ".curves)
