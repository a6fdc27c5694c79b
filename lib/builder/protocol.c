// Sends and receives the messages between libcocl and the builder, its process for a driver's
// compiler. Both ends are built together, so a message is a plain struct followed by counted bytes.
#include "builder/protocol.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

Bytes text_bytes(const char *text) { return (Bytes){(char *)text, text ? strlen(text) : 0}; }

static bool send_all(int socket, const void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = send(socket, (const char *)data + done, size - done, MSG_NOSIGNAL);
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static bool receive_all(int socket, void *data, size_t size) {
    for (size_t done = 0; done < size;) {
        ssize_t count = recv(socket, (char *)data + done, size - done, 0);
        if (count == 0 || (count < 0 && errno != EINTR)) return false;
        if (count > 0) done += (size_t)count;
    }
    return true;
}

static bool send_bytes(int socket, Bytes bytes) {
    return send_all(socket, &bytes.size, sizeof bytes.size) &&
           send_all(socket, bytes.data, bytes.size);
}

static bool receive_bytes(int socket, Bytes *bytes) {
    *bytes = (Bytes){0};
    if (!receive_all(socket, &bytes->size, sizeof bytes->size)) return false;
    bytes->data = calloc(1, bytes->size + 1);
    if (bytes->data && receive_all(socket, bytes->data, bytes->size)) return true;
    free(bytes->data);
    *bytes = (Bytes){0};
    return false;
}

bool send_request(int socket, const Request *request) {
    return send_all(socket, &request->head, sizeof request->head) &&
           send_bytes(socket, request->code) && send_bytes(socket, request->options) &&
           send_bytes(socket, request->kernel_name);
}

bool receive_request(int socket, Request *request) {
    return receive_all(socket, &request->head, sizeof request->head) &&
           receive_bytes(socket, &request->code) && receive_bytes(socket, &request->options) &&
           receive_bytes(socket, &request->kernel_name);
}

bool send_reply(int socket, const Reply *reply) {
    return send_all(socket, &reply->outcome, sizeof reply->outcome) &&
           send_all(socket, &reply->registers, sizeof reply->registers) &&
           send_bytes(socket, reply->bytes);
}

bool receive_reply(int socket, Reply *reply) {
    return receive_all(socket, &reply->outcome, sizeof reply->outcome) &&
           receive_all(socket, &reply->registers, sizeof reply->registers) &&
           receive_bytes(socket, &reply->bytes);
}

typedef struct {
    struct msghdr message;
    struct iovec part;
    char byte;
    _Alignas(struct cmsghdr) char rights[CMSG_SPACE(sizeof(int))];
} Envelope;

static void open_envelope(Envelope *envelope) {
    *envelope = (Envelope){.message = {.msg_iov = &envelope->part,
                                       .msg_iovlen = 1,
                                       .msg_control = envelope->rights,
                                       .msg_controllen = sizeof envelope->rights},
                           .part = {&envelope->byte, 1}};
}

bool send_socket(int control, int socket) {
    Envelope envelope;
    open_envelope(&envelope);
    struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    *header = (struct cmsghdr){CMSG_LEN(sizeof socket), SOL_SOCKET, SCM_RIGHTS};
    memcpy(CMSG_DATA(header), &socket, sizeof socket);
    ssize_t count;
    do count = sendmsg(control, &envelope.message, MSG_NOSIGNAL);
    while (count < 0 && errno == EINTR);
    return count == 1;
}

int receive_socket(int control) {
    Envelope envelope;
    open_envelope(&envelope);
    int socket = -1;
    if (recvmsg(control, &envelope.message, MSG_CMSG_CLOEXEC) != 1) return socket;
    const struct cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    if (header) memcpy(&socket, CMSG_DATA(header), sizeof socket);
    return socket;
}
