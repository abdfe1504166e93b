// SPDX-License-Identifier: GPL-2.0-or-later
// Each routine uses a known amount of memory, I/O or system calls. The arguments are actions, each
// NAME=NUMBER.
#include <aprof.h>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <fcntl.h>
#include <new>
#include <pthread.h>
#include <sys/mman.h>
#include <sys/sendfile.h>
#include <sys/uio.h>
#include <sys/wait.h>
#include <unistd.h>
#include <vector>

#define APART extern "C" __attribute__((noinline))

static char records[1 << 22];
static void *volatile kept;
static volatile long sink;
static volatile size_t too_much = SIZE_MAX / 4;

APART void *take(size_t bytes)
{
    return kept = malloc(bytes); // the allocation
}

APART void family(long n)
{
    void *aligned = nullptr;
    void *block = kept = realloc(kept = calloc(n, 2), 3 * n);
    sink = posix_memalign(&aligned, 64, 4 * n);
    free(kept = aligned);
    free(kept = aligned_alloc(64, 5 * n));
    free(block);
}

APART void failures(long n)
{
    void *block = kept = malloc(n);
    void *larger = kept = realloc(block, too_much);
    try {
        kept = ::operator new(too_much);
    } catch (const std::bad_alloc &) {
        kept = malloc(n);
    }
    free(larger ? larger : block);
}

APART void objects(long n)
{
    char *bytes = new char[n];
    kept = new (bytes) long;
    delete[] bytes;
    ::operator delete(kept = ::operator new(n, std::align_val_t(64)), std::align_val_t(64));
}

APART void mappings(long pages)
{
    const long page = 4096;
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS;
    kept = mmap(nullptr, 100 * pages * page, PROT_NONE, flags, -1, 0);
    char *start = static_cast<char *>(mmap(nullptr, 3 * pages * page, PROT_WRITE, flags, -1, 0));
    munmap(start + pages * page, pages * page);
    kept = mremap(start, pages * page, 4 * pages * page, MREMAP_MAYMOVE);
}

// What is kept raises the peak only when the buffer is taken again.
APART void leak(long n)
{
    sink = take(n) != nullptr;
}

APART void borrow(long n)
{
    free(take(n));
}

APART void mixed(long n)
{
    for (long i = 0; i < n; i++) {
        leak(1000);
        borrow(500000);
    }
}

APART void nest(long depth)
{
    if (depth)
        nest(depth - 1);
    leak(1000);
    sink++;
}

APART void transfer(long n)
{
    int file = open("data", O_RDWR | O_CREAT | O_TRUNC, 0600), null = open("/dev/null", O_WRONLY);
    iovec parts[] = {{records, static_cast<size_t>(n)}, {records, static_cast<size_t>(n)}};
    off_t start = 0;
    sink = writev(file, parts, 2) + pread(file, records, 3 * n, 0) + read(-1, records, n);
    sink = sendfile(null, file, &start, n);
    close(file);
    close(null);
}

APART void clocks(long n)
{
    timespec now;
    for (long i = 0; i < n; i++)
        clock_gettime(i ? CLOCK_MONOTONIC : CLOCK_PROCESS_CPUTIME_ID, &now);
}

APART void save(long count)
{
    int file = open("/dev/null", O_WRONLY);
    sink = write(file, records, 24 * count);
    close(file);
}

APART void rewrite(long n)
{
    for (long i = 1; i <= n; i++)
        save(i); // the rewriting
}

APART void print_all(long count)
{
    FILE *file = fopen("/dev/null", "w");
    for (long i = 0; i < count; i++)
        fprintf(file, "record %ld of the table\n", i);
    fclose(file);
}

APART void reprint(long n)
{
    for (long i = 1; i <= n; i++)
        print_all(i);
}

APART void churn(long n)
{
    for (long i = 1; i <= n; i++)
        free(kept = malloc(16 * i)); // the churning
}

APART void matrix(long n)
{
    kept = calloc(n, 8 * n);
}

APART void copy(long n)
{
    free(kept = malloc(n * n));
}

APART void trim(long n)
{
    kept = realloc(kept, 7 * n * n);
}

APART void enlarge(long n)
{
    void *block = nullptr;
    for (long i = 1; i <= n; i++)
        block = kept = realloc(block, 16 * i);
    free(block);
}

APART void branch(long depth)
{
    sink = snprintf(records, 100, "%f", static_cast<double>(depth));
    borrow(1000);
    for (int i = 0; depth && i < 2; i++)
        branch(depth - 1);
    sink++;
}

APART void both(long n)
{
    for (long i = 1; i <= n; i++) {
        save(i);
        leak(i);
    }
}

APART void squares(long n)
{
    std::vector<char> items;
    while (static_cast<long>(items.size()) < n * n)
        items.insert(items.end(), records, records + n);
}

APART void reopen(long n)
{
    for (long i = 0; i < n; i++) {
        FILE *file = fopen("/proc/version", "r");
        sink = fgetc(file);
        fclose(file);
    }
}

APART void doubling(long n)
{
    std::vector<long> items;
    while (static_cast<long>(items.size()) < 100 * n)
        items.push_back(sink + 0);
}

static void *in_thread(void *n)
{
    leak(*static_cast<long *>(n));
    return nullptr;
}

static void thread(long n)
{
    pthread_t other;
    pthread_create(&other, nullptr, in_thread, &n);
    pthread_join(other, nullptr);
}

static void child(long n)
{
    if (fork()) {
        wait(nullptr);
        return;
    }
    leak(n);
    _exit(0);
}

static void zero(long /*unused*/)
{
    APROF_ZERO_STATS();
}

static void nap(long n)
{
    usleep(n);
}

#define ACTION(name)                                                                               \
    {                                                                                              \
#name "=", name                                                                            \
    }

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*run)(long);
    } actions[] = {ACTION(family),   ACTION(failures), ACTION(objects), ACTION(mappings),
                   ACTION(leak),     ACTION(borrow),   ACTION(mixed),   ACTION(nest),
                   ACTION(transfer), ACTION(clocks),   ACTION(rewrite), ACTION(reprint),
                   ACTION(churn),    ACTION(matrix),   ACTION(copy),    ACTION(reopen),
                   ACTION(doubling), ACTION(thread),   ACTION(child),   ACTION(zero),
                   ACTION(nap),      ACTION(trim),     ACTION(both),    ACTION(squares),
                   ACTION(enlarge),  ACTION(branch)};
    for (int i = 1; i < argc; i++)
        for (const auto &action : actions)
            if (!strncmp(argv[i], action.name, strlen(action.name)))
                action.run(strtol(argv[i] + strlen(action.name), nullptr, 10));
}
