/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "analysis/search/outcome.h"

#include "analysis/findings/sameness.h"
#include "analysis/findings/thresholds.h"

void discovery_free(Discovery *discovery)
{
    findings_free(&discovery->findings);
    version_free(&discovery->version);
    g_clear_pointer(&discovery->files, g_ptr_array_unref);
    g_clear_pointer(&discovery->folder, g_free);
    g_clear_pointer(&discovery->stored, sweep_free);
}

Outcome outcome_new(uint64_t seed)
{
    return (Outcome){.hot_spots = hot_spots_new(), .seed = seed};
}

void outcome_free(Outcome *outcome)
{
    g_hash_table_unref(outcome->hot_spots);
    LIST_EACH (discovery, outcome->discoveries)
        discovery_free(discovery);
    LIST_EACH (fault, outcome->faults) {
        g_free(fault->how);
        g_free(fault->file);
    }
    LIST_FREE(outcome->discoveries);
    LIST_FREE(outcome->faults);
}

static bool has_cause_of(const FindingList *list, const Finding *finding)
{
    LIST_EACH (other, *list)
        if (share_a_cause(other, finding))
            return true;
    return false;
}

static bool is_known(const Outcome *outcome, const Finding *finding)
{
    LIST_EACH (discovery, outcome->discoveries)
        if (has_cause_of(&discovery->findings.list, finding) ||
            (finding->doubt && has_cause_of(&discovery->findings.leads, finding)))
            return true;
    return false;
}

static void keep_new(const Outcome *outcome, FindingList *list)
{
    size_t count = list->count;
    list->count = 0;
    for (const Finding *finding = list->at; finding < list->at + count; finding++)
        if (finding->share >= LEAST_SHARE && !is_known(outcome, finding) &&
            !has_cause_of(list, finding))
            list->at[list->count++] = *finding;
}

bool outcome_keep_new(const Outcome *outcome, Findings *findings)
{
    keep_new(outcome, &findings->list);
    keep_new(outcome, &findings->leads);
    return findings->list.count || findings->leads.count;
}

void outcome_add(Outcome *outcome, const Discovery *discovery)
{
    LIST_EACH (earlier, outcome->discoveries) {
        FindingList *leads = &earlier->findings.leads;
        size_t kept = 0;
        LIST_EACH (lead, *leads)
            if (!has_cause_of(&discovery->findings.list, lead))
                leads->at[kept++] = *lead;
        leads->count = kept;
    }
    LIST_PUSH(outcome->discoveries, *discovery);
}

void outcome_add_stored(Outcome *outcome, Version version)
{
    Discovery discovery = {.version = version, .findings = findings_of_shape(&version)};
    outcome_keep_new(outcome, &discovery.findings);
    outcome_add(outcome, &discovery);
}

size_t outcome_findings(const Outcome *outcome)
{
    size_t count = 0;
    LIST_EACH (discovery, outcome->discoveries)
        count += discovery->findings.list.count;
    return count;
}

Fault *outcome_fault_like(const Outcome *outcome, const Timing *timing)
{
    LIST_EACH (fault, outcome->faults)
        if (fault->timing.ending == timing->ending &&
            (timing->ending != RUN_CRASHED || fault->timing.code == timing->code))
            return fault;
    return NULL;
}
