# SPDX-License-Identifier: GPL-2.0-or-later
# What aprof's charts share: the data, the terminal, the colours and the axes.
#
# A chart's script sets these, loads this file, and plots:
#   kind        the --kind of aprof points that has its columns
#   across, up  the names of the columns that the two axes must hold
#   heading     what the chart shows
#   y_label(_)  the label of the y axis; a function, so that it can use the variables below
#   x_label     that of the x axis, unless it is the input size
#   with_fit    if it draws the fitted curve
#   given       its name and arguments, which `load` does not pass on
#
# `aprof points --format=gnuplot` defines the rest. A track is one routine of one profile.
#   tracks                      how many there are
#   $points1, $points2, ...     the columns of each, under their names
#   $curve1, $curve2, ...       its fitted curve, if it has one
#   fitted                      the numbers of the tracks that have, as words
#   label[i], formula[i]        its name, and its fit in words
#   subject, note, bound        the title, a remark on the data, and the divisor of "ratio"
#   headline                    that of the finding, if the chart shows one
#   cost, unit, cell            "cost" or "self cost", what that counts, and the bytes in a cell
#   log_x, log_y                whether an axis is logarithmic
# These texts come from the profile: never give them to `eval`, `system` or a macro.

set encoding utf8

# ---- The data. aprof plot has loaded it already.

output = ""
if (!exists("tracks")) {
    argument(i) = given[i + 1]
    if (argument(1) eq "" || (argument(2) eq "" && kind ne "workload")) {
        print "Usage: gnuplot -c ".argument(0)." FILE.aprof ROUTINE [OUT.svg|png|pdf] [--OPTION=VALUE...]"
        exit status 2
    }
    quote = "'"
    escaped(text) = !strstrt(text, quote) ? text : \
        text[1:strstrt(text, quote)]."\\".quote.quote.escaped(text[strstrt(text, quote) + 1:])
    quoted(text) = quote.escaped(text).quote
    options = ""
    do for [i = 2:9] {
        if (argument(i) eq "") { continue }
        if (argument(i)[1:2] eq "--") { options = options." ".quoted(argument(i)); continue }
        if (i == 2) { options = " --routine=".quoted(argument(i)) } else { output = argument(i) }
    }
    # The aprof that these scripts were installed with comes before any other.
    load "< PATH=".quoted(folder(argument(0))."../../../bin").':"$PATH" aprof points --format=gnuplot' \
        ." --kind=".kind.options." -- ".quoted(argument(1))
    if (!exists("tracks")) { exit status 2 }
}
points(i) = sprintf("$points%d", i)
curve(i) = sprintf("$curve%d", i)
nth(k) = int(word(fitted, k))

# ---- The extent of the data. A log axis has no place for 0.

array least[2] = [1e300, 1e300]
array most[2] = [-1.0, -1.0]
array is_log[2] = [log_x, log_y]
shows(axis, v) = v > 0 || (v == 0 && !is_log[axis])
known = ""
do for [i = 1:tracks] { do for [name in up] { do for [x_name in across] {
    low_x = least[1]; high_x = most[1]; low_y = least[2]; high_y = most[2]; seen = 0
    stats points(i) using (u = column(x_name), v = strcol(name) eq "NaN" ? -1 : column(name), \
        shows(1, u) && shows(2, v) ? (seen = 1, \
            low_x = u < low_x ? u : low_x, high_x = u > high_x ? u : high_x, \
            low_y = v < low_y ? v : low_y, high_y = v > high_y ? v : high_y) : 0, 0) nooutput
    least[1] = low_x; most[1] = high_x; least[2] = low_y; most[2] = high_y
    if (seen) { known = known.sprintf(" %s%d ", name, i) }
} } }
# Whether track i has anything to show in a column of `up`.
has(i, name) = strstrt(known, sprintf(" %s%d ", name, i)) > 0
if (known eq "") {
    print "every point is unknown".(log_x || log_y ? ", or is 0 on a log axis" : "")
    exit status 2
}

# ---- The terminal. One that you chose with `gnuplot -e` or GNUTERM stays, unless it is a window.

ends(suffix) = strlen(output) > 4 && strstrt(suffix, output[strlen(output) - 3:]) > 0
if (!exists("picture")) {
    picture = ends(".svg .SVG") ? "svg" : ends(".png .PNG") ? "png" : ends(".pdf .PDF") ? "pdf" : \
        ends(".txt") || strstrt("unknown dumb qt wxt x11", GPVAL_TERM) ? "text" : GPVAL_TERM
    if (output ne "" && picture eq "text" && !ends(".txt")) {
        print "End the name of the picture with .svg, .png, .pdf or .txt"
        exit status 2
    }
}
if (!exists("text_columns")) { text_columns = 79; text_lines = 26 }
if (picture eq "svg") { set terminal svg size 800,500 font "sans-serif,13" background "white" }
if (picture eq "png") { set terminal pngcairo size 1200,750 font "sans,14" linewidth 1.5 }
if (picture eq "pdf") { set terminal pdfcairo size 8in,5in font "sans,12" }
if (picture eq "text") { set terminal dumb size text_columns,text_lines }
# gnuplot would run a name that starts with "|".
if (output ne "") { set output (output[1:1] eq "/" ? "" : "./").output }
set termoption noenhanced
as_text = picture eq "text"

# ---- Styles: Okabe and Ito's colours for colour-blind readers, each with a shape of its own.
# Style i is for the points of track i, and 10 + i for its lines. Where a track has up to three
# series, style(i, k) is for series k: their marks nest, so that equal values all show.

colours = "#0072b2 #d55e00 #009e73 #cc79a7 #e69f00 #56b4e9 #000000 #999999"
array shape[8] = [7, 5, 9, 13, 11, 15, 6, 4]
array nested[3] = [4, 6, 7]
dot = picture eq "png" ? 1.1 : picture eq "svg" ? 0.55 : 0.45
style(i, k) = 100 + 10 * i + k
set for [i = 1:8] style line 10 + i lc rgb word(colours, i) lw 1.5
do for [i = 1:tracks] {
    set style line i lc rgb word(colours, i) pt shape[i] ps dot * (i == 1 && tracks > 1 ? 1.4 : 1)
    if (as_text) { set style line i lt i pt "*ox#@%&="[i:i] }
    do for [k = 1:3] {
        set style line style(i, k) lc rgb word(colours, tracks == 1 ? k : i) \
            pt nested[k] ps dot * (2.2 - 0.5 * k)
        mark = 3 * (i - 1) + k
        if (as_text) { set style line style(i, k) lt i pt "*ox#@%&=vzsabcdefghjkmnp"[mark:mark] }
    }
}
if (as_text) { set style data dots } else { set style data lines }
titled(i, text) = tracks == 1 ? text : label[i].(text eq "" ? "" : ": ".text)

# ---- The axes: from 0 in round steps, or over whole powers of ten, with 1.5k for 1500.

prefix(v) = v < 1e3 || v >= 1e21 ? 0 : floor(log10(v) / 3 + 1e-9)
short(v) = sprintf("%g", v / 1000.0 ** prefix(v)).(prefix(v) ? "kMGTPE"[prefix(v):prefix(v)] : "")
round_up(v) = (ten = 10.0 ** floor(log10(v)), ten * (v <= ten ? 1 : v <= 2 * ten ? 2 : v <= 5 * ten ? 5 : 10))
set tics nomirror out scale (as_text ? 0 : 0.5)
do for [axis = 1:2] {
    room = as_text ? 5.0 : 8.0
    if (is_log[axis]) {
        first = floor(log10(least[axis]))
        decades = floor(log10(most[axis])) + 1 - first
        if (3 * decades <= room + 1) {
            tic(k) = 10.0 ** (first + k / 3) * (k % 3 == 0 ? 1 : k % 3 == 1 ? 2 : 5)
        } else {
            tic(k) = 10.0 ** (first + k * ceil(decades / room))
        }
    } else {
        step = most[axis] > 0 ? round_up(most[axis] / room) : 1.0
        step = step < 1 && (axis == 1 || up eq "calls") ? 1.0 : step
        tic(k) = k * step
    }
    low = 0; while (is_log[axis] && tic(low + 1) <= least[axis]) { low = low + 1 }
    high = low + 1; while (tic(high) < most[axis]) { high = high + 1 }
    # A hair wider than the outer tics, which rounding would otherwise drop.
    if (axis == 1) {
        if (log_x) { set logscale x }
        set xrange [tic(low) * 0.9999:tic(high) * 1.0001]
        set xtics (short(tic(low)) tic(low))
        set for [k = low + 1:high] xtics add (short(tic(k)) tic(k))
    } else {
        if (log_y) { set logscale y }
        set yrange [tic(low) * 0.9999:tic(high) * 1.0001]
        set ytics (short(tic(low)) tic(low))
        set for [k = low + 1:high] ytics add (short(tic(k)) tic(k))
    }
}
bottom = tic(low)
unset mxtics
unset mytics

# ---- The words.

set border 3 back lc rgb "#555555"
set tics textcolor rgb "#333333"
if (!as_text) { set grid lt 1 lw 0.6 lc rgb "#dddddd" }
set key below Left reverse samplen 2 noautotitle
if (tracks > 1 && exists("with_fit")) { set key maxcols 1 }
remarks = note
if (exists("with_fit")) { if (tracks == 1 && fitted eq "") {
    remarks = formula[1].(note eq "" ? "" : "; ".note)
} }
set title (headline eq "" ? "" : headline."\n").subject.(strlen(subject) > 30 ? "\n" : ": ") \
    .heading.(remarks eq "" ? "" : "\n(".remarks.")")
if (!exists("x_label")) { x_label = sprintf("input size n (%d-byte cells read)", cell) }
scale(logarithmic) = logarithmic ? ", log scale" : ""
if (as_text) {
    # Text cannot be turned on its side.
    set xlabel "across: ".x_label.scale(log_x)."\nup: ".y_label(0).scale(log_y)
} else {
    set title font ",15"
    set xlabel x_label.scale(log_x)."\n"
    set ylabel y_label(0).scale(log_y)
}
