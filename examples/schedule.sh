#!/bin/sh
# SPDX-License-Identifier: GPL-2.0-or-later
# Profiles small OpenMP tasks, predicts the cost of large ones, and starts those costliest first.
# It needs aprof on the PATH, and leaves its files in the current folder.
set -eu

cc -O2 -g -fopenmp -I"$(dirname "$(command -v aprof)")/../include" \
    "$(dirname "$0")/schedule.c" -o schedule
OMP_WAIT_POLICY=passive aprof run --quiet -o schedule.aprof -- ./schedule train

./schedule list | while read -r routine size; do
    aprof predict --routine "$routine" --size "$size" --format=csv schedule.aprof |
        sed 1d | cut -d, -f2
done >costs.txt

printf 'As listed:     '
./schedule
printf 'Costliest first: '
./schedule costs.txt
