/* SPDX-License-Identifier: GPL-2.0-or-later */
/* Does what its arguments say, one after the other, so that one program serves many tests of
 * processes and output. A number n is a call of `reads`, with size n. */
#include "../../aprof/tests/cells.h"

#include <aprof.h>
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static char *program;

ROUTINE void reads(long count)
{
    read_cells(0, (int)count);
}

static void *reads_in_thread(void *count)
{
    reads((long)count);
    return NULL;
}

static void *sleeps(void *unused)
{
    pause();
    return unused;
}

static long number(const char *text)
{
    return strtol(text, NULL, 10);
}

ROUTINE void dies_deep(int depth, const char *how)
{
    if (depth)
        dies_deep(depth - 1, how);
    else if (!strcmp(how, "exit"))
        exit(7);
    else
        (void)raise((int)number(how));
    go_on();
}

static void load_call_and_close(const char *path)
{
    void *library = dlopen(path, RTLD_LAZY);
    void (*const *entry)(void) = dlsym(library, "entry");
    (*entry)();
    dlclose(library);
}

static void start_child(const char *how, char *size)
{
    char *arguments[] = {program, size, NULL};
    pid_t child = 0;
    if (!strcmp(how, "spawn")) {
        posix_spawn(&child, program, NULL, NULL, arguments, environ);
    } else if (!strcmp(how, "vfork")) {
        if (!vfork()) { // NOLINT(clang-analyzer-security.insecureAPI.vfork): it is under test
            execv(program, arguments);
            _exit(1);
        }
    } else if (!fork()) {
        reads(number(size));
        _exit(0);
    }
    wait(NULL);
}

/* "child" has a fork obey the words up to "end"; "daemon" does not wait for it. */
static int split(char **words)
{
    if (!fork())
        return 1;
    if (!strcmp(words[0], "child"))
        wait(NULL);
    int count = 1;
    for (int depth = 1; depth; count++)
        depth += !strcmp(words[count], "child") - !strcmp(words[count], "end");
    return count;
}

/* What a server does to itself. Returns whether the word is one of those. */
static int confines(const char *word, const char *value)
{
    int failed = 0;
    if (!strcmp(word, "user"))
        failed = setuid(number(value));
    else if (!strcmp(word, "root"))
        failed = chroot(value) || chdir("/");
    else if (!strcmp(word, "room"))
        failed = setrlimit(RLIMIT_FSIZE, &(struct rlimit){number(value), number(value)});
    else if (!strcmp(word, "unset"))
        failed = unsetenv(value);
    else
        return 0;
    if (failed)
        abort();
    return 1;
}

/* Returns the number of arguments used. */
ROUTINE int obeys(char **words)
{
    const char *word = words[0];
    pthread_t thread;
    if (confines(word, words[1]))
        return 2;
    if (!strcmp(word, "child") || !strcmp(word, "daemon"))
        return split(words);
    if (!strcmp(word, "dump")) {
        APROF_DUMP();
    } else if (!strcmp(word, "end")) {
        _exit(0);
    } else if (!strcmp(word,
                       "killed")) { /* by another process, since Valgrind sees its own kills */
        pid_t victim = getpid();
        if (!fork())
            _exit(kill(victim, SIGKILL));
        pause();
    } else if (!strcmp(word, "sleeper")) {
        pthread_create(&thread, NULL, sleeps, NULL);
    } else if (!strcmp(word, "wait")) { /* for a line, having said so */
        puts("waiting");
        (void)fflush(stdout);
        result = getchar();
    } else if (!strcmp(word, "exec")) {
        execv(words[1], words + 1);
        return 2;
    } else if (!strcmp(word, "cd")) {
        return chdir(words[1]) ? 1 : 2;
    } else if (!strcmp(word, "thread")) {
        pthread_create(&thread, NULL, reads_in_thread, (void *)number(words[1]));
        pthread_join(thread, NULL);
        return 2;
    } else if (!strcmp(word, "die")) {
        dies_deep(99, words[1]);
    } else if (!strcmp(word, "load")) {
        load_call_and_close(words[1]);
        return 2;
    } else if (strstr(word, "fork") || !strcmp(word, "spawn")) {
        start_child(word, words[1]);
        return 2;
    } else {
        reads(number(word));
    }
    return 1;
}

int main(int argc, char **argv)
{
    program = argv[0];
    for (int i = 1; i < argc;)
        i += obeys(argv + i);
    return 0;
}
