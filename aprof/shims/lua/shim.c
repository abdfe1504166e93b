/* SPDX-License-Identifier: GPL-2.0-or-later */
/* The shim of --lang=lua, for Lua 5.4. It has Valgrind wrap the opening of the standard libraries,
 * and sets a hook there, which coroutines inherit. */
#include "aprof.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

typedef struct lua_State lua_State;

typedef struct {
    int event;
    const char *name, *kind_of_name, *what, *source;
    size_t source_length;
    int line, first_line, last_line;
    char rest[100];
} lua_Debug;

enum { HOOK_CALL, HOOK_RETURN, HOOK_LINE, HOOK_COUNT, HOOK_TAIL_CALL };
enum { LUA_5_4 = 504 };

#define WEAK extern __attribute__((weak, visibility("default")))
WEAK int lua_getinfo(lua_State *, const char *what, lua_Debug *);
WEAK void lua_sethook(lua_State *, void (*hook)(lua_State *, lua_Debug *), int mask, int count);
WEAK int lua_isyieldable(lua_State *);
WEAK double lua_version(lua_State *);
WEAK int lua_setiuservalue(lua_State *, int index, int number); /* from 5.4 */

static void define(lua_State *state, lua_Debug *call, uint64_t id)
{
    APROF_SCRIPT_PAUSE();
    lua_getinfo(state, "n", call);
    char *path = *call->source == '@' ? realpath(call->source + 1, NULL) : NULL;
    const char *name = !call->first_line ? "main chunk" : call->name ? call->name : "(anonymous)";
    bool is_installed = path && strstr(path, "/share/lua/");
    APROF_SCRIPT_DEFINE(id, name, path ? path : "(string)", call->first_line,
                        (is_installed ? APROF_SCRIPT_LIBRARY : 0) |
                            (lua_isyieldable(state) ? APROF_SCRIPT_GENERATOR : 0));
    free(path);
    APROF_SCRIPT_RESUME();
}

static bool report(const lua_Debug *call, int line, uint64_t id)
{
    return call->event == HOOK_LINE ? APROF_SCRIPT_LINE(id, line, 1) : APROF_SCRIPT_ENTER(id, 0);
}

static void hook(lua_State *state, lua_Debug *call)
{
    lua_getinfo(state, "S", call);
    if (*call->what == 'C')
        return;
    uint64_t id = (uintptr_t)call->source ^ (uint64_t)call->first_line << 44;
    if (call->event == HOOK_RETURN || call->event == HOOK_TAIL_CALL)
        APROF_SCRIPT_LEAVE(call->event == HOOK_RETURN ? id : 0);
    if (call->event != HOOK_RETURN && !report(call, call->line, id)) {
        define(state, call, id);
        report(call, call->line, id);
    }
}

/* In any object, the executable too. */
__attribute__((visibility("default"))) void I_WRAP_SONAME_FNNAME_ZU(Za,
                                                                    luaL_openlibs)(lua_State *state)
{
    OrigFn original;
    VALGRIND_GET_ORIG_FN(original);
    CALL_FN_v_W(original, state);
    if (lua_setiuservalue && lua_version(state) == LUA_5_4)
        lua_sethook(state, hook, 1 << HOOK_CALL | 1 << HOOK_RETURN | 1 << HOOK_LINE, 0);
    else
        VALGRIND_PRINTF(
            "aprof: --lang=lua needs Lua 5.4, so this program is profiled as native code\n");
}
