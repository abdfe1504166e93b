# SPDX-License-Identifier: GPL-2.0-or-later
# Builds the regression tests inside Valgrind's tree. tests/tool/test_regression.py does it for our own.

include $(top_srcdir)/Makefile.tool-tests.am

dist_noinst_SCRIPTS = filter_stderr tuples
noinst_HEADERS = cells.h arch/amd64.h arch/arm64.h arch/processor.h
EXTRA_DIST = \
	amd64_accesses.vgtest amd64_accesses.post.exp amd64_accesses.stderr.exp \
	amd64_cost.vgtest amd64_cost.post.exp amd64_cost.stderr.exp \
	amd64_cost_blocks.vgtest amd64_cost_blocks.post.exp amd64_cost_blocks.stderr.exp \
	arm64_accesses.vgtest arm64_accesses.post.exp arm64_accesses.stderr.exp \
	arm64_cost.vgtest arm64_cost.post.exp arm64_cost.stderr.exp \
	arm64_cost_blocks.vgtest arm64_cost_blocks.post.exp arm64_cost_blocks.stderr.exp \
	contexts.vgtest contexts.post.exp contexts.stderr.exp \
	coroutines.vgtest coroutines.post.exp coroutines.stderr.exp \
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

ON_EVERY_PORT = coroutines kernel requests signals sizes tails threads unwinding
if VGCONF_PLATFORMS_INCLUDE_AMD64_LINUX
check_PROGRAMS = $(ON_EVERY_PORT) amd64_accesses amd64_cost
else
if VGCONF_PLATFORMS_INCLUDE_ARM64_LINUX
check_PROGRAMS = $(ON_EVERY_PORT) arm64_accesses arm64_cost
endif
endif
unwinding_SOURCES = unwinding.cpp

# The tests are about what optimised code does.
AM_CFLAGS = -O2 -g -pthread -fno-stack-protector $(AM_FLAG_M3264_PRI)
AM_CXXFLAGS = $(AM_CFLAGS)
