// How libcocl talks to the builder, the process in which a driver's compiler runs.
//
// The builder's standard input is the control socket. For each request libcocl sends a new socket
// over it, writes the request there and reads the reply, so that requests run side by side. If the
// compiler ends the builder, those sockets close, and the control socket has a text that says why.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EPITAPH_BYTES = 4096 }; // the most that such a text takes

enum {
    BUILDER_PLATFORM = 1, // its name
    BUILDER_DEVICE,       // its name
    BUILDER_DEVICE_INDEX, // within the platform
    BUILDER_MEMORY_LIMIT, // in bytes, or 0 for the default
    BUILDER_OWN_CACHE,    // "1" if the driver builds in a folder that processes share, else "0"
    BUILDER_CLIENT,       // the process to end with
    BUILDER_ARGUMENT_COUNT
};

typedef struct {
    char *data; // once received, it has a zero byte after it and is the receiver's to free
    size_t size;
} Bytes;

typedef struct {
    size_t global[3], local[3];
} LaunchSize;

typedef enum {
    REQUEST_OPEN,         // only makes the OpenCL context
    REQUEST_BUILD,        // leaves the program in the driver's own cache
    REQUEST_BINARY,       // also replies with its binary
    REQUEST_FIRST_LAUNCH, // see first_launch.c
} RequestKind;

typedef struct {
    struct {
        RequestKind kind;
        uint32_t is_binary;
        uint64_t program_id; // the same in every request about one program
        LaunchSize launch;
    } head;
    Bytes code, options, kernel_name;
} Request;

typedef enum {
    OUTCOME_DONE,
    OUTCOME_FAILED,      // `bytes` has the log
    OUTCOME_UNAVAILABLE, // the builder can't start, or can't open the device
} Outcome;

typedef struct {
    Outcome outcome;
    Bytes bytes;
    uint32_t registers; // that a kernel takes, or 0 (log.h)
} Reply;

Bytes text_bytes(const char *text);
// Each returns false if the other end has gone. None raises SIGPIPE.
bool send_request(int socket, const Request *request);
bool receive_request(int socket, Request *request);
bool send_reply(int socket, const Reply *reply);
bool receive_reply(int socket, Reply *reply);
bool send_socket(int control, int socket);
// -1 if none came.
int receive_socket(int control);
