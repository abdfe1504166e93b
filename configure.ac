# SPDX-License-Identifier: GPL-2.0-or-later
AC_INIT([aprof], [1.0.0])
AC_CONFIG_SRCDIR([aprof/aprof.h])
AC_CONFIG_AUX_DIR([build-aux])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_CANONICAL_HOST
AS_CASE([$host_cpu-$host_os],
        [*32], [processor=],
        [x86_64-linux*], [processor=amd64],
        [aarch64-linux*], [processor=arm64],
        [processor=])
AS_IF([test -z "$processor"], [AC_MSG_ERROR([aprof runs on amd64 and arm64 Linux, and has no port to $host])])
# Valgrind's own tree has these names, and both builds read aprof/sources.am.
AM_CONDITIONAL([VGCONF_PLATFORMS_INCLUDE_AMD64_LINUX], [test $processor = amd64])
AM_CONDITIONAL([VGCONF_PLATFORMS_INCLUDE_ARM64_LINUX], [test $processor = arm64])

AC_ARG_WITH([sysroot],
            [AS_HELP_STRING([--with-sysroot=FOLDER], [for a cross build, take the libraries from there])],
            [SYSROOT=$(cd "$withval" && pwd) || AC_MSG_ERROR([--with-sysroot takes a folder])
             CPPFLAGS="--sysroot=$SYSROOT $CPPFLAGS"
             LDFLAGS="--sysroot=$SYSROOT $LDFLAGS"
             ac_tool_warned=yes # this machine's pkg-config will do
             export PKG_CONFIG_SYSROOT_DIR="$SYSROOT"
             export PKG_CONFIG_LIBDIR="$SYSROOT/usr/lib/$host_cpu-$host_os/pkgconfig:$SYSROOT/usr/lib/pkgconfig:$SYSROOT/usr/share/pkgconfig"],
            [SYSROOT=])
AC_SUBST([SYSROOT])

AC_PROG_CC
AS_IF([test -n "$host_alias" && test "$build_cpu" != "$host_cpu" && test "$($CC -dumpmachine | cut -d- -f1)" != "$host_cpu"],
      [AC_MSG_ERROR([$CC does not compile for $host; on Debian, install gcc-$(echo $host_cpu-$host_os | tr _ -)])])
AM_CONDITIONAL([CROSS_COMPILING], [test "$cross_compiling" = yes])
AC_PROG_LN_S
AC_PROG_SED

PKG_CHECK_MODULES([VALGRIND], [valgrind >= 3.19])
PKG_CHECK_VAR([VALGRIND_ARCH], [valgrind], [arch])
PKG_CHECK_VAR([VALGRIND_OS], [valgrind], [os])
PKG_CHECK_VAR([VALGRIND_LOAD_ADDRESS], [valgrind], [valt_load_address])
AC_SUBST([VALGRIND_PLATFORM], [$VALGRIND_ARCH-$VALGRIND_OS])
AS_IF([test "$VALGRIND_PLATFORM" != "$processor-linux"],
      [AC_MSG_ERROR([the Valgrind that pkg-config finds is for $VALGRIND_PLATFORM, and this build is for $processor-linux; a cross build needs --with-sysroot])])

PKG_CHECK_MODULES([COMMAND], [glib-2.0 >= 2.68 gio-2.0 gio-unix-2.0 gsl jansson yajl expat libdw libelf libdeflate libzstd])
AC_CHECK_LIB([iberty], [cplus_demangle], [COMMAND_LIBS="$COMMAND_LIBS -liberty"],
             [AC_MSG_ERROR([cannot find libiberty; on Debian, install libiberty-dev])])
AC_CHECK_LIB([csv], [csv_init], [COMMAND_LIBS="$COMMAND_LIBS -lcsv"],
             [AC_MSG_ERROR([cannot find libcsv; on Debian, install libcsv-dev])])

# pkg-config does not say where Valgrind keeps its tools, so look for the library they all preload.
AC_ARG_VAR([VALGRIND_TOOLDIR], [the folder that holds Valgrind's own tools])
valgrind_prefix=$($PKG_CONFIG --variable=prefix valgrind)
valgrind_libdir=$($PKG_CONFIG --variable=libdir valgrind)
AC_MSG_CHECKING([for Valgrind's tools])
for folder in "$VALGRIND_TOOLDIR" "$valgrind_prefix/libexec/valgrind" "$valgrind_libdir/valgrind" ""; do
    folder=${folder#"$SYSROOT"}
    test -f "$SYSROOT$folder/vgpreload_core-$VALGRIND_PLATFORM.so" && break
done
VALGRIND_TOOLDIR=$folder
AC_MSG_RESULT([${VALGRIND_TOOLDIR:-no}])
AS_IF([test -z "$VALGRIND_TOOLDIR"],
      [AC_MSG_ERROR([cannot find Valgrind's tools; name their folder in VALGRIND_TOOLDIR])])

# Newer Valgrinds keep a few functions that libgcc needs in a library of their own.
AS_IF([test -f "$SYSROOT${valgrind_libdir#"$SYSROOT"}/valgrind/libgcc-sup-$VALGRIND_PLATFORM.a"],
      [VALGRIND_LIBS="$VALGRIND_LIBS -lgcc-sup-$VALGRIND_PLATFORM"])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
WARNINGS="-Wall -Wextra"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AC_SUBST([WARNINGS])

AC_ARG_ENABLE([sanitizers],
              [AS_HELP_STRING([--enable-sanitizers], [build all but the tool with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [SANITIZERS="-fsanitize=address,undefined -fno-sanitize-recover=all"])
AC_SUBST([SANITIZERS])

# The tests and benchmarks need Python with pytest; Debian's packages serve Debian's Python.
AC_ARG_VAR([PYTHON], [the Python that runs the tests and benchmarks])
AC_PATH_PROG([PYTHON], [python3], [python3], [/usr/bin$PATH_SEPARATOR$PATH])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT
