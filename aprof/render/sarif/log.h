/* SPDX-License-Identifier: GPL-2.0-or-later */
/* A log in SARIF 2.1.0, which code hosts and editors show on the lines of the source. */
#ifndef APROF_RENDER_SARIF_LOG_H
#define APROF_RENDER_SARIF_LOG_H

#include "analysis/findings/finding.h"
#include "render/formats/table.h"

/* The path within the user's repository of a source file of that object, or NULL. The caller frees
 * it. */
typedef char *(*LocateSource)(const char *path, const char *object);

typedef enum {
    RULE_FINDING,
    RULE_LEAD,
    RULE_BOUND_EXCEEDED,
    RULE_BOUND_UNCHECKED,
    RULE_GROWTH_WORSE,
    RULE_COST_ROSE,
} SarifRule;

typedef struct {
    LocateSource locate;
    json_t *results, *notifications;
    bool is_whole; /* no notification is an error */
} Sarif;

Sarif sarif_new(LocateSource locate);

bool sarif_is_in_repository(const Sarif *log, const Routine *routine, const Place *place);

/* One that fails no gate is a warning. `advice` may be NULL. */
void sarif_add_finding(Sarif *log, const Findings *findings, const Finding *finding, bool fails,
                       const char *advice);

/* A failure at the start of a routine; or, if that is not in the repository, at `otherwise`. Either
 * may be NULL. `subject` tells it from the rule's other results. */
void sarif_add_failure(Sarif *log, SarifRule rule, const char *subject, const char *text,
                       const Routine *routine, const Place *otherwise);

void sarif_add_warning(Sarif *log, const Warning *warning, bool fails);

void sarif_print(FILE *out, Sarif *log); /* and frees it */

#endif
