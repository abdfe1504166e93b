/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/turns.h"

#include "engine/activation.h"
#include "engine/clock.h"
#include "engine/rounds.h"
#include "tool/arch/arch.h"
#include "tool/code/touched.h"
#include "tool/control/allocations.h"
#include "tool/control/threads.h"

enum {
    BUSY_ROUNDS = 32, /* the interpreter's own work for one line stays under this */
    /* A loop with this many times fewer rounds than another is not the one that counts the items.
     */
    FAR_FEWER = 8,
    ROUNDS_PER_CALL = 8,
    CELLS_PER_INSTRUCTION = 8,  /* at most; more were read by other threads */
    LONG_ROUND = 4 * LONG_COST, /* it holds another loop, and not just a few calls */
    COST_OF_A_ROUND = 4,        /* that stands for a round, in a repeating instruction */
};

NativeLoop *native_loop_at(CodeRange *code, uint64_t address, uint64_t head)
{
    static Arena arena;
    static Index known = {.key_words = offsetof(NativeLoop, head) / sizeof(uint64_t)};
    NativeLoop *loop =
        index_intern(&known, &arena, &(NativeLoop){code, .address = address}, sizeof *loop);
    loop->head = head;
    return loop;
}

static uint64_t self_cost(void)
{
    return stack_cost(running.stack) - running.top->cost_before - running.top->children_cost;
}

/* From this new time on, each cell is stamped again at its next access, as in a new call. */
void turn_begin(void)
{
    static uint64_t turns;
    Turn *turn = &guest_stack->turn;
    turn->serial = ++turns;
    turn->open.count = 0;
    turn->self_before = self_cost();
    turn->cells_read_before = running.cells_read;
    turn->begin = clock_tick();
    running.switched = running.current = turn->begin;
}

/* A routine whose link register leads out of it has made no call, and may have no frame. */
static uint64_t sp_that_ends(const NativeLoop *loop)
{
    bool may_lack_frame = arch_has_link_register() && !range_has(loop->code->range, thread_link());
    return loop->sp + !may_lack_frame;
}

ALWAYS_INLINE void note_call(Turn *turn, NativeLoop *loop, uint64_t sp)
{
    while (turn->open.count && turn->open.at[turn->open.count - 1]->end_sp <= in_flight.returned_to)
        turn->open.at[--turn->open.count]->is_open = false;
    in_flight.returned_to = 0;
    if (loop->is_open)
        return;
    loop->is_open = true;
    loop->sp = sp;
    loop->end_sp = sp_that_ends(loop);
    loop->calls++;
    LIST_PUSH(turn->open, loop);
}

ALWAYS_INLINE void count_rounds(NativeLoop *loop, uint64_t sp, uint64_t rounds)
{
    Turn *turn = &guest_stack->turn;
    if (UNLIKELY(in_flight.allocator_sp || !turn->serial))
        return;
    loop->last_cost = running.counters[COST_COUNTER] - running.top->children_cost;
    loop->last_cells = running.cells_read;
    if (loop->turn != turn->serial) {
        loop->turn = turn->serial;
        loop->rounds = loop->calls = 0;
        loop->is_open = false;
        loop->first_cost = loop->last_cost;
        loop->first_cells = loop->last_cells;
    }
    note_call(turn, loop, sp);
    loop->rounds += rounds;
    if (UNLIKELY(loop->rounds - BUSY_ROUNDS < rounds))
        LIST_PUSH(turn->busy, loop);
}

/* Compilers leave backward jumps in the helpers that a loop calls for each item, but those are
 * taken about once a call. Another thread may have run the loop since, and begun its counts anew.
 */
static bool is_busy(const NativeLoop *loop)
{
    return loop->turn == guest_stack->turn.serial && loop->rounds >= BUSY_ROUNDS &&
           loop->rounds >= ROUNDS_PER_CALL * loop->calls;
}

/* A native loop around another, as in a sum of lists, counts as a loop of the line. */
static NEVER_INLINE void count_long_round(const NativeLoop *loop, uint64_t cost)
{
    ScriptLine *line = running.top->frame.line;
    size_t counter = script_loop(line, line, code_offset(loop->code, loop->address))->counter;
    touched_count(counter + LOOP_ROUNDS, 1);
    round_count(counter, cost, guest_stack->turn.begin, running.cells_read - loop->last_cells);
}

void on_native_round(NativeLoop *loop, uint64_t sp)
{
    uint64_t cost = running.counters[COST_COUNTER] - running.top->children_cost - loop->last_cost;
    if (UNLIKELY(cost >= LONG_ROUND && is_busy(loop) && !in_flight.allocator_sp))
        count_long_round(loop, cost);
    count_rounds(loop, sp, 1);
}

void on_repeat_counted(NativeLoop *loop)
{
    uint64_t cost = running.counters[COST_COUNTER] - running.top->children_cost - loop->last_cost;
    count_rounds(loop, loop->sp, cost / COST_OF_A_ROUND);
}

static uint64_t duration_of(const NativeLoop *loop)
{
    return loop->last_cost - loop->first_cost;
}

/* Of two that last about as long, the outer one holds the other. */
static bool outranks(const NativeLoop *loop, const NativeLoop *other)
{
    if (duration_of(loop) >= 2 * duration_of(other) || duration_of(other) >= 2 * duration_of(loop))
        return duration_of(loop) > duration_of(other);
    bool in_one_frame =
        loop->end_sp == other->end_sp || (loop->sp == other->sp && loop->code == other->code);
    return in_one_frame ? loop->rounds > other->rounds : loop->end_sp > other->end_sp;
}

static const NativeLoop *busiest_loop(const Turn *turn)
{
    uint64_t most = 0;
    LIST_EACH (loop, turn->busy)
        most = is_busy(*loop) ? VG_MAX(most, (*loop)->rounds) : most;
    const NativeLoop *best = NULL;
    LIST_EACH (loop, turn->busy)
        if (is_busy(*loop) && (*loop)->rounds * FAR_FEWER >= most &&
            (!best || outranks(*loop, best)))
            best = *loop;
    return best;
}

/* Returns the cost of the call. Its first round lies before all that was seen of it. */
static uint64_t count_as_call(const NativeLoop *loop, const ScriptLine *line, uint64_t most)
{
    uint64_t cells = loop->last_cells - loop->first_cells;
    PastWork work = {VG_MIN(most, duration_of(loop) + duration_of(loop) / (loop->rounds - 1)),
                     cells + cells / (loop->rounds - 1), guest_stack->turn.begin,
                     loop->first_cells};
    if (work.cost < LONG_COST)
        return 0;
    const Routine *routine = code_routine(loop->code, loop->code->range.start);
    const LiveLoop *counted = live_loop_at(loop->code, loop->address, loop->head);
    if (counted)
        touched_count(counted->counter + LOOP_ROUNDS, loop->rounds);
    activation_split_off(live_edge(running.top->context, &line->site, routine), work);
    return work.cost;
}

void turn_end(void)
{
    Turn *turn = &guest_stack->turn;
    if (UNLIKELY(in_flight.allocator_sp)) { /* it has thrown, or runs the script's code */
        guest_stack->request.depth = 0;
        on_allocator_return();
    }
    const ScriptLine *line = running.top->frame.line;
    uint64_t cost = self_cost() - turn->self_before;
    uint64_t cells = running.cells_read - turn->cells_read_before;
    touched_count(line->reads_counter, VG_MIN(cells, cost * CELLS_PER_INSTRUCTION));
    const NativeLoop *loop = turn->busy.count ? busiest_loop(turn) : NULL;
    turn->busy.count = 0;
    if (loop)
        cost -= count_as_call(loop, line, cost);
    touched_count(line->cost_counter, cost);
}

void on_allocator_entry(const Routine *allocator, uint64_t sp)
{
    if (in_flight.allocator_sp || running.top == running.stack->floor)
        return;
    in_flight.allocator_sp = arch_sp_before_call(sp);
    activation_enter(live_edge(running.top->context, running.top->frame.line, allocator),
                     (Frame){0}, false);
}

void on_allocator_return(void)
{
    in_flight.allocator_sp = 0;
    allocation_note_return();
    activation_leave();
}
