// Counts the references to user objects. As in CUDA, a destructor runs on a thread of the
// runtime's, since it may take a lock that the thread which dropped the last reference holds. That
// thread first waits for the launches that used the object.
#include "runtime/work/user_objects.h"

typedef struct {
    Link link;
    Device *device;
    uint64_t context_id;
    cl_event done;
} Use;

typedef struct {
    cudaUserObject_t handle;
    cudaHostFn_t destroy;
    void *data;
    uint64_t references, held; // all of them, and those that graphs have
    List uses;                 // oldest first
} UserObject;

// The references that one graph has to an object.
typedef struct {
    Link link;
    UserObject *object;
    uint64_t count;
} Holding;

static void forget_use(Use *use) {
    list_remove(&use->link);
    clReleaseEvent(use->done);
    free(use);
}

// A reset waits for every launch. Asking after one that failed would fail the device again.
static bool predates_reset(const Use *use) {
    return !use->device->context || use->device->context_id != use->context_id;
}

static void *finish(void *data) {
    UserObject *object = data;
    for (Use *use; (use = FIRST(object->uses, Use, link)); forget_use(use))
        device_await_in_step(use->device, use->done);
    this_thread.in_callback = true;
    object->destroy(object->data);
    free(object);
    return NULL;
}

static Status drop(UserObject *object, uint64_t count) {
    pthread_t thread;
    object->references -= count;
    if (object->references) return cudaSuccess;
    handle_destroy(object->handle);
    for (Link *link = object->uses.first, *next; link; link = next) {
        next = link->next;
        if (predates_reset(ITEM(link, Use, link))) forget_use(ITEM(link, Use, link));
    }
    TRY(runtime_start_thread(&thread, finish, object));
    pthread_detach(thread);
    return cudaSuccess;
}

static bool is_count(unsigned count) { return count && count <= INT_MAX; }

static Status resolve(cudaUserObject_t handle, unsigned count, UserObject **object) {
    *object = handle_object(HANDLE_USER_OBJECT, handle);
    REQUIRE(*object && is_count(count));
    return cudaSuccess;
}

Status user_object_create(cudaUserObject_t *handle, void *data, cudaHostFn_t destroy,
                          unsigned references, unsigned flags) {
    REQUIRE(handle && destroy && is_count(references) && flags == cudaUserObjectNoDestructorSync);
    UserObject *object = malloc(sizeof *object);
    if (!object || !(*handle = handle_create(HANDLE_USER_OBJECT, object))) {
        free(object);
        return cudaErrorMemoryAllocation;
    }
    *object = (UserObject){*handle, destroy, data, references, 0, {0}};
    return cudaSuccess;
}

Status user_object_retain(cudaUserObject_t handle, unsigned count) {
    UserObject *object;
    TRY(resolve(handle, count, &object));
    object->references += count;
    return cudaSuccess;
}

// The references that graphs hold are not the program's to release.
Status user_object_release(cudaUserObject_t handle, unsigned count) {
    UserObject *object;
    TRY(resolve(handle, count, &object));
    REQUIRE(count <= object->references - object->held);
    return drop(object, count);
}

static Holding *find_holding(const Graph *graph, const UserObject *object) {
    FOR_EACH(Holding, holding, graph->holdings, link)
        if (holding->object == object) return holding;
    return NULL;
}

// Takes a holding that the graph has for the object, or NULL.
static Status hold(Graph *graph, Holding *holding, UserObject *object, uint64_t count) {
    if (!holding) {
        if (!(holding = calloc(1, sizeof *holding))) return cudaErrorMemoryAllocation;
        holding->object = object;
        list_append(&graph->holdings, &holding->link);
    }
    holding->count += count;
    object->held += count;
    object->references += count;
    return cudaSuccess;
}

static Status let_go(Holding *holding, uint64_t count) {
    UserObject *object = holding->object;
    object->held -= count;
    holding->count -= count;
    if (!holding->count) {
        list_remove(&holding->link);
        free(holding);
    }
    return drop(object, count);
}

Status user_object_give(cudaGraph_t graph_handle, cudaUserObject_t handle, unsigned count,
                        unsigned flags) {
    Graph *graph;
    UserObject *object;
    TRY(graph_resolve(graph_handle, &graph));
    TRY(resolve(handle, count, &object));
    REQUIRE(!flags ||
            (flags == cudaGraphUserObjectMove && count <= object->references - object->held));
    TRY(hold(graph, find_holding(graph, object), object, count));
    return flags ? drop(object, count) : cudaSuccess;
}

Status user_object_take_back(cudaGraph_t graph_handle, cudaUserObject_t handle, unsigned count) {
    Graph *graph;
    UserObject *object;
    TRY(graph_resolve(graph_handle, &graph));
    TRY(resolve(handle, count, &object));
    Holding *holding = find_holding(graph, object);
    return holding ? let_go(holding, smaller(count, holding->count)) : cudaSuccess;
}

Status user_objects_copy(const Graph *graph, Graph *clone) {
    FOR_EACH(Holding, holding, graph->holdings, link)
        TRY(hold(clone, NULL, holding->object, holding->count));
    return cudaSuccess;
}

static Status note_use(UserObject *object, Stream *stream) {
    Use *use;
    cl_event mark;
    while ((use = FIRST(object->uses, Use, link)) &&
           (predates_reset(use) || command_status(use->device, use->done) != cudaErrorNotReady))
        forget_use(use);
    TRY(stream_mark(stream, &mark));
    if (!(use = malloc(sizeof *use))) return cudaErrorMemoryAllocation;
    clRetainEvent(mark);
    *use = (Use){.device = stream->device, .context_id = stream->device->context_id, .done = mark};
    list_append(&object->uses, &use->link);
    return cudaSuccess;
}

Status user_objects_launched(const Graph *graph, Stream *stream) {
    FOR_EACH(Holding, holding, graph->holdings, link) TRY(note_use(holding->object, stream));
    return cudaSuccess;
}

void user_objects_release(Graph *graph) {
    for (Holding *holding; (holding = FIRST(graph->holdings, Holding, link));)
        let_go(holding, holding->count);
}
