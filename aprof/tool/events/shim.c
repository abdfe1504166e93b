/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/events/shim.h"

#include "tool/arch/arch.h"

#include "pub_tool_replacemalloc.h"

static char *shim_path(const char *language)
{
    char *name = text_format("%s", language);
    for (char *letter = name; *letter; letter++)
        *letter = lower_case(*letter);
    char *path = text_format("%s/vgpreload_aprof_%s-%s-linux.so", VG_(libdir), name, ARCH_NAME);
    host_free(name);
    return path;
}

/* The core has put its own library there already, and takes out all that are named so at an exec.
 */
void shim_preload(const char *language)
{
    char *path = shim_path(language);
    struct vg_stat unused;
    if (sr_isError(VG_(stat)(path, &unused))) {
        say("--lang=%s is not known: there is no %s. aprof comes with python and lua.", language,
            path);
        VG_(exit)(1);
    }
    for (char **variable = VG_(client_envp); *variable; variable++) {
        if (!VG_(string_match)("LD_PRELOAD=*", *variable))
            continue;
        char *longer = VG_(cli_malloc)(VG_(clo_alignment),
                                       VG_(strlen)(*variable) + VG_(strlen)(path) + sizeof ":");
        VG_(sprintf)(longer, "%s:%s", *variable, path);
        *variable = longer;
    }
    host_free(path);
}
