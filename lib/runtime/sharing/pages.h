// What the operating system can tell of the host's use of memory, with no signal handler.
//
// Linux's userfaultfd offers two things. A *trapped* range has pages that can be hidden: a thread
// that touches one waits until a handler of ours shows it again. A *tracked* range notes which of
// its pages are written. Either may be missing, as in a sandbox or on an old kernel. All ranges
// here are whole pages, and only shared mappings can be hidden, since that keeps their contents.
#pragma once

#include "runtime/memory/memory.h"

typedef enum { PAGES_UNWATCHED, PAGES_TRACKED, PAGES_TRAPPED } PageWatch;

size_t page_size(void);

// Starts to watch a range in the best way up to `best`, and says which that is. A range is trapped
// only if system calls such as read() wait for its pages too, which takes a privilege. `on_touch`
// is called, in a thread of its own, for each touch of a hidden page.
PageWatch pages_watch(Address address, size_t size, PageWatch best, void (*on_touch)(Address));

// For a trapped range.
void pages_hide(Address address, size_t size);
void pages_show(Address address, size_t size);

// For a tracked range: reports each run of pages that was written since the last call.
typedef void (*PagesFound)(void *data, Address first, Address end);
void pages_find_written(Address address, size_t size, PagesFound found, void *data);

// Whether a system call that meets a hidden page waits for it. Otherwise it fails with EFAULT.
bool pages_hold_system_calls(void);
// Makes threads that touch a range wait, if that can be done, until it is thawed. The handler is
// told of those touches too. For a tracked range, both report the pages that may have been written.
bool pages_freeze(Address address, size_t size, PageWatch watch, PagesFound found, void *data);
void pages_thaw(Address address, size_t size, PageWatch watch, PagesFound found, void *data);

// Ends the handler's thread. No page may be hidden from then on.
void pages_stop(void);
