// Higher layers attach things to a stream: a capture (work/capture.h), a report of what its kernels
// printed or did wrong (report/report.h), and claims on host memory (sharing/claim.h). This is how
// the stream tells them of its progress. Each entry is the function of that name in those headers,
// and lifecycle/attachments.c lists them.
#pragma once

#include "runtime/queue/stream.h"

typedef struct {
    void (*capture_abandon)(Stream *stream);

    Status (*report_open)(Stream *stream, bool may_set, cl_mem *buffer);
    Status (*report_publish)(Stream *stream);
    void (*report_release)(Report *report);
    Status (*stop_inherit)(Stream *stream, StopWord word); // report/inherit.h
    void (*stray_rest)(void);                              // report/stray.h

    Status (*claims_end)(Stream *stream);
    Status (*claims_publish)(Stream *stream);
    Status (*claims_follow)(Stream *stream, const Device *other);
    void (*claims_release)(Stream *stream, uint64_t position, bool is_unasked);
    void (*claims_reached)(Stream *stream, uint64_t position, bool is_unasked);

    Status (*twins_reconcile)(Stream *stream); // memory/twins.h
} Attachments;

extern const Attachments attachments;
