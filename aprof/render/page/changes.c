/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/page/changes.h"

#include "analysis/compare/diff.h"
#include "analysis/compare/fates.h"
#include "render/verdicts/findings.h"
#include "render/verdicts/growth.h"

static json_t *amounts_json(const DiffRow *row, Quantity quantity)
{
    return json_pack("[oo]", json_count(row->old->amounts[quantity]),
                     json_count(row->new->amounts[quantity]));
}

static json_t *change_json(PageMaker *maker, const Diff *diff, const DiffRow *row)
{
    static const Quantity quantities[] = {QUANTITY_SELF, QUANTITY_COST, QUANTITY_CALLS};
    const Routine *old = row->old->routine, *new = row->new->routine;
    json_t *change = json_pack(
        "{so so sb s[oo] ss* so*}", "name", json_text_take(name_short(row->name)), "routine",
        page_routine(maker, new), "isNew", !old, "growth",
        json_text_take(growth_text(&row->old_growth)),
        json_text_take(growth_text(&row->new_growth)), "shift",
        diff_growth_change_matters(diff, row) ? growth_change_names[row->growth_change] : NULL,
        "sheets", old && new ? page_datasets_of_routine(&maker->datasets, diff->old, old) : NULL);
    if (row->against_workload)
        json_object_set_new(change, "withWorkload", json_true());
    for (size_t i = 0; i < COUNT_OF(quantities); i++)
        json_object_set_new(change, quantity_names[quantities[i]],
                            amounts_json(row, quantities[i]));
    return change;
}

json_t *page_changes(PageMaker *maker, const Versions *versions)
{
    const Version *old = &versions->at[0];
    g_auto(Diff) diff = diff_of(versions, &(DiffOptions){.quantity = QUANTITY_SELF});
    json_t *changes = json_array();
    for (size_t i = 0; i < diff.rows->len; i++)
        if (!diff_is_within_error(&diff, diff.rows->pdata[i]))
            json_array_append_new(changes, change_json(maker, &diff, diff.rows->pdata[i]));
    return json_pack("{so so* so* so}", "total", json_count(old->profile->total_cost), "sweep",
                     page_dataset_of_sweep(&maker->datasets, old, 0), "otherSweep",
                     page_dataset_of_sweep(&maker->datasets, old, 1), "changes", changes);
}

static json_t *headline_json(const Findings *findings, const Finding *finding)
{
    g_auto(GStrv) lines = finding ? finding_lines(findings, finding) : NULL;
    return lines ? json_text(lines[0]) : NULL;
}

json_t *page_baseline(const Version *baseline, Findings *findings)
{
    g_auto(Findings) old = findings_of(baseline->profile, baseline->sweep);
    json_t *headlines = json_array(), *fates = json_array();
    LIST_EACH (finding, old.list)
        json_array_append_new(headlines, headline_json(&old, finding));
    Pairings pairings = findings_paired(&old, findings);
    LIST_EACH (pairing, pairings) {
        if (pairing->is_joined && pairing->fate == FATE_UNCHANGED)
            continue;
        bool has_card = pairing->new && !pairing->is_joined;
        json_array_append_new(
            fates, json_pack("{ss so* so* so*}", "fate", fate_names[pairing->fate], "was",
                             headline_json(&old, pairing->old), "now",
                             headline_json(findings, pairing->new), "finding",
                             has_card ? json_count(pairing->new - findings->list.at) : NULL));
    }
    LIST_FREE(pairings);
    return json_pack("{so so so so}", "name", json_text(baseline->path), "command",
                     json_text(old.profile->run.command), "findings", headlines, "fates", fates);
}
