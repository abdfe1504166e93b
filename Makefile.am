# SPDX-License-Identifier: GPL-2.0-or-later
# Builds everything, without recursion. aprof/Makefile.am is for Valgrind's own tree.

AM_CPPFLAGS = -I$(srcdir)/aprof
# With one kind of char and no fused multiply-adds, a profile gets the same report on every processor.
AM_CFLAGS = -std=gnu11 -fsigned-char -ffp-contract=off $(WARNINGS) $(SANITIZERS)

EXTRA_DIST = debian quickstart tests
CLEANFILES =
check_PROGRAMS =

include aprof/sources.am
include build-aux/tool.am
include build-aux/command.am
include build-aux/assets.am
include build-aux/docs.am
include build-aux/tests.am
