# SPDX-License-Identifier: GPL-2.0-or-later
# Builds the tool inside Valgrind's own tree: see coregrind-patches/. Our own build is one level up.

include $(top_srcdir)/Makefile.tool.am
include sources.am

AUTOMAKE_OPTIONS = subdir-objects

pkginclude_HEADERS = aprof.h

# On a platform that aprof has no port to, the rest of Valgrind builds without it.
PROGRAMS_OF_A_PORT = aprof-@VGCONF_ARCH_PRI@-@VGCONF_OS@ \
	vgpreload_aprof_python-@VGCONF_ARCH_PRI@-@VGCONF_OS@.so \
	vgpreload_aprof_lua-@VGCONF_ARCH_PRI@-@VGCONF_OS@.so
if VGCONF_PLATFORMS_INCLUDE_AMD64_LINUX
noinst_PROGRAMS = $(PROGRAMS_OF_A_PORT)
else
if VGCONF_PLATFORMS_INCLUDE_ARM64_LINUX
noinst_PROGRAMS = $(PROGRAMS_OF_A_PORT)
endif
endif

aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_SOURCES = $(APROF_SHARED) $(APROF_ENGINE) $(APROF_TOOL) \
	$(APROF_ARCH)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_CPPFLAGS = -I$(srcdir) $(AM_CPPFLAGS_@VGCONF_PLATFORM_PRI_CAPS@)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_CFLAGS = $(LTO_CFLAGS) $(AM_CFLAGS_@VGCONF_PLATFORM_PRI_CAPS@) \
	$(APROF_TOOL_CFLAGS)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_DEPENDENCIES = $(TOOL_DEPENDENCIES_@VGCONF_PLATFORM_PRI_CAPS@)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_LDADD = $(TOOL_LDADD_@VGCONF_PLATFORM_PRI_CAPS@)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_LDFLAGS = $(TOOL_LDFLAGS_@VGCONF_PLATFORM_PRI_CAPS@) \
	$(APROF_TOOL_WRAPS)
aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_LINK = \
	$(top_builddir)/coregrind/link_tool_exe_@VGCONF_OS@ @VALT_LOAD_ADDRESS_PRI@ $(LINK) \
	$(aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_CFLAGS) $(aprof_@VGCONF_ARCH_PRI@_@VGCONF_OS@_LDFLAGS)

SHIM_CPPFLAGS = -I$(srcdir) -I$(top_srcdir)/include -I$(top_builddir)/include
vgpreload_aprof_python_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_SOURCES = $(APROF_SHIM_python)
vgpreload_aprof_python_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_CPPFLAGS = $(SHIM_CPPFLAGS)
vgpreload_aprof_python_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_CFLAGS = -O2 -g $(APROF_SHIM_CFLAGS)
vgpreload_aprof_python_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_LDFLAGS = -shared -Wl,-z,now
vgpreload_aprof_lua_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_SOURCES = $(APROF_SHIM_lua)
vgpreload_aprof_lua_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_CPPFLAGS = $(SHIM_CPPFLAGS)
vgpreload_aprof_lua_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_CFLAGS = -O2 -g $(APROF_SHIM_CFLAGS)
vgpreload_aprof_lua_@VGCONF_ARCH_PRI@_@VGCONF_OS@_so_LDFLAGS = -shared -Wl,-z,now
