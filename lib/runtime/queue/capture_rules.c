// Applies CUDA's rules on what may not happen while streams are being captured into a graph. A call
// that breaks one fails, and spoils the capture.
#include "runtime/queue/capture_rules.h"

List captures;

Status capture_spoil(Capture *capture, Status status) {
    if (status) capture->is_invalid = true;
    return status;
}

Status capture_forbid(Stream *stream) {
    return stream->capture ? capture_spoil(stream->capture, cudaErrorStreamCaptureUnsupported)
                           : cudaSuccess;
}

static bool has_stream_on(const Capture *capture, const Device *device, bool only_blocking) {
    FOR_EACH(Stream, stream, capture->streams, captured) {
        if (stream->device == device && !(only_blocking && stream->flags & cudaStreamNonBlocking))
            return true;
    }
    return false;
}

static Status forbid_on(const Device *device, bool only_blocking, Status error) {
    Status status = cudaSuccess;
    FOR_EACH(Capture, capture, captures, link) {
        if (has_stream_on(capture, device, only_blocking)) status = capture_spoil(capture, error);
    }
    return status;
}

Status capture_forbid_device_wait(Device *device) {
    return forbid_on(device, false, cudaErrorStreamCaptureUnsupported);
}

Status capture_forbid_legacy(Device *device) {
    return forbid_on(device, true, cudaErrorStreamCaptureImplicit);
}

bool capture_involves_legacy(const Device *device) {
    FOR_EACH(Capture, capture, captures, link)
        if (has_stream_on(capture, device, true)) return true;
    return false;
}

Status capture_forbid_unsafe_call(void) {
    Status status = cudaSuccess;
    FOR_EACH(Capture, capture, captures, link) {
        enum cudaStreamCaptureMode mine = this_thread.capture_mode;
        bool is_own = capture->thread == &this_thread &&
                      capture->mode != cudaStreamCaptureModeRelaxed &&
                      mine != cudaStreamCaptureModeRelaxed;
        bool is_global =
            capture->mode == cudaStreamCaptureModeGlobal && mine == cudaStreamCaptureModeGlobal;
        if (is_own || is_global) status = capture_spoil(capture, cudaErrorStreamCaptureUnsupported);
    }
    return status;
}
