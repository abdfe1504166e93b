/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "tool/control/scripts.h"

#include "aprof.h"
#include "engine/activation.h"
#include "engine/rounds.h"
#include "tool/code/touched.h"
#include "tool/control/guest_stacks.h"
#include "tool/control/turns.h"

static bool is_paused(void)
{
    return running.top == running.stack->floor;
}

static ScriptLine *line_now(void)
{
    return running.top->frame.line;
}

void script_begin_stack(void)
{
    const ScriptFunction *root = script_interpreter();
    activation_enter(live_edge(running.top->context, NULL, root->routine),
                     (Frame){.line = root->start}, false);
    turn_begin();
}

void script_settle(void)
{
    if (is_paused())
        return;
    turn_end();
    turn_begin();
}

static LiveEdge *edge_into(const ScriptFunction *function)
{
    Site *site = &line_now()->site;
    if (site->caller != running.top->context || site->reached != (uintptr_t)function)
        site_remember(site, (uintptr_t)function,
                      live_edge(running.top->context, site, function->routine));
    return site->edge;
}

static void enter(const ScriptFunction *function, ScriptLine *line)
{

    LiveEdge *edge = edge_into(function);
    if (!activation_try_enter(edge, (Frame){.line = line}, false, WITH_SIZES))
        activation_enter(edge, (Frame){.line = line}, false);
}

static void leave(void)
{
    if (!activation_try_leave(WITH_SIZES))
        activation_leave();
}

/* Ends the calls above the function's. False if it is not pending. */
static bool unwind_to(const ScriptFunction *function)
{
    if (line_now()->function != function && !activation_is_pending(edge_into(function)->callee))
        return false;
    while (line_now()->function != function)
        leave();
    return true;
}

static void call(ScriptFunction *function, uint32_t line)
{
    bool goes_on = function->routine->form == FORM_GENERATOR && line;
    enter(function, goes_on ? script_line(function, line) : function->start);
}

static void count_round(const LiveLoop *loop)
{
    touched_count(loop->counter + LOOP_ROUNDS, 1);
    uint64_t *last = &running.counters[loop->counter + LOOP_LAST_COST];
    uint64_t cost = running.counters[COST_COUNTER] - *last;
    *last += cost;
    if (cost >= LONG_COST)
        round_ended(loop->counter, cost);
}

static void go_to(ScriptFunction *function, uint32_t line, uint32_t position)
{
    if (!unwind_to(function))
        enter(function, function->start);
    ScriptLine *from = line_now();
    if (!from->next || from->next->number != line)
        from->next = script_line(function, line);
    ScriptLine *to = from->next;
    bool goes_back = from != function->start && (to == from ? position : line < from->number);
    if (goes_back)
        count_round(script_loop(to, from, position));
    if (goes_back || to != from)
        touched_count(to->site.arrivals + (goes_back ? ARRIVAL_BACK : ARRIVAL_ON), 1);
    running.top->frame.line = to;
}

uint64_t script_follow(const uint64_t *request)
{
    if (request[0] < VG_USERREQ__APROF_SCRIPT_ENTER || request[0] > VG_USERREQ__APROF_SCRIPT_LEAVE)
        return false;
    ScriptFunction *function = script_function(request[1]);
    if (!function && (request[1] || request[0] != VG_USERREQ__APROF_SCRIPT_LEAVE))
        return false;
    if (is_paused())
        return true;
    turn_end();
    if (request[0] == VG_USERREQ__APROF_SCRIPT_LINE)
        go_to(function, request[2], request[3]);
    else if (request[0] == VG_USERREQ__APROF_SCRIPT_ENTER)
        call(function, request[2]);
    else if (function ? unwind_to(function) : running.top - 1 > running.stack->floor)
        leave();
    turn_begin();
    return true;
}

void script_pause(uint64_t sp)
{
    if (guest_stack->kind == STACK_OF_PAUSE)
        guest_stack->pauses++;
    else
        guest_stack_interrupt(STACK_OF_PAUSE, NULL, sp);
}

void script_resume(void)
{
    if (guest_stack->kind == STACK_OF_PAUSE && !guest_stack->pauses--)
        guest_stack_leave_for(guest_stack->interrupted);
}
