// Which values a printf format consumes. The translator and device code both read formats with
// this, so it includes nothing.
#pragma once

typedef enum { ITEM_END, ITEM_INT, ITEM_WIDE, ITEM_STRING } ItemKind;

typedef struct {
    const char *at;
    _Bool in_conversion;
} FormatCursor;

static inline ItemKind next_item(FormatCursor *cursor) {
    _Bool is_long = 0;
    for (char c; (c = *cursor->at) != '\0';) {
        cursor->at++;
        if (!cursor->in_conversion) {
            cursor->in_conversion = c == '%';
        } else if (c == '*') {
            return ITEM_INT;
        } else if (c == 'l' || c == 'z' || c == 'j' || c == 't' || c == 'L') {
            is_long = 1;
        } else if (c == '%') {
            cursor->in_conversion = 0;
        } else if (c >= 'A' && c != 'h') {
            cursor->in_conversion = 0;
            int letter = c | 0x20;
            _Bool is_double = letter == 'a' || (letter >= 'e' && letter <= 'g');
            if (c == 's') return ITEM_STRING;
            return is_double || c == 'p' || (is_long && c != 'c') ? ITEM_WIDE : ITEM_INT;
        }
    }
    return ITEM_END;
}
