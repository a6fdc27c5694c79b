// The form in which one work-item runs many threads. The code between two points becomes a function
// of the thread's index, which a loop over threads calls and a vectoriser can widen. Registers and
// local variables become arrays, with an element for each thread.
//
// In step, the earliest point at which any thread stands is run next, and uniform registers are
// read once, before the loop. Otherwise lib/device/lanes.cl schedules one warp's lanes at a time.
#include "ir2cl/forms/cut.h"

#include "ir2cl/forms/pausing.h"
#include "ir2cl/forms/widen.h"
#include "ir2cl/pointers/lower_pointers.h"
#include "ir2cl/print/print.h"

enum { MOST_INLINED_INSTRUCTIONS = 5000, MOST_BRIEF_INSTRUCTIONS = 100 };
enum { SCRATCH_BYTES = 16 }; // see cocl_lanes_meet

typedef struct {
    Form *form;
    Cut cut;
    Map registers; // alloca -> its Register
    const char *entry;
    bool is_in_step;
    VECTOR(const char *) nexts; // in step, OpenCL C for the point that follows each
    size_t *ways_in;            // for each point, the stops that lead to it
} Maker;

static const char *element_of(const Maker *maker, const Register *held) {
    bool is_saved = held - maker->cut.registers.items >= FIRST_SAVED_REGISTER;
    return format(is_saved ? "cocl_saved->%s[cocl_index]" : "cocl_lanes->%s[cocl_index]",
                  held->name);
}

static void use_state(const Maker *maker, Value access) {
    const Register *held = map_get(&maker->registers, address_of(access));
    if (!held) return;
    const char *element = element_of(maker, held);
    const char *readings[] = {
        [VARYING] = element,
        [SAME_IN_ROW] = format("(" IN_ROWS SAME_PREFIX ".%s : %s)", held->name, element),
        [SAME_IN_BLOCK] = format(SAME_PREFIX ".%s", held->name),
    };
    spell_register(access, readings[held->sameness], element);
}

static const struct {
    const char *call, *text;
} indices[] = {
    {"__cocl_thread_x", "=cocl_x"},
    {"__cocl_thread_y", "=cocl_y"},
    {"__cocl_thread_z", "=cocl_z"},
    {"__cocl_block_x", "=cocl_block.x"},
    {"__cocl_block_y", "=cocl_block.y"},
    {"__cocl_block_z", "=cocl_block.z"},
    {"__cocl_grid_size_x", "=cocl_grid.x"},
    {"__cocl_grid_size_y", "=cocl_grid.y"},
    {"__cocl_grid_size_z", "=cocl_grid.z"},
    {"__cocl_lane", "=cocl_index % 32"},
    {FRAME_CALL, "=(char *)cocl_saved->frame[cocl_index]"},
};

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
    LLVMBuildCondBr(builder, build_pure_call(builder, "=cocl_is_alone", I1, NO_ARGUMENTS),
                    LLVMGetInstructionParent(resumed), LLVMGetInstructionParent(stopping));
}

// OpenCL C for the point to run after a region, or NULL if the whole block goes on to `next`.
static const char *find_next_point(Maker *maker, const Point *from, Value region, uint64_t *next) {
    const Cut *cut = &maker->cut;
    Values instructions = instructions_of(region);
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
        return NULL;
    if (!stays_together) return "cocl_lanes_earliest(&cocl_lanes)";
    return stops == 1 ? NULL : "cocl_lanes.point[0]";
}

// Registers are written in one place, at the end. If each way out wrote its own, the compiler would
// merge those into stores through a choice of pointers, which vectorise badly.
static void gather_saves(const Maker *maker, Value region, Value end, Value unwanted) {
    Values instructions = instructions_of(region);
    Map locals = {0};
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
    }
}

static Value make_region(Maker *maker, size_t point) {
    Value kernel = maker->form->function;
    Value region =
        LLVMAddFunction(LLVMGetGlobalParent(kernel), format("%s.%zu", name_of(kernel), point),
                        LLVMFunctionType(VOID, NULL, 0, false));
    Block entry = LLVMAppendBasicBlock(region, "start");
    Blocks blocks = reachable_from(maker->cut.points.items[point].resume);
    Map copies = {0};
    EACH(array, maker->cut.arrays) {
        const char *text = format("=(char *)cocl_saved->array%zu[cocl_index]", array_index);
        map_put(&copies, array,
                build_pure_call(at_end(entry), text, LLVMTypeOf(array), NO_ARGUMENTS));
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
    uint64_t next = POINT_EXITED;
    const char *choice = find_next_point(maker, &maker->cut.points.items[point], region, &next);
    PUSH(maker->nexts, choice ? choice : format("%llu", (unsigned long long)next));
    Value meet = map_get(&copies, LLVMGetFirstInstruction(maker->cut.meet));
    gather_saves(maker, region, meet,
                 maker->is_in_step && !choice ? maker->cut.registers.items[REGISTER_POINT].variable
                                              : NULL);

    Values instructions = instructions_of(region);
    EACH(instruction, instructions) {
        if (address_of(instruction)) {
            // A vectoriser would make it plain, and another block may be waiting for it.
            if (space_of(address_of(instruction)) == SPACE_GLOBAL && !is_plain_access(instruction))
                keep_scalar(instruction);
            use_state(maker, instruction);
            continue;
        }
        for (size_t i = 0; i < COUNT_OF(indices); i++) {
            if (!is_call_to(instruction, indices[i].call)) continue;
            replace(instruction, build_pure_call(before(instruction), indices[i].text,
                                                 LLVMTypeOf(instruction), NO_ARGUMENTS));
            break;
        }
    }
    return region;
}

static void declare_state(Maker *maker) {
    Form *form = maker->form;
    Text saved = {0}, same = {0};
    uint64_t bytes = 4 * FIRST_SAVED_REGISTER + form->kernel->info->frame_bytes;
    for (size_t i = FIRST_SAVED_REGISTER; i < maker->cut.registers.count; i++) {
        const Register *held = &maker->cut.registers.items[i];
        Type type = LLVMGetAllocatedType(held->variable);
        const char *name = format("%s[COCL_LANES]", held->name);
        append(&saved, "    %s;\n", declaration(type == I1 ? I8 : type, name));
        if (held->sameness) append(&same, "    %s;\n", declaration(type, held->name));
        bytes += size_of(type);
    }
    EACH(array, maker->cut.arrays) {
        append(&saved, "    %s;\n",
               array_declaration(array, format("array%zu[COCL_LANES]", array_index)));
        bytes += alloca_bytes(array);
    }
    const char *frame = frame_declaration(form->kernel, "frame[COCL_LANES]");
    if (frame) append(&saved, "    %s;\n", frame);
    form->info.state_bytes = (uint32_t)bytes;
    append(&form->declarations,
           "typedef struct {\n%s} %s_saved;\n\ntypedef struct {\n%s} %s_same;\n\n",
           saved.length ? saved.chars : "    char nothing;\n", maker->entry,
           same.length ? same.chars : "    char nothing;\n", maker->entry);
}

// What the chosen lanes of one warp do before they go on.
static const char *exchange_text(const Point *point) {
    if (point->source) return format("COCL_PERMUTE(%s)", point->source);
    if (!point->has_result || point->sync->scope == SYNC_BLOCK) return "(void)0";
    return format("cocl_lanes_exchange(&cocl_lanes, cocl_warp, cocl_chosen, COCL_SYNC_%s)",
                  point->sync->kind);
}

static bool is_brief(const Maker *maker, size_t number) {
    Value region = maker->form->regions.items[number].function;
    return instructions_of(region).count <= MOST_BRIEF_INSTRUCTIONS;
}

// A shuffle needs no other warp. So one that can only follow the point before it runs straight
// after that, while the warp's values are still in the CPU's registers.
static bool runs_on(const Maker *maker, size_t number) {
    const Point *points = maker->cut.points.items;
    size_t next = number + 1;
    return next < maker->cut.points.count && points[number].is_together &&
           points[next].is_together && maker->ways_in[next] == 1 &&
           equal(maker->nexts.items[number], format("%zu", next)) && points[next].source &&
           is_brief(maker, next);
}

static void write_run(Maker *maker, size_t number) {
    const Point *point = &maker->cut.points.items[number];
    bool is_unrolled = is_brief(maker, number) && (point->source || runs_on(maker, number));
    append(&maker->form->opening,
           "                %s(%s_recall, %s, %s,\n"
           "                    %s(COCL_ARGUMENTS, COCL_THREAD_ARGUMENTS));\n",
           point->is_together ? "COCL_RUN_ALL" : "COCL_RUN_STANDING", maker->entry,
           is_unrolled ? "COCL_BRIEF" : "COCL_USUAL", exchange_text(point),
           maker->form->regions.items[number].name);
}

// Gives the last point that the step runs.
static size_t write_step(Maker *maker, size_t number) {
    Text *out = &maker->form->opening;
    const Point *point = &maker->cut.points.items[number];
    append(out, "        case %zu:\n", number);
    if (point->has_result && point->sync->scope == SYNC_BLOCK)
        append(out, "            cocl_lanes_count(&cocl_lanes, %s);\n",
               point->is_together ? "COCL_ANYWHERE" : "cocl_point");
    append(out, "            %s{\n", point->is_together ? "COCL_BY_WARPS " : "");
    write_run(maker, number);
    while (runs_on(maker, number)) write_run(maker, ++number);
    append(out, "            }\n            cocl_point = %s;\n            break;\n",
           maker->nexts.items[number]);
    return number;
}

static void declare_recall(Maker *maker) {
    Text *out = &maker->form->declarations;
    append(out, "COCL_INLINE void %s_recall(%s_same *same, %s_saved *saved, uint index) {\n",
           maker->entry, maker->entry, maker->entry);
    EACH(held, maker->cut.registers)
        if (held.sameness) append(out, "    same->%s = saved->%s[index];\n", held.name, held.name);
    append(out, "}\n\n");
}

static void write_stepping_schedule(Maker *maker) {
    Text *out = &maker->form->opening;
    declare_recall(maker);
    append(out, "    cocl_lanes_retire_absent(&cocl_lanes);\n"
                "    for (uint cocl_point = 0; cocl_point != COCL_EXITED;) {\n");
    write_pause(maker->form, &maker->cut, "cocl_point");
    append(out, "        switch (cocl_point) {\n");
    for (size_t point = 0; point < maker->cut.points.count;) point = write_step(maker, point) + 1;
    append(out, "        }\n        cocl_lanes_barrier();\n    }\n");
}

static void write_general_schedule(Maker *maker) {
    Form *form = maker->form;
    const char *entry = maker->entry, *kinds = point_kinds(&maker->cut);
    append(&form->declarations, "%s%s\n",
           point_table(&maker->cut, format("%s_kinds", entry), false),
           point_table(&maker->cut, format("%s_lines", entry), true));
    Text *out = &form->opening;
    append(out, "    cocl_lanes_begin(&cocl_lanes);\n    do {\n");
    write_pause(form, &maker->cut, NULL);
    append(out,
           "        for (uint cocl_warp = 0; cocl_warp < COCL_WARPS; cocl_warp++) {\n"
           "            for (uint cocl_chosen, cocl_point; (cocl_chosen = cocl_lanes_choose(\n"
           "                     &cocl_lanes, cocl_warp, %s_kinds, %s, &cocl_point));) {\n"
           "                switch (cocl_point) {\n",
           entry, kinds);
    EACH(region, form->regions) {
        append(out,
               "                case %zu: COCL_FOR_CHOSEN(%s(COCL_ARGUMENTS, "
               "COCL_THREAD_ARGUMENTS)); break;\n",
               region_index, region.name);
    }
    append(out,
           "                }\n"
           "            }\n"
           "        }\n"
           "    } while (cocl_lanes_meet(&cocl_lanes, %s_kinds, %s));\n"
           "    cocl_lanes_end(&cocl_lanes, %s_lines, 0x%llxul);\n",
           entry, kinds, entry, kernel_id(form->kernel->info->name));
    form->reports = true;
}

void make_lanes(Form *form, bool is_in_step) {
    Maker maker = {.form = form,
                   .cut = cut_kernel(form->function, is_in_step),
                   .entry = helper_prefix(form->kernel),
                   .is_in_step = is_in_step};
    maker.ways_in = NEW(size_t, maker.cut.points.count);
    LLVMBuildRetVoid(at_end(maker.cut.meet));
    EACH(held, maker.cut.registers)
        map_put(&maker.registers, held.variable, &maker.cut.registers.items[held_index]);
    for (size_t point = 0; point < maker.cut.points.count; point++) {
        Region region = {make_region(&maker, point), format("%s_part%zu", maker.entry, point)};
        PUSH(form->regions, region);
    }
    size_t size = 0;
    EACH(region, form->regions) size += instructions_of(region.function).count;
    form->is_large = size > MOST_INLINED_INSTRUCTIONS;
    declare_state(&maker);
    append(&form->opening,
           "    cocl_lane_state cocl_lanes COCL_VECTOR_ALIGNED;\n"
           "    %s_saved cocl_saved COCL_VECTOR_ALIGNED;\n"
           "    %s_same cocl_same = {0};\n",
           maker.entry, maker.entry);
    declare_pausing(form, &maker.cut);
    form->info.scratch_bytes = SCRATCH_BYTES;
    if (is_in_step)
        write_stepping_schedule(&maker);
    else
        write_general_schedule(&maker);
    LLVMDeleteFunction(form->function);
    form->function = NULL;
}
