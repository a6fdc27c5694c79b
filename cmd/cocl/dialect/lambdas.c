// Nothing in a lambda's type tells Clang's users how it was marked. So each trait causes a warning
// that names the lambda's position, the marks are read from the source there, and the next attempt
// gets the answers as macros.
#include "lambdas.h"

#include "files.h"
#include "repairs.h"

#include <string.h>

// The warning quotes "Asked<(lambda at FILE:LINE:COLUMN)>".
static bool find_lambda(const Diagnostic *warning, Remark *position) {
    static const char opening[] = "(lambda at ";
    const char *start = is_lambda_question(warning) ? strstr(warning->main.message, opening) : NULL;
    const char *end = start ? strstr(start, ")>") : NULL;
    if (!end) return false;
    start += strlen(opening);
    *position = parse_place(copy_text(start, (size_t)(end - start)));
    return true;
}

bool learn_lambda_kinds(LambdaKinds *kinds, Sources *sources, Macros *macros,
                        Diagnostics diagnostics) {
    bool any = false;
    EACH(diagnostic, diagnostics) {
        Remark position;
        if (!find_lambda(&diagnostic, &position)) continue;
        SourcePlace lambda = place_in_any_file(sources, &position);
        const char *body = lambda.source ? body_of(lambda) : NULL;
        if (!body || !says(macros, lambda.at, body, "__device__")) continue;
        Words *list =
            says(macros, lambda.at, body, "__host__") ? &kinds->for_both : &kinds->for_device;
        const char *ending = json_string(
            format("%s:%u:%u)]", file_name(position.file), position.line, position.column));
        if (has_word(*list, ending)) continue;
        ADD(list, ending);
        any = true;
    }
    return any;
}

static void add_list(Words *command, const char *name, Words endings) {
    Text list = {0};
    EACH(ending, endings) append(&list, ",%s", ending);
    ADD(command, format("-D%s=%s", name, text_of(&list)));
}

void add_lambda_macros(Words *command, const LambdaKinds *kinds) {
    add_list(command, "__COCL_DEVICE_LAMBDAS", kinds->for_device);
    add_list(command, "__COCL_HOST_DEVICE_LAMBDAS", kinds->for_both);
}
