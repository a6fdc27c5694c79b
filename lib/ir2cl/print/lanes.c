// Prints the lanes form, in which one work-item runs many threads (forms/lanes.c makes it). Each
// region, the code from one synchronisation point to the next, becomes a function. A last function,
// the scheduler, holds every thread's state in arrays and calls the regions in loops over threads.
// The macros that it uses are in lanes.cl, in_step.cl and pausing.cl of lib/device.
#include "ir2cl/print/page.h"

static const char *region_name(const Form *form, size_t number) {
    return format("%s_part%zu", helper_prefix(form->kernel), number);
}

static void write_struct(Page *page, const Text *fields, const char *suffix) {
    append(&page->text, "typedef struct {\n%s} %s_%s;\n\n",
           fields->length ? text_of(fields) : "    char nothing;\n",
           helper_prefix(page->form->kernel), suffix);
}

// One struct has what each thread keeps, and the other a copy of what is the same for them all.
static void write_state_types(Page *page) {
    const Cut *cut = &page->form->cut;
    Text saved = {0}, same = {0};
    if (cut->word_count) append(&saved, "    uint words[%zu][COCL_LANES];\n", cut->word_count);
    for (size_t i = FIRST_SAVED_REGISTER + cut->word_count; i < cut->registers.count; i++) {
        const FormRegister *held = &cut->registers.items[i];
        const char *name = register_name(cut, i);
        append(&saved, "    %s[COCL_LANES];\n",
               declaration(held->type == I1 ? I8 : held->type, name));
        if (held->sameness) append(&same, "    %s;\n", declaration(held->type, name));
    }
    EACH(array, cut->arrays) {
        const char *name = format("array%zu[COCL_LANES]", array_index);
        append(&saved, "    %s;\n", array_declaration(name, array.bytes, array.alignment));
    }
    const char *frame = frame_declaration(page->form->kernel, "frame[COCL_LANES]");
    if (frame) append(&saved, "    %s;\n", frame);
    write_struct(page, &saved, "saved");
    write_struct(page, &same, "same");
}

// The function that makes that copy.
static void write_recall(Page *page) {
    const Cut *cut = &page->form->cut;
    const char *prefix = helper_prefix(page->form->kernel);
    append(&page->text,
           "COCL_INLINE void %s_recall(%s_same *same, %s_saved *saved, uint index) {\n", prefix,
           prefix, prefix);
    EACH(held, cut->registers) {
        if (!held.sameness) continue;
        const char *name = register_name(cut, held_index);
        append(&page->text, "    same->%s = saved->%s[index];\n", name, name);
    }
    append(&page->text, "}\n\n");
}

// Lets a block pause at the top of the scheduler's loop, and go on in a later launch. Its variables
// and shared memory lie elsewhere then, so the registers that point into them are adjusted.
static void write_pause(Page *page) {
    const Form *form = page->form;
    if (!form->can_pause) return;
    Text *out = &page->text;
    bool has_shared = form->kernel->has_shared;
    append(out,
           "        uint cocl_verdict = cocl_next_turn(%s, %s);\n"
           "        if (cocl_verdict == COCL_LEAVES) return;\n"
           "        if (cocl_verdict == COCL_RESUMES) {\n",
           has_shared ? "true, cocl_arena" : "false, 0", form->is_in_step ? "cocl_point" : "0");
    if (form->is_in_step) append(out, "            cocl_point = cocl_paused.point;\n");
    EACH(held, form->cut.registers) {
        const char *name = register_name(&form->cut, held_index);
        if (has_shared && held.type == pointer_type(SPACE_SHARED))
            append(out, "            COCL_REBASE(%s, cocl_arena, cocl_paused.arena);\n", name);
        if (held.type == pointer_type(SPACE_GENERIC) || held.type == pointer_type(SPACE_PRIVATE))
            append(out, "            COCL_REBASE(%s, (char *)cocl_saved, cocl_paused.saved);\n",
                   name);
    }
    append(out, "        }\n");
}

static bool exchanges(const Point *point) {
    return point->is_permutation || point->matrix ||
           (point->has_result && point->sync->scope != SYNC_BLOCK);
}

// What the chosen lanes of one warp do before they go on.
static const char *exchange_text(const Form *form, const Point *point) {
    if (!exchanges(point)) return "(void)0";
    if (point->matrix) return format("COCL_MATRIX(%s)", matrix_text(form->kernel, point->matrix));
    if (point->is_permutation)
        return format("COCL_PERMUTE(%s(lane, %uu, %uu))", library_name(point->sync->source),
                      point->lane, point->clamp);
    return format("cocl_lanes_exchange(cocl_lanes, cocl_warp, cocl_chosen, %s)",
                  sync_kind_name(point->sync->kind));
}

static const char *next_point_text(const FormRegion *region) {
    if (region->next_rule == NEXT_IS_FIXED) return format("%zu", region->next);
    return region->next_rule == NEXT_IS_SHARED ? "cocl_lanes->point[0]"
                                               : "cocl_lanes_earliest(cocl_lanes)";
}

static const char *hint_text(const Form *form, size_t number) {
    if (form->is_large) return "COCL_SCALAR";
    return form->regions.items[number].is_unrolled ? "COCL_BRIEF" : "COCL_USUAL";
}

static void write_run(Page *page, size_t number) {
    const Form *form = page->form;
    const Point *point = &form->cut.points.items[number];
    append(
        &page->text,
        "        %s(%s_recall, %s, %s,\n            %s(COCL_ARGUMENTS, COCL_THREAD_ARGUMENTS));\n",
        point->is_together ? "COCL_RUN_ALL" : "COCL_RUN_STANDING", helper_prefix(form->kernel),
        hint_text(form, number), exchange_text(form, point), region_name(form, number));
}

// A *step* is what the scheduler does for a point: the loops that run its region, and in step those
// that follow straight on.
static size_t last_in_step(const Form *form, size_t number) {
    while (form->is_in_step && form->regions.items[number].runs_on) number++;
    return number;
}

static void write_loops(Page *page, size_t first) {
    const Form *form = page->form;
    const Point *point = &form->cut.points.items[first];
    Text *out = &page->text;
    if (!form->is_in_step) {
        if (point->matrix) append(out, "    %s;\n", exchange_text(form, point));
        append(out,
               "    COCL_FOR_LANES(%s, cocl_chosen, %s(COCL_ARGUMENTS, COCL_THREAD_ARGUMENTS))\n",
               form->is_large ? "COCL_SCALAR" : "COCL_USUAL", region_name(form, first));
        return;
    }
    if (point->has_result && point->sync->scope == SYNC_BLOCK)
        append(out, "    cocl_lanes_count(cocl_lanes, %s);\n",
               point->is_together ? "COCL_ANYWHERE" : "cocl_point");
    append(out, "    %s{\n", point->is_together ? "COCL_BY_WARPS " : "");
    for (size_t number = first; number <= last_in_step(form, first); number++) {
        if (number > first) append(out, "        cocl_parts_meet();\n");
        write_run(page, number);
    }
    append(out, "    }\n");
}

// A compiler's time grows with the square of a function's loops. So in a large form, each step is a
// function.
static void write_step_functions(Page *page) {
    const Form *form = page->form;
    const char *prefix = helper_prefix(form->kernel);
    for (size_t i = 0; i < form->regions.count; i = last_in_step(form, i) + 1) {
        append(&page->text,
               "COCL_APART void %s_step%zu(\n    COCL_PARAMETERS, %s(%s_saved)) {\n    %s_same "
               "cocl_same = {0};\n",
               prefix, i, form->is_in_step ? "COCL_STEP_PARAMETERS" : "COCL_WARP_PARAMETERS",
               prefix, prefix);
        write_loops(page, i);
        append(&page->text, "}\n\n");
    }
}

static void write_cases(Page *page) {
    const Form *form = page->form;
    Text *out = &page->text;
    append(out, "    switch (cocl_point) {\n");
    for (size_t i = 0; i < form->regions.count; i = last_in_step(form, i) + 1) {
        append(out, "    case %zu:\n", i);
        if (form->is_large)
            append(out, "    %s_step%zu(COCL_ARGUMENTS, %s);\n", helper_prefix(form->kernel), i,
                   form->is_in_step ? "COCL_STEP_ARGUMENTS" : "COCL_WARP_ARGUMENTS");
        else
            write_loops(page, i);
        if (form->is_in_step)
            append(out, "    cocl_point = %s;\n",
                   next_point_text(&form->regions.items[last_in_step(form, i)]));
        append(out, "    break;\n");
    }
    append(out, "    }\n");
}

static void write_stepping_schedule(Page *page) {
    Text *out = &page->text;
    append(out, "    cocl_lanes_retire_absent(cocl_lanes);\n"
                "    for (uint cocl_point = 0; cocl_point != COCL_EXITED;) {\n");
    write_pause(page);
    write_cases(page);
    append(out, "    cocl_lanes_barrier();\n    }\n");
}

static void write_general_schedule(Page *page) {
    const Form *form = page->form;
    const char *prefix = helper_prefix(form->kernel), *kinds = point_kinds(&form->cut);
    Text *out = &page->text;
    append(out, "    cocl_lanes_begin(cocl_lanes);\n    do {\n");
    write_pause(page);
    append(out,
           "    for (uint cocl_warp = 0; cocl_warp < COCL_WARPS; cocl_warp++)\n"
           "    for (uint cocl_chosen, cocl_point; (cocl_chosen = cocl_lanes_choose(\n"
           "             cocl_lanes, cocl_warp, %s_kinds, %s, &cocl_point));)\n",
           prefix, kinds);
    write_cases(page);
    append(out,
           "    } while (cocl_lanes_meet(cocl_lanes, %s_kinds, %s));\n"
           "    cocl_lanes_end(cocl_lanes, %s_lines, 0x%llxul);\n",
           prefix, kinds, prefix, kernel_id(form->kernel->info->name));
}

static void write_scheduler(Page *page) {
    const Form *form = page->form;
    const char *prefix = helper_prefix(form->kernel);
    Text *out = &page->text;
    append(out, "COCL_APART COCL_WIDEST_VECTORS void %s_block(COCL_PARAMETERS) {\n", prefix);
    write_fixed_arguments(page);
    append(
        out,
        "    cocl_lane_state cocl_own_state COCL_VECTOR_ALIGNED, *cocl_lanes = &cocl_own_state;\n"
        "    %s_saved cocl_own_saved COCL_VECTOR_ALIGNED, *cocl_saved = &cocl_own_saved;\n"
        "    %s_same cocl_same = {0};\n",
        prefix, prefix);
    if (form->can_pause) append(out, "    cocl_pause cocl_paused = {0};\n");
    if (form->is_in_step)
        write_stepping_schedule(page);
    else
        write_general_schedule(page);
    append(out, "}\n\n");
}

// Defines the macros by which the scheduler and the regions take the kernel's arguments, and
// returns what the kernel passes for them.
static const char *write_argument_macros(Page *page) {
    const char *context = "COCL_GUARD_CONTEXT";
    const char *far = may_go_far(page) ? " COCL_FAR_ARGUMENTS" : "";
    Text parameters = {0}, names = {0}, *out = &page->text;
    EACH(argument, page->arguments) {
        if (argument.abi.when != WHEN_ALWAYS) continue;
        if (argument.abi.kind == ARGUMENT_CONTEXT) {
            context = argument.abi.name;
            continue;
        }
        append(&parameters, "%s, ", parameter_text(page, argument));
        append(&names, "%s, ", argument.abi.name);
    }
    if (page->form->kernel->has_shared) {
        append(&parameters, "COCL_SHARED_SPACE char *cocl_arena, ");
        append(&names, "cocl_arena, ");
    }
    append(
        out,
        "#undef COCL_PARAMETERS\n#undef COCL_ARGUMENTS\n"
        "#define COCL_PARAMETERS %sglobal char *cocl_context, uint4 cocl_block, uint4 cocl_grid%s\n"
        "#define COCL_ARGUMENTS %scocl_context, cocl_block, cocl_grid%s\n\n",
        text_of(&parameters), may_go_far(page) ? " COCL_FAR_PARAMETERS" : "", text_of(&names), far);
    return format("%s%s, COCL_BLOCK_INDEX, COCL_GRID_SIZE%s", text_of(&names), context, far);
}

static uint32_t sharing_flags(const Form *form) {
    if (!form->is_in_step || form->can_pause) return 0;
    EACH(point, form->cut.points)
        if (exchanges(&point)) return FORM_SHARES_WARPS | FORM_PARTS_EXCHANGE;
    return FORM_SHARES_WARPS;
}

const char *write_lanes(Page *page, const char **bodies) {
    const Form *form = page->form;
    const char *prefix = helper_prefix(form->kernel);
    page->form->info.flags |= sharing_flags(form);
    write_state_types(page);
    if (form->is_in_step) {
        write_recall(page);
    } else {
        write_point_tables(page, prefix);
        append(&page->text, "\n");
    }
    const char *arguments = write_argument_macros(page);
    for (size_t i = 0; i < form->regions.count; i++)
        append(
            &page->text,
            "COCL_REGION void %s(\n    COCL_PARAMETERS, COCL_THREAD_PARAMETERS(%s_saved, %s_same)) "
            "{\n%s}\n\n",
            region_name(form, i), prefix, prefix, bodies[i]);
    if (form->is_large) write_step_functions(page);
    write_scheduler(page);
    return format("    %s_block(%s);\n", prefix, arguments);
}
