// The form in which one work-item runs many threads. The code between two points becomes a function
// of the thread's index, which a loop over threads calls and a vectoriser can widen. Registers and
// local variables become arrays, with an element for each thread.
//
// If the whole block reaches each point together, each loop covers all of the work-item's threads,
// and uniform registers are read once, before it. Otherwise lib/device/lanes.cl picks the lanes of
// one warp at a time.
#include "ir2cl/forms/cut.h"

#include "ir2cl/pointers/lower_pointers.h"
#include "ir2cl/print/print.h"

enum { MOST_INLINED_INSTRUCTIONS = 5000 };
enum { SCRATCH_BYTES = 16 }; // see cocl_lanes_meet

typedef struct {
    Form *form;
    Cut cut;
    Map registers; // alloca -> its Register
    const char *entry;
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
    spell_register(access, held->is_uniform ? format(SAME_PREFIX ".%s", held->name) : element,
                   element);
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

    Values instructions = instructions_of(region);
    EACH(instruction, instructions) {
        if (address_of(instruction)) {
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
        if (held->is_uniform) append(&same, "    %s;\n", declaration(type, held->name));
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

// If a region can end at only one point, that needn't be stored for each thread.
static const char *take_next_point(Value region) {
    Values instructions = instructions_of(region), stores = {0};
    EACH(store, instructions) {
        if (starts_with(callee_name(store), "=cocl_lanes->point")) PUSH(stores, store);
    }
    if (stores.count != 1) return "cocl_lanes.point[0]";
    const char *next = format("%llu", LLVMConstIntGetZExtValue(operand(stores.items[0], 0)));
    replace(stores.items[0], NULL);
    return next;
}

static void write_uniform_case(Maker *maker, size_t number) {
    Text *out = &maker->form->opening;
    const Point *point = &maker->cut.points.items[number];
    const Region *region = &maker->form->regions.items[number];
    append(out, "        case %zu:\n", number);
    if (point->source)
        append(out, "            COCL_PERMUTE(&cocl_lanes, %s);\n", point->source);
    else if (point->has_result && point->sync->scope == SYNC_BLOCK)
        append(out, "            cocl_lanes_count(&cocl_lanes);\n");
    else if (point->has_result)
        append(out, "            cocl_lanes_exchange(&cocl_lanes, COCL_SYNC_%s);\n",
               point->sync->kind);
    append(out,
           "            COCL_FOR_THREADS(%s(COCL_ARGUMENTS, COCL_THREAD_ARGUMENTS));\n"
           "            cocl_point = %s;\n"
           "            break;\n",
           region->name, take_next_point(region->function));
}

static void write_uniform_schedule(Maker *maker) {
    Text *out = &maker->form->opening;
    append(out, "    for (uint cocl_point = 0; cocl_point != COCL_EXITED;) {\n"
                "        switch (cocl_point) {\n");
    for (size_t point = 0; point < maker->cut.points.count; point++)
        write_uniform_case(maker, point);
    append(out, "        }\n        cocl_lanes_barrier();\n");
    EACH(held, maker->cut.registers) {
        if (held.is_uniform)
            append(out, "        cocl_same.%s = cocl_saved.%s[0];\n", held.name, held.name);
    }
    append(out, "    }\n");
}

static void write_general_schedule(Maker *maker) {
    Form *form = maker->form;
    const char *entry = maker->entry, *kinds = point_kinds(&maker->cut);
    append(&form->declarations, "%s%s\n",
           point_table(&maker->cut, format("%s_kinds", entry), false),
           point_table(&maker->cut, format("%s_lines", entry), true));
    Text *out = &form->opening;
    append(out,
           "    cocl_lanes_begin(&cocl_lanes);\n"
           "    do {\n"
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

void make_lanes(Form *form, bool is_uniform) {
    Maker maker = {form, cut_kernel(form->function, is_uniform), {0}, form->kernel->info->entry};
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
    append(
        &form->opening,
        "    cocl_lane_state cocl_lanes;\n    %s_saved cocl_saved;\n    %s_same cocl_same = {0};\n",
        maker.entry, maker.entry);
    form->info.scratch_bytes = SCRATCH_BYTES;
    if (is_uniform)
        write_uniform_schedule(&maker);
    else
        write_general_schedule(&maker);
    LLVMDeleteFunction(form->function);
    form->function = NULL;
}
