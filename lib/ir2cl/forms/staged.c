// Makes the direct form for a kernel whose threads part. OpenCL lets no work-item skip a barrier or
// a sub-group function. So in each section (sections.h) every work-item goes through every
// synchronisation point, in the order of the code, and runs the part after it, a stage, only if its
// thread stands there. A loop around points turns until no thread is left in it.
//
// Where a thread's partners may be elsewhere, it goes on only if they have come, and the whole
// section is passed through again until all have left it. lib/device/waiting.cl keeps those rules.
#include "ir2cl/forms/forms.h"
#include "ir2cl/ir/threads.h"

enum { ANY_THREAD_BYTES = 16 }; // see cocl_any_thread

// A thread that waits has its point's kind, or SERVED, beside the point's number; see waiting.cl.
enum { KIND_SHIFT = 16, SERVED = 15 << KIND_SHIFT };

typedef struct {
    Form *form;
    Cut cut;
    bool may_fail;
    const Section *section;
    Block open; // where the next stage goes; the builder is left at its end
} Stager;

static Value load_register(const Stager *stager, size_t place) {
    return read_register(&stager->cut, place, at_end(stager->open));
}

static void store_register(const Stager *stager, size_t place, Value value) {
    LLVMBuildStore(at_end(stager->open), value, stager->cut.registers.items[place].variable);
}

static Block add_block(const Stager *stager, const char *name) {
    return LLVMAppendBasicBlock(stager->form->function, name);
}

static void open_block(Stager *stager, Block block) { at_end(stager->open = block); }

static Block begin_turns(Stager *stager) {
    Block top = add_block(stager, "turn");
    LLVMBuildBr(at_end(stager->open), top);
    open_block(stager, top);
    return top;
}

// Goes to `next` unless the condition holds, and gives that block.
static Block branch_if(Stager *stager, Value condition, Block target) {
    Block next = add_block(stager, "stage");
    LLVMBuildCondBr(at_end(stager->open), condition, target, next);
    open_block(stager, next);
    return next;
}

static void run_part(Stager *stager, Block resume, Value is_here) {
    TEMPORARY Map copies = {0};
    clone_blocks(reachable_from(resume), stager->form->function, &copies);
    Block start = LLVMValueAsBasicBlock(map_get(&copies, LLVMBasicBlockAsValue(resume)));
    Block end = LLVMValueAsBasicBlock(map_get(&copies, LLVMBasicBlockAsValue(stager->cut.meet)));
    Block next = branch_if(stager, is_here, start);
    LLVMBuildBr(at_end(end), next);
    open_block(stager, next);
}

// Whether any thread says yes, of those that one of lib/device's questions is put to.
static Value ask(Stager *stager, const char *question, Value yes, Polls polls) {
    use_exchange_scratch(stager->form);
    stager->form->info.scratch_bytes = ANY_THREAD_BYTES;
    if (polls > stager->form->polls) stager->form->polls = polls;
    return synchronised_call(question, I1, ARGUMENTS(yes));
}

static Value any_lane(Stager *stager, Value yes) {
    return ask(stager, "__cocl_any_lane", yes, POLLS_LANES);
}

// A bit for each SyncKind among the points from `first` to before `end`.
static uint32_t kinds_among(const Stager *stager, size_t first, size_t end) {
    uint32_t kinds = 0;
    for (size_t i = first; i < end; i++) kinds |= 1u << stager->cut.points.items[i].sync->kind;
    return kinds;
}

static bool has_barrier(uint32_t kinds) {
    return kinds & (1u << SYNC_KIND_BARRIER | 1u << SYNC_KIND_COUNT);
}

static bool has_lane_point(uint32_t kinds) { return kinds >> SYNC_KIND_YIELD; }

static Value mask_at(const Stager *stager, const Point *at) {
    return at->fixed_mask ? at->fixed_mask : load_register(stager, REGISTER_MASK);
}

// Decides which of the threads at a point go on. It leaves them with the point's plain number.
static void choose_arrivals(Stager *stager, const Point *at, Value number) {
    Value standing = load_register(stager, REGISTER_POINT);
    if (at->sync->scope == SYNC_YIELD && stager->may_fail) {
        Value context = build_context(stager->form->kernel, stager->form->function);
        Value has_failed =
            build_call(at_end(stager->open), "__cocl_has_failed", I1, ARGUMENTS(context));
        Value gives_up = bit_and(compare(LLVMIntEQ, standing, number), has_failed);
        store_register(stager, REGISTER_POINT, choose(gives_up, int32(POINT_EXITED), standing));
    }
    if (at->sync->scope != SYNC_WARP && at->sync->scope != SYNC_CONVERGE) return;
    use_exchange_scratch(stager->form);
    Value mask = mask_at(stager, at);
    Value all_stay = LLVMConstInt(I1, stager->section->precedes_barrier, false);
    Value masks_vary = LLVMConstInt(I1, !at->fixed_mask, false);
    store_register(stager, REGISTER_POINT,
                   synchronised_call("__cocl_arrive", I32,
                                     ARGUMENTS(int32(at->sync->kind), number, all_stay, masks_vary,
                                               standing, mask)));
}

static void operate(Stager *stager, const Point *at, Value is_here) {
    if (at->sync->orders_memory && !at->matrix) build_ordering(at->sync);
    if (!at->has_result) return;
    use_exchange_scratch(stager->form);
    Value mask = mask_at(stager, at), value = load_register(stager, REGISTER_VALUE);
    Value source = load_register(stager, REGISTER_SOURCE);
    Value result = build_primitive(
        the_builder(), PRIMITIVE_STAGE, I32,
        ARGUMENTS(int32(at->sync->kind), is_here, mask, value, source, int32(at->reach)));
    store_register(stager, REGISTER_VALUE, choose(is_here, result, value));
}

// Threads that are elsewhere bring zeros, and keep their words for the instruction that they are
// at.
static void operate_on_matrices(Stager *stager, const Point *at, Value is_here) {
    Block operation = add_block(stager, "matrices");
    Block next = branch_if(stager, any_lane(stager, is_here), operation);
    open_block(stager, operation);
    Values words = {0};
    for (unsigned i = 0; i < at->given_words; i++)
        PUSH(words, choose(is_here, load_register(stager, FIRST_SAVED_REGISTER + i), int32(0)));
    Value results = build_matrix_call(at->matrix, words);
    for (unsigned i = 0; i < at->made_words; i++) {
        Value kept = load_register(stager, FIRST_SAVED_REGISTER + i);
        store_register(stager, FIRST_SAVED_REGISTER + i,
                       choose(is_here, element_of(results, i), kept));
    }
    LLVMBuildBr(the_builder(), next);
    open_block(stager, next);
}

static void add_stage(Stager *stager, size_t point) {
    const Point *at = &stager->cut.points.items[point];
    bool waits = stager->section->waits;
    Value number = int32((uint32_t)point);
    if (waits) choose_arrivals(stager, at, number);
    Value standing = load_register(stager, REGISTER_POINT);
    if (!waits || at->sync->scope != SYNC_BLOCK)
        operate(stager, at, compare(LLVMIntEQ, standing, number));
    if (waits && at->sync->scope <= SYNC_WARP)
        standing =
            choose(compare(LLVMIntEQ, standing, int32((uint32_t)point | SERVED)), number, standing);
    Value is_here = compare(LLVMIntEQ, standing, number);
    if (at->matrix) operate_on_matrices(stager, at, is_here);
    run_part(stager, at->resume, is_here);
}

static size_t end_of_loop(const Stager *stager, size_t point, const FlowNode *loop) {
    while (point < stager->section->last && is_in_loop(stager->cut.points.items[point].node, loop))
        point++;
    return point;
}

// Those who go through the same stages must make the same number of turns.
static Value turns_again(Stager *stager, size_t first, size_t end) {
    Value place = minus(load_register(stager, REGISTER_POINT), int32((uint32_t)first));
    Value is_inside = compare(LLVMIntULT, place, int32((uint32_t)(end - first)));
    uint32_t kinds = kinds_among(stager, first, end);
    if (has_barrier(kinds) && !stager->section->waits)
        return ask(stager, "__cocl_any_thread", is_inside, POLLS_THREADS);
    return has_lane_point(kinds) ? any_lane(stager, is_inside) : is_inside;
}

// Adds the stages of the points from `point` to before `end`, which lie in a loop. One that polls
// turns once in each pass through the section, so that the thread that it waits for gets to run.
static void add_stages(Stager *stager, size_t point, size_t end, const FlowNode *loop) {
    while (point < end) {
        const FlowNode *inner = stager->cut.points.items[point].node->loop;
        if (inner == loop) {
            add_stage(stager, point++);
            continue;
        }
        while (inner->outer != loop) inner = inner->outer;
        size_t past = end_of_loop(stager, point, inner);
        bool polls = kinds_among(stager, point, past) & 1u << SYNC_KIND_YIELD;
        Block top = polls ? NULL : begin_turns(stager);
        add_stages(stager, point, past, inner);
        if (top) branch_if(stager, turns_again(stager, point, past), top);
        point = past;
    }
}

// Serves the lanes whose partners are at other points, and reports those whose partners never come.
static void pair_up(Stager *stager, uint32_t kinds) {
    Value standing = load_register(stager, REGISTER_POINT);
    Value mask = load_register(stager, REGISTER_MASK);
    Value value = load_register(stager, REGISTER_VALUE);
    Value source = load_register(stager, REGISTER_SOURCE);
    Value all_stay = LLVMConstInt(I1, stager->section->precedes_barrier, false);
    Value outcome =
        synchronised_call("__cocl_pair_up", LLVMVectorType(I32, 4),
                          ARGUMENTS(int32(kinds), all_stay, standing, mask, value, source));
    store_register(stager, REGISTER_POINT, element_of(outcome, 0));
    store_register(stager, REGISTER_VALUE, element_of(outcome, 1));
    Value is_stranded = is_nonzero(element_of(outcome, 2));
    Value number = low_bits(standing, KIND_SHIFT, false);

    Block stranded = add_block(stager, "deadlock");
    Block next = branch_if(stager, is_stranded, stranded);
    report_deadlock(stager->form, LLVMBuildBr(at_end(stranded), next), number);
    open_block(stager, next);
}

// Passes through the stages until each thread has left the section or stands at a barrier.
static void add_passes(Stager *stager, uint32_t kinds) {
    const Section *section = stager->section;
    Block top = has_lane_point(kinds) ? begin_turns(stager) : NULL;
    add_stages(stager, section->first, section->last, section->loop);
    if (!top) return;
    Value standing = load_register(stager, REGISTER_POINT);
    Value is_busy = pure_call("__cocl_is_busy", I1, ARGUMENTS(standing));
    Block again = add_block(stager, "again");
    Block next = branch_if(stager, any_lane(stager, is_busy), again);
    open_block(stager, again);
    if (kinds >> SYNC_KIND_WARP) pair_up(stager, kinds);
    LLVMBuildBr(at_end(stager->open), top);
    open_block(stager, next);
}

// One barrier serves all the section's, once every thread that is left stands at one of them.
static void add_barrier_turns(Stager *stager, uint32_t kinds) {
    Block top = begin_turns(stager);
    add_passes(stager, kinds);
    Value standing = load_register(stager, REGISTER_POINT);
    if (kinds & 1u << SYNC_KIND_COUNT) {
        Value value = load_register(stager, REGISTER_VALUE);
        Value counts =
            compare(LLVMIntEQ, shift_right(standing, KIND_SHIFT), int32(SYNC_KIND_COUNT));
        Value vote = choose(counts, value, int32(0));
        store_register(stager, REGISTER_VALUE,
                       build_primitive(the_builder(), PRIMITIVE_COUNT_VOTES, I32, ARGUMENTS(vote)));
    }
    Value stays = compare(LLVMIntNE, standing, int32(POINT_EXITED));
    store_register(stager, REGISTER_POINT,
                   choose(stays, bit_or(standing, int32(SERVED)), standing));
    branch_if(stager, ask(stager, "__cocl_any_at_barrier", stays, POLLS_THREADS), top);
    stager->form->has_costly_passes |= has_lane_point(kinds);
}

// A thread that has left the section counts as exited, and one at a barrier waits from the start.
static void mark_stops(const Stager *stager) {
    const Section *section = stager->section;
    const Point *points = stager->cut.points.items;
    LLVMSetOperand(points[section->last].stopping, 0, int32(POINT_EXITED));
    for (size_t i = section->first; section->waits && i < section->last; i++)
        if (points[i].sync->scope == SYNC_BLOCK)
            LLVMSetOperand(points[i].stopping, 0,
                           int32((uint32_t)i | (uint32_t)points[i].sync->kind << KIND_SHIFT));
}

static void stage_section(Stager *stager, const Section *section) {
    stager->section = section;
    mark_stops(stager);
    open_block(stager, add_block(stager, "section"));
    LLVMSetSuccessor(section->jump, 0, stager->open);
    // Otherwise the registers would seem to be in use from one section to the next.
    EACH(held, stager->cut.registers) store_register(stager, held_index, LLVMConstNull(held.type));
    run_part(stager, section->start, LLVMConstInt(I1, true, false));
    uint32_t kinds = kinds_among(stager, section->first, section->last);
    if (!section->waits)
        add_stages(stager, section->first, section->last, section->loop);
    else if (has_barrier(kinds))
        add_barrier_turns(stager, kinds);
    else
        add_passes(stager, kinds);
    LLVMBuildBr(at_end(stager->open), stager->cut.points.items[section->last].resume);
}

static bool reports_faults(Value function) {
    TEMPORARY Values instructions = instructions_of(function);
    EACH(instruction, instructions)
        if (primitive_of(instruction) == PRIMITIVE_REPORT) return true;
    return false;
}

void make_staged(Form *form, Across warps) {
    Stager stager = {.form = form, .may_fail = reports_faults(form->function)};
    Sections sections = mark_sections(form->function, warps, stager.may_fail);
    form->cut = stager.cut = cut_sections(form->function, &sections);
    LLVMBuildBr(at_end(stager.cut.entry), stager.cut.points.items[0].resume);
    make_direct(form);
    EACH(section, sections.all) stage_section(&stager, section);
    LLVMBuildUnreachable(at_end(stager.cut.meet));
    uint32_t kinds = kinds_among(&stager, 1, stager.cut.points.count);
    if (kinds & 1u << SYNC_KIND_YIELD) form->info.flags |= FORM_WARPS_POLL;
}
