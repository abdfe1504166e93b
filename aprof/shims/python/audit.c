/* SPDX-License-Identifier: GPL-2.0-or-later */
#include "shims/python/audit.h"

#include "shims/python/api.h"

#include <string.h>

enum { RAW_DOMAIN };

static void (*hear)(const char *event);
static PyMemAllocatorEx pythons;
static void *record;

/* The interpreter does not say where the record is, so its allocator is watched for that one call.
 */
static void *allocate_record(void *context, size_t bytes)
{
    return record = pythons.malloc(context, bytes);
}

/* This stands in for the last few calls of the run, until the record has been passed over. */
static void free_but_record(void *context, void *block)
{
    if (block == record)
        PyMem_SetAllocator(RAW_DOMAIN, &pythons);
    else
        pythons.free(context, block);
}

static int on_audit(const char *event, PyObject *arguments, void *user)
{
    (void)arguments, (void)user;
    if (strcmp(event, "cpython._PySys_ClearAuditHooks") != 0) {
        hear(event);
        return 0;
    }
    PyMem_GetAllocator(RAW_DOMAIN, &pythons);
    PyMemAllocatorEx sparing = pythons;
    sparing.free = free_but_record;
    PyMem_SetAllocator(RAW_DOMAIN, &sparing);
    return 0;
}

void audit_listen(void (*listener)(const char *event))
{
    hear = listener;
    PyMem_GetAllocator(RAW_DOMAIN, &pythons);
    PyMemAllocatorEx noting = pythons;
    noting.malloc = allocate_record;
    PyMem_SetAllocator(RAW_DOMAIN, &noting);
    PySys_AddAuditHook(on_audit, NULL);
    PyMem_SetAllocator(RAW_DOMAIN, &pythons);
}
