/* Reads and writes by the running thread, on behalf of its top activation. This is the plain way,
 * a cell at a time; fast.h gives the same results sooner. */
#ifndef APROF_ENGINE_ACCESS_H
#define APROF_ENGINE_ACCESS_H

#include "engine/shadow.h"

/* A modification is a read, then a write of the same bytes. */
typedef enum { ACCESS_READ = 1, ACCESS_WRITE = 2, ACCESS_MODIFY = 3 } AccessKind;

/* Any access of one byte or more, at any resolution. */
void access_any(uint64_t address, uint64_t bytes, AccessKind kind);

#endif
