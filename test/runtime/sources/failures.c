// Stands between libcocl and OpenCL, and makes each call of the workload fail in turn. Every run
// must end, and leave no OpenCL object behind after its reset.
#include <dlfcn.h>
#include <stdatomic.h>
#include <stdint.h>
#include <sys/wait.h>
#include <unistd.h>

#include "../../kernels/check.h"

enum { OUT_OF_RESOURCES = -5, OUT_OF_HOST_MEMORY = -6, NONE = -1 };

int workload(void);
int cudaGetDeviceCount(int *count);

// Every argument of OpenCL is an integer or a pointer, so one signature serves.
typedef intptr_t W;
#define PARAMETERS W a, W b, W c, W d, W e, W f, W g, W h, W i, W j
#define ARGUMENTS a, b, c, d, e, f, g, h, i, j
typedef W (*Function)(PARAMETERS);

static atomic_int calls, objects;
static int failing_call = NONE;

typedef struct {
    const char *name;
    int error_at, event_at; // positions of the arguments that take an error and an event
    int change;             // in the number of references
} Row;

// A release can't fail, and a function that gives an object or a mapping reports through an
// argument.
static W intercept(Row row, PARAMETERS) {
    W arguments[] = {ARGUMENTS};
    if (row.change >= 0 && calls++ == failing_call) {
        int error = failing_call % 2 ? OUT_OF_RESOURCES : OUT_OF_HOST_MEMORY;
        if (row.error_at == NONE) return error;
        if (arguments[row.error_at]) *(int *)arguments[row.error_at] = error;
        return 0;
    }
    W result = ((Function)dlsym(RTLD_NEXT, row.name))(ARGUMENTS);
    if (row.error_at == NONE ? (int)result == 0 : result != 0)
        objects += row.change + (row.event_at != NONE && arguments[row.event_at]);
    return result;
}

#define WRAP(name, ...)                                                                            \
    W name(PARAMETERS) { return intercept((Row){#name, __VA_ARGS__}, ARGUMENTS); }
#define PLAIN(name) WRAP(name, NONE, NONE, 0)
#define ENQUEUE(name, event_at) WRAP(name, NONE, event_at, 0)
#define CREATE(name, error_at) WRAP(name, error_at, NONE, 1)
#define RETAIN(name) WRAP(name, NONE, NONE, 1)
#define RELEASE(name) WRAP(name, NONE, NONE, -1)

// clang-format off
PLAIN(clGetPlatformIDs) PLAIN(clGetPlatformInfo) PLAIN(clGetDeviceIDs) PLAIN(clGetDeviceInfo)
PLAIN(clBuildProgram) PLAIN(clGetProgramInfo) PLAIN(clGetProgramBuildInfo) PLAIN(clSetKernelArg)
PLAIN(clGetKernelWorkGroupInfo) PLAIN(clFlush) PLAIN(clFinish) PLAIN(clWaitForEvents)
PLAIN(clGetEventInfo) PLAIN(clGetEventProfilingInfo) PLAIN(clSetUserEventStatus)
ENQUEUE(clEnqueueReadBuffer, 8) ENQUEUE(clEnqueueWriteBuffer, 8) ENQUEUE(clEnqueueCopyBuffer, 8)
ENQUEUE(clEnqueueFillBuffer, 8) ENQUEUE(clEnqueueNDRangeKernel, 8)
ENQUEUE(clEnqueueMarkerWithWaitList, 3) ENQUEUE(clEnqueueBarrierWithWaitList, 3)
CREATE(clCreateContext, 5) CREATE(clCreateCommandQueue, 3) CREATE(clCreateBuffer, 4)
CREATE(clCreateProgramWithSource, 4) CREATE(clCreateProgramWithBinary, 6) CREATE(clCreateKernel, 2)
CREATE(clCreateUserEvent, 1) RETAIN(clRetainEvent) RETAIN(clRetainCommandQueue)
RETAIN(clRetainMemObject)
RELEASE(clReleaseContext) RELEASE(clReleaseCommandQueue) RELEASE(clReleaseMemObject)
RELEASE(clReleaseProgram) RELEASE(clReleaseKernel) RELEASE(clReleaseEvent)

// Devices are found once in a process, so each of those failures needs a child.
static void fail_discovery(void) {
    // clang-format on
    for (int reached = 1; reached;) {
        failing_call++;
        if (fork() == 0) {
            int count;
            CHECK((cudaGetDeviceCount(&count) == 0) == (count > 0));
            _exit(calls > failing_call ? 2 : 0);
        }
        wait(&reached);
        CHECK(WIFEXITED(reached) && WEXITSTATUS(reached) != 1);
    }
}

int main(void) {
    fail_discovery();
    failing_call = NONE;
    OK(workload());
    int errors = 0;
    do {
        failing_call++;
        calls = 0;
        errors += workload() != 0;
        if (objects) FAIL("failing call %d leaves %d OpenCL objects", failing_call, objects);
    } while (calls > failing_call);
    fprintf(stderr, "%d of %d failures were reported\n", errors, failing_call);
    CHECK(errors > failing_call / 2);
    return pass();
}
