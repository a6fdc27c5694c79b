// Formats the records that a kernel's printf leaves. Each conversion is rebuilt from its checked
// parts and handed to the host's printf with a value of the right type, so no record, however
// damaged, can make that read an argument which is not there.
#include <stdio.h>

#include "runtime/memory/wide.h"
#include "runtime/report/report.h"
#include "runtime/sharing/range.h"

// Bounds a field, and a string that has no end.
#define LONGEST_TEXT MIB

// A string that was fetched from a segment. Most records of a launch share their format.
typedef struct {
    Address address;
    char *text;
} Fetched;

typedef struct {
    const unsigned char *next, *end;
    FILE *file;
    Fetched format, argument;
} Reader;

static uint64_t next_number(Reader *reader) {
    uint64_t number = 0;
    if ((size_t)(reader->end - reader->next) < sizeof number) return 0;
    memcpy(&number, reader->next, sizeof number);
    reader->next += sizeof number;
    return number;
}

char *fetch_string(Address address) {
    const Allocation *allocation = memory_find(address);
    if (!allocation || address - allocation->address >= allocation->size) return NULL;
    size_t most = smaller(allocation->address + allocation->size - address, LONGEST_TEXT);
    most = smaller(most, wide_bytes_to_seam(address));
    Place from = place_in_allocation(allocation, address);
    for (size_t size = smaller(256, most);; size = smaller(16 * size, most)) {
        char *text = calloc(1, size + 1);
        bool is_read =
            text && clEnqueueReadBuffer(allocation->device->utility, from.buffer, CL_TRUE,
                                        from.offset, size, text, 0, NULL, NULL) == CL_SUCCESS;
        if (is_read && (size == most || strlen(text) < size)) return text;
        free(text);
        if (!is_read) return NULL;
    }
}

static const char *next_string(Reader *reader, Fetched *fetched) {
    Address address = next_number(reader);
    if (address == 0) return "(null)";
    if (address == STRING_INLINE) {
        const char *text = (const char *)reader->next;
        size_t left = (size_t)(reader->end - reader->next), length = strnlen(text, left);
        reader->next += smaller(round_up(length + 1, 8), left);
        return length < left ? text : "";
    }
    if (fetched->address != address) {
        free(fetched->text);
        *fetched = (Fetched){address, fetch_string(address)};
    }
    return fetched->text ? fetched->text : "(unreadable)";
}

// A width or precision, given as digits or as a star.
static int next_count(Reader *reader, const char **format) {
    long count;
    if (**format == '*') {
        ++*format;
        count = (int32_t)next_number(reader);
    } else {
        size_t digits = strspn(*format, "0123456789");
        count = digits ? strtol(*format, NULL, 10) : 0;
        *format += digits;
    }
    return labs(count) > (long)LONGEST_TEXT ? (int)LONGEST_TEXT : (int)count;
}

static long long next_integer(Reader *reader, const char *length, bool is_signed) {
    uint64_t bits = next_number(reader);
    if (length[0] == 'h' && length[1] == 'h') return is_signed ? (int8_t)bits : (uint8_t)bits;
    if (length[0] == 'h') return is_signed ? (int16_t)bits : (uint16_t)bits;
    if (strchr("ljztL", length[0])) return (long long)bits;
    return is_signed ? (long long)(int32_t)bits : (long long)(uint32_t)bits;
}

// Prints the conversion whose % is at `start`, and gives what follows it.
static const char *print_conversion(Reader *reader, const char *start) {
    const char *flags = start + 1;
    int flag_count = (int)smaller(strspn(flags, "-+ #0'"), 16);
    const char *format = flags + flag_count;
    int width = next_count(reader, &format), precision = -1;
    if (*format == '.') {
        format++;
        precision = next_count(reader, &format);
    }
    const char *length = format;
    format += strspn(format, "hljztL");
    char kind = *format, rebuilt[32];
    bool is_integer = kind && strchr("diuoxX", kind);
    snprintf(rebuilt, sizeof rebuilt, "%%%.*s*.*%s%c", flag_count, flags, is_integer ? "ll" : "",
             kind);
    FILE *file = reader->file;
    if (is_integer) {
        fprintf(file, rebuilt, width, precision,
                next_integer(reader, length, kind == 'd' || kind == 'i'));
    } else if (kind && strchr("fFeEgGaA", kind)) {
        uint64_t bits = next_number(reader);
        double value;
        memcpy(&value, &bits, sizeof value);
        fprintf(file, rebuilt, width, precision, value);
    } else if (kind == 'c') {
        fprintf(file, rebuilt, width, -1, (int)next_number(reader));
    } else if (kind == 's') {
        fprintf(file, rebuilt, width, precision, next_string(reader, &reader->argument));
    } else if (kind == 'p') {
        fprintf(file, rebuilt, width, -1, (void *)next_number(reader));
    } else if (kind == '%') {
        fputc('%', file);
    } else {
        next_number(reader);
        fprintf(file, "%.*s", (int)(format + 1 - start), start);
    }
    return format + (kind != '\0');
}

static void print_record(Reader *reader) {
    for (const char *format = next_string(reader, &reader->format); *format;) {
        size_t plain = strcspn(format, "%");
        fwrite(format, 1, plain, reader->file);
        format += plain;
        if (*format) format = print_conversion(reader, format);
    }
}

void print_records(const unsigned char *bytes, size_t size) {
    Reader reader = {0};
    Record record;
    for (size_t at = 0; size - at >= sizeof record; at += record.size) {
        memcpy(&record, bytes + at, sizeof record);
        if (record.size < sizeof record || record.size > size - at) break;
        reader.next = bytes + at + sizeof record;
        reader.end = bytes + at + record.size;
        reader.file = record.file == 2 ? stderr : stdout;
        print_record(&reader);
    }
    fflush(stdout);
    free(reader.format.text);
    free(reader.argument.text);
}
