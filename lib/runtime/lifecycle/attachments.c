// Connects streams to the higher layers that attach things to them (queue/attachments.h).
#include "runtime/queue/attachments.h"

#include "runtime/memory/twins.h"
#include "runtime/report/inherit.h"
#include "runtime/report/report.h"
#include "runtime/report/stray.h"
#include "runtime/sharing/claim.h"
#include "runtime/work/capture.h"

const Attachments attachments = {
    .capture_abandon = capture_abandon,
    .report_open = report_open,
    .report_publish = report_publish,
    .report_release = report_release,
    .stop_inherit = stop_inherit,
    .stray_rest = stray_rest,
    .claims_end = claims_end,
    .claims_publish = claims_publish,
    .claims_follow = claims_follow,
    .claims_release = claims_release,
    .claims_reached = claims_reached,
    .twins_reconcile = twins_reconcile,
};
