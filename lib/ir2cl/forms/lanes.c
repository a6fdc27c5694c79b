// Makes the lanes form, in which one work-item runs many threads, as suits a CPU. The code between
// two synchronisation points becomes a region: a function of the thread's index, which a loop over
// threads calls and a vectoriser can widen. Saved values and local variables become arrays, with an
// element for each thread. print/lanes.c writes the scheduler that calls the regions.
//
// A kernel whose threads can only meet in the same place runs in step: the earliest point at which
// any thread stands is run next, and uniform registers are read once, before the loop. For any
// other, lib/device/lanes.cl schedules one warp's lanes at a time.
#include "ir2cl/forms/forms.h"
#include "ir2cl/forms/widen.h"

enum { MOST_INLINED_INSTRUCTIONS = 5000, MOST_BRIEF_INSTRUCTIONS = 100 };
enum { PASSING_WEIGHT = 8 }; // in instructions, of a value that waits all through a region
enum { SCRATCH_BYTES = 16 }; // see cocl_lanes_meet

typedef struct {
    Form *form;
    Cut cut;
    Map registers;   // alloca -> its FormRegister
    size_t *ways_in; // for each point, the stops that lead to it
} Maker;

// Keeping step costs more than it saves when lanes are missing. Those that remain then run an inner
// loop to its end.
static bool may_run_alone(const Cut *cut, size_t number) {
    const Point *point = &cut->points.items[number];
    return point->is_turn && !point->is_together &&
           (number == 1 || !is_in_loop(point[-1].node, point->node));
}

static void let_run_alone(const Point *turn, const Map *copies) {
    Value stopping = map_get(copies, turn->stopping), resumed = map_get(copies, turn->resumed);
    Builder builder = at_end(split_before(resumed));
    LLVMBuildBr(builder, LLVMGetInstructionParent(resumed));
    builder = at_end(split_before(stopping));
    LLVMBuildCondBr(builder, build_primitive(builder, PRIMITIVE_IS_ALONE, I1, NO_ARGUMENTS),
                    LLVMGetInstructionParent(resumed), LLVMGetInstructionParent(stopping));
}

static NextPoint find_next_point(Maker *maker, const Point *from, Value region, size_t *next) {
    const Cut *cut = &maker->cut;
    TEMPORARY Values instructions = instructions_of(region);
    bool stays_together = from->is_together;
    size_t stops = 0;
    EACH(store, instructions) {
        if (address_of(store) != cut->registers.items[REGISTER_POINT].variable) continue;
        stops++;
        *next = LLVMConstIntGetZExtValue(operand(store, 0));
        if (*next != POINT_EXITED) maker->ways_in[*next]++;
        stays_together &= *next == POINT_EXITED || cut->points.items[*next].is_together;
    }
    // No thread stands before the last point when it runs.
    if (stops == 1 && *next == POINT_EXITED && from == &cut->points.items[cut->points.count - 1])
        return NEXT_IS_FIXED;
    if (!stays_together) return NEXT_IS_EARLIEST;
    return stops == 1 ? NEXT_IS_FIXED : NEXT_IS_SHARED;
}

// One way out may save a register in which, on another, an earlier value still waits.
static void keep_waiting(const Maker *maker, Value region, Value stopping, const Map *locals,
                         Map *reads) {
    size_t number = LLVMConstIntGetZExtValue(operand(stopping, 0));
    if (number == POINT_EXITED) return;
    const Point *point = &maker->cut.points.items[number];
    Value start = LLVMGetBasicBlockTerminator(LLVMGetEntryBasicBlock(region));
    TEMPORARY Map saved = {0};
    for (Value store = stopping; store; store = LLVMGetNextInstruction(store))
        if (LLVMIsAStoreInst(store)) map_put(&saved, operand(store, 1), store);
    for (size_t i = 0; i < point->waiting_count; i++) {
        const FormRegister *held = &maker->cut.registers.items[point->waiting[i]];
        Value local = map_get(locals, held->variable);
        if (!local || map_get(&saved, local)) continue;
        Value read = map_get(reads, held->variable);
        if (!read) read = LLVMBuildLoad2(before(start), held->type, held->variable, "");
        map_put(reads, held->variable, read);
        LLVMBuildStore(before(stopping), read, local);
    }
}

// Registers are written in one place, at the end. If each way out wrote its own, the compiler would
// merge those into stores through a choice of pointers, which vectorise badly.
static void gather_saves(const Maker *maker, Value region, Value end, Value unwanted) {
    TEMPORARY Values instructions = instructions_of(region);
    Values stops = {0};
    TEMPORARY Map locals = {0}, reads = {0};
    EACH(store, instructions) {
        Value variable = LLVMIsAStoreInst(store) ? operand(store, 1) : NULL;
        if (!variable || !map_get(&maker->registers, variable)) continue;
        Value local = map_get(&locals, variable);
        if (!local) {
            Type type = LLVMGetAllocatedType(variable);
            local = LLVMBuildAlloca(at_entry(region), type, name_of(variable));
            map_put(&locals, variable, local);
            if (end && variable != unwanted) copy_variable(before(end), local, variable);
        }
        LLVMSetOperand(store, 1, local);
        if (variable == maker->cut.registers.items[REGISTER_POINT].variable) PUSH(stops, store);
    }
    EACH(restore, instructions)
        if (LLVMIsALoadInst(restore) && map_get(&maker->registers, operand(restore, 0)))
            map_put(&reads, operand(restore, 0), restore);
    EACH(stopping, stops) keep_waiting(maker, region, stopping, &locals, &reads);
}

static void lower_accesses(const Maker *maker, Value region) {
    TEMPORARY Values instructions = instructions_of(region);
    EACH(access, instructions) {
        Value pointer = address_of(access);
        if (!pointer) continue;
        // A vectoriser would make it plain, and another block may be waiting for it.
        if (space_of(pointer) == SPACE_GLOBAL && !is_plain_access(access)) keep_scalar(access);
        const FormRegister *held = map_get(&maker->registers, pointer);
        if (held) lower_register_access(access, (size_t)(held - maker->cut.registers.items));
    }
}

static FormRegion make_region(Maker *maker, size_t point) {
    Value kernel = maker->form->function;
    Value region =
        LLVMAddFunction(LLVMGetGlobalParent(kernel), format("%s.%zu", name_of(kernel), point),
                        LLVMFunctionType(VOID, NULL, 0, false));
    Block entry = LLVMAppendBasicBlock(region, "start");
    Blocks blocks = reachable_from(maker->cut.points.items[point].resume);
    TEMPORARY Map copies = {0};
    EACH(array, maker->cut.arrays) {
        map_put(&copies, array.variable,
                build_primitive(at_end(entry), PRIMITIVE_ARRAY, LLVMTypeOf(array.variable),
                                ARGUMENTS(int32((uint32_t)array_index))));
    }
    EACH(block, blocks)
        FOR_INSTRUCTIONS(access, block) {
            Value variable = address_of(access);
            if (variable && LLVMIsAAllocaInst(variable) && !map_get(&maker->registers, variable) &&
                !map_get(&copies, variable))
                map_put(&copies, variable,
                        LLVMBuildAlloca(at_end(entry), LLVMGetAllocatedType(variable),
                                        name_of(variable)));
        }
    clone_blocks(blocks, region, &copies);
    LLVMBuildBr(at_end(entry), LLVMGetNextBasicBlock(entry));
    if (may_run_alone(&maker->cut, point)) let_run_alone(&maker->cut.points.items[point], &copies);
    size_t next = POINT_EXITED;
    NextPoint rule = find_next_point(maker, &maker->cut.points.items[point], region, &next);
    Value meet = map_get(&copies, LLVMGetFirstInstruction(maker->cut.meet));
    bool knows_next = maker->form->is_in_step && rule == NEXT_IS_FIXED;
    gather_saves(maker, region, meet,
                 knows_next ? maker->cut.registers.items[REGISTER_POINT].variable : NULL);
    lower_accesses(maker, region);
    return (FormRegion){.function = region, .next_rule = rule, .next = next};
}

static uint32_t state_bytes_of(const Form *form) {
    uint64_t bytes = form->kernel->info->frame_bytes;
    EACH(held, form->cut.registers) bytes += size_of(held.type);
    EACH(array, form->cut.arrays) bytes += array.bytes;
    return (uint32_t)bytes;
}

// A shuffle needs no other warp. So one that can only follow the point before it runs straight
// after that, while the warp's values are still in the CPU's registers.
static bool may_run_on(const Maker *maker, size_t number) {
    const Point *points = maker->cut.points.items;
    const FormRegion *region = &maker->form->regions.items[number];
    size_t next = number + 1;
    return next < maker->cut.points.count && points[number].is_together &&
           points[next].is_together && maker->ways_in[next] == 1 &&
           region->next_rule == NEXT_IS_FIXED && region->next == next &&
           points[next].is_permutation;
}

static void weigh_regions(const Maker *maker) {
    Form *form = maker->form;
    size_t total = 0;
    bool next_is_brief = false;
    for (size_t i = form->regions.count; i-- > 0;) {
        FormRegion *region = &form->regions.items[i];
        const Point *point = &maker->cut.points.items[i];
        TEMPORARY Values instructions = instructions_of(region->function);
        size_t size =
            instructions.count + PASSING_WEIGHT * (point->waiting_count - point->restored_count);
        bool is_brief = size <= MOST_BRIEF_INSTRUCTIONS;
        region->runs_on = next_is_brief && may_run_on(maker, i);
        region->is_unrolled = is_brief && (point->is_permutation || region->runs_on);
        next_is_brief = is_brief;
        total += size;
    }
    form->is_large = total > MOST_INLINED_INSTRUCTIONS;
}

// Each launch has a new buffer of parameters, so a register must not point into that.
static bool can_pause(const Kernel *kernel, const Cut *cut) {
    bool has_buffer = kernel->indexed_end > kernel->indexed_begin && !kernel->indexed_by_value;
    EACH(held, cut->registers)
        if (has_buffer && held.type == pointer_type(SPACE_GLOBAL)) return false;
    return (kernel->info->flags & KERNEL_WAITS) != 0;
}

void make_lanes(Form *form, bool is_in_step) {
    form->is_in_step = is_in_step;
    form->cut = cut_kernel(form->function, is_in_step);
    Maker maker = {.form = form, .cut = form->cut, .ways_in = NEW(size_t, form->cut.points.count)};
    LLVMBuildRetVoid(at_end(maker.cut.meet));
    EACH(held, maker.cut.registers)
        map_put(&maker.registers, held.variable, &maker.cut.registers.items[held_index]);
    for (size_t point = 0; point < maker.cut.points.count; point++)
        PUSH(form->regions, make_region(&maker, point));
    weigh_regions(&maker);
    form->can_pause = can_pause(form->kernel, &form->cut);
    form->info.state_bytes = state_bytes_of(form);
    form->info.scratch_bytes = SCRATCH_BYTES;
    LLVMDeleteFunction(form->function);
    form->function = NULL;
}
