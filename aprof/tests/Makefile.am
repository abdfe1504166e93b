# SPDX-License-Identifier: GPL-2.0-or-later
# Builds the regression tests inside Valgrind's tree. tests/tool/test_regression.py does it for our own.

include $(top_srcdir)/Makefile.tool-tests.am

dist_noinst_SCRIPTS = filter_stderr tuples
noinst_HEADERS = cells.h
EXTRA_DIST = \
	accesses.vgtest accesses.post.exp accesses.stderr.exp \
	contexts.vgtest contexts.post.exp contexts.stderr.exp \
	coroutines.vgtest coroutines.post.exp coroutines.stderr.exp \
	cost.vgtest cost.post.exp cost.stderr.exp \
	cost_blocks.vgtest cost_blocks.post.exp cost_blocks.stderr.exp \
	kernel.vgtest kernel.post.exp kernel.stderr.exp \
	kernel_rms.vgtest kernel_rms.post.exp kernel_rms.stderr.exp \
	requests.vgtest requests.post.exp requests.stderr.exp \
	signals.vgtest signals.post.exp signals.stderr.exp \
	sizes.vgtest sizes.post.exp sizes.stderr.exp \
	sizes_bytes.vgtest sizes_bytes.post.exp sizes_bytes.stderr.exp \
	sizes_renumbered.vgtest sizes_renumbered.post.exp sizes_renumbered.stderr.exp \
	sizes_wide.vgtest sizes_wide.post.exp sizes_wide.stderr.exp \
	tails.vgtest tails.post.exp tails.stderr.exp \
	threads.vgtest threads.post.exp threads.stderr.exp \
	threads_renumbered.vgtest threads_renumbered.post.exp threads_renumbered.stderr.exp \
	unwinding.vgtest unwinding.post.exp unwinding.stderr.exp

if VGCONF_PLATFORMS_INCLUDE_AMD64_LINUX
check_PROGRAMS = accesses coroutines cost kernel requests signals sizes tails threads unwinding
endif
unwinding_SOURCES = unwinding.cpp

# The tests are about what optimised code does.
AM_CFLAGS = -O2 -g -pthread -fno-stack-protector $(AM_FLAG_M3264_PRI)
AM_CXXFLAGS = $(AM_CFLAGS)
