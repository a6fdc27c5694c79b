// Declares the state through which a form carries out barriers and warp operations: tables that
// describe each synchronisation point, and the variables that primitives.c and the macros of
// lib/device refer to by name. The lanes form declares its own variables, in lanes.c.
#include "ir2cl/print/page.h"

static void write_table(Page *page, const char *prefix, bool has_lines) {
    const Cut *cut = &page->form->cut;
    Text *out = &page->text;
    append(out, "constant uint %s_%s[] = {0", prefix, has_lines ? "lines" : "kinds");
    for (size_t i = 1; i < cut->points.count; i++) {
        const Point *point = &cut->points.items[i];
        append(out, "%s%s", i % 4 ? ", " : ",\n    ",
               has_lines ? format("%u", point->line) : sync_kind_name(point->sync->kind));
    }
    append(out, "};\n");
}

void write_point_tables(Page *page, const char *prefix) {
    write_table(page, prefix, false);
    write_table(page, prefix, true);
}

static void write_registers(Text *out, const Cut *cut) {
    if (cut->registers.count <= FIRST_SAVED_REGISTER) return;
    append(out, "    struct {\n");
    for (size_t i = FIRST_SAVED_REGISTER; i < cut->registers.count; i++)
        append(out, "        %s;\n",
               declaration(cut->registers.items[i].type, register_name(cut, i)));
    append(out, "    } cocl_saved;\n");
}

void write_thread_state(Page *page) {
    const Form *form = page->form;
    Text *out = &page->text;
    const char *frame = frame_declaration(form->kernel, "cocl_frame");
    if (frame) append(out, "    %s;\n", frame);
    if (form->exchanges) append(out, "    uint cocl_turn = 0;\n");
    if (form->polls)
        append(out, "    uint cocl_poll = cocl_begin_polls(%s);\n",
               form->polls == POLLS_THREADS ? "true" : "false");
    if (form->info.kind != FORM_RESUMABLE) return;
    append(out, "    cocl_meeting cocl_self;\n    cocl_begin_meetings();\n");
    write_registers(out, &form->cut);
}
