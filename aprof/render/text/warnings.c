/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "render/text/warnings.h"

#include "profile/format.h"

char *warning_sentence(const Warning *warning)
{
    if (!warning->workload)
        return g_strdup(warning->text);
    g_autofree char *workload = text_count((double)warning->workload);
    return g_strdup_printf("The run at workload %s is left out: it %s.", workload, warning->text);
}

void warnings_print(FILE *out, Format format, const char *label, const Profile *profile)
{
    LIST_EACH (warning, profile->warnings) {
        g_autofree char *sentence = warning_sentence(*warning);
        line_print(out, format, "%s: %s", label, sentence);
    }
}

json_t *warnings_json(const Profile *profile)
{
    json_t *all = json_array();
    LIST_EACH (warning, profile->warnings)
        json_array_append_new(all, json_pack("{ss sb so}", "kind",
                                             format_warning_kinds[(*warning)->kind], "fails_gates",
                                             warning_fails_gates(*warning), "text",
                                             json_text_take(warning_sentence(*warning))));
    return all;
}

void warnings_add_to(json_t *object, const Profile *profile)
{
    json_object_set_new(object, "warnings", warnings_json(profile));
    LIST_EACH (warning, profile->warnings)
        if (warning_cuts_run_short(*warning))
            json_object_set_new(object, "incomplete", json_true());
}

json_t *left_out_json(const Profile *profile)
{
    json_t *runs = json_array();
    LIST_EACH (warning, profile->warnings)
        if ((*warning)->kind == WARNING_FAILED_RUN || (*warning)->kind == WARNING_STOPPED_RUN)
            json_array_append_new(
                runs,
                json_pack("{so so}", "workload",
                          (*warning)->workload ? json_count((*warning)->workload) : json_null(),
                          "reason", json_text((*warning)->text)));
    return runs;
}
