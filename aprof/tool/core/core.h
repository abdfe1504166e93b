/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Valgrind's core, as the tool sees it: the public headers, the private functions that we link
 * against, and every difference between the versions that we support (3.19 to 3.27). */
#ifndef APROF_TOOL_CORE_CORE_H
#define APROF_TOOL_CORE_CORE_H

#include "base/host.h"

#undef LIKELY /* the core has the same two */
#undef UNLIKELY
#include "pub_tool_basics.h"

#include "pub_tool_aspacemgr.h"
#include "pub_tool_clientstate.h"
#include "pub_tool_debuginfo.h"
#include "pub_tool_gdbserver.h"
#include "pub_tool_libcassert.h"
#include "pub_tool_libcbase.h"
#include "pub_tool_libcfile.h"
#include "pub_tool_libcprint.h"
#include "pub_tool_libcproc.h"
#include "pub_tool_libcsetjmp.h"
#include "pub_tool_libcsignal.h"
#include "pub_tool_machine.h"
#include "pub_tool_mallocfree.h"
#include "pub_tool_options.h"
#include "pub_tool_seqmatch.h"
#include "pub_tool_signals.h"
#include "pub_tool_threadstate.h"
#include "pub_tool_tooliface.h"
#include "pub_tool_transtab.h"
#include "pub_tool_vki.h"
#include "pub_tool_vkiscnums.h"
#include "pub_tool_wordfm.h"
#include "pub_tool_xarray.h"
#include "valgrind.h"

enum { CORE_READS_SPLIT_DWARF_5 = __VALGRIND_MAJOR__ > 3 || __VALGRIND_MINOR__ >= 20 };

/* Private to the core, and the same in every supported version. */

extern Bool VG_(clo_trace_children), VG_(clo_demangle), VG_(clo_read_inline_info);
extern XArray *VG_(clo_fullpath_after);
extern Int VG_(cl_exec_fd), VG_(clo_vgdb); /* 0 for --vgdb=no */
extern const HChar *VG_(name_of_launcher);

Int VG_(DebugInfo_syms_howmany)(const DebugInfo *info);
void VG_(DebugInfo_syms_getidx)(const DebugInfo *info, Int index, Addr *start, UInt *size,
                                const HChar **name, const HChar ***aliases, Bool *is_text,
                                Bool *is_ifunc, Bool *is_global);
void VG_(demangle)(Bool cxx, Bool z_encoding, const HChar *symbol, const HChar **name);
Bool VG_(get_fnname_no_cxx_demangle)(DiEpoch epoch, Addr address, const HChar **name,
                                     const InlIPCursor *cursor);
SysRes VG_(do_syscall)(UWord number, RegWord, RegWord, RegWord, RegWord, RegWord, RegWord, RegWord,
                       RegWord);
SysRes VG_(am_mmap_anon_float_valgrind)(SizeT bytes);
Int VG_(safe_fd)(Int fd);
Long VG_(fsize)(Int fd);
void VG_(disable_vgdb_poll)(void);
Bool VG_(should_we_trace_this_child)(const HChar *path, const HChar **arguments);
const HChar *VG_(strerror)(UWord error);

/* The linker sends the core's calls of a function in APROF_TOOL_WRAPS to the one that is declared
 * with CORE_WRAP; the one with CORE_REAL is the original. */
#define CORE_WRAP(name) __asm__("__wrap_" #name)
#define CORE_REAL(name) __asm__("__real_" #name)

/* Makes a system call for the tool itself. Returns its result, or minus the error number. Use only
 * calls that every processor has, such as openat, renameat and faccessat. */
static inline long core_syscall(UWord number, UWord a, UWord b, UWord c, UWord d)
{
    SysRes result = VG_(do_syscall)(number, a, b, c, d, 0, 0, 0, 0);
    return sr_isError(result) ? -(long)sr_Err(result) : (long)sr_Res(result);
}

/* What a failure of core_syscall() means. */
const char *core_error_text(long error);

/* A write that fails so also raises a signal, which the program must not get. */
void core_drop_signal_of(long error);

static inline bool guest_can_read(uint64_t address, uint64_t bytes)
{
    return address + bytes >= address && VG_(am_is_valid_for_client)(address, bytes, VKI_PROT_READ);
}

static inline bool guest_can_write(uint64_t address, uint64_t bytes)
{
    return address + bytes >= address &&
           VG_(am_is_valid_for_client)(address, bytes, VKI_PROT_WRITE);
}

/* The size of the program's C string at this address, NUL included; 0 if it is unreadable. */
size_t guest_text_bytes(uint64_t address);

/* Whether these bytes of the program can be read now. Being mapped is not enough, since a file may
 * end before its mapping does. */
bool guest_bytes_exist(uint64_t address, uint64_t bytes);

/* The value of the greatest key that is not above `key`, or NULL. */
void *map_at_or_below(WordFM *map, UWord key);

/* As asprintf(). Free the result with host_free(). */
char *text_format(const char *format, ...) PRINTF_CHECK(1, 2);

/* Tells the user, even under -q. Control characters are shown as '?'. */
void say(const char *format, ...) PRINTF_CHECK(1, 2);

#endif
