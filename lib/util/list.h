// An intrusive, doubly linked list: each item has a Link as one of its fields, so that adding and
// removing take constant time and can't fail. Lists and links both start zeroed.
#pragma once

#include <stddef.h>

typedef struct Link {
    struct Link *previous, *next;
    struct List *list;
} Link;

typedef struct List {
    Link *first, *last;
} List;

static inline void *link_item(Link *link, size_t offset) {
    return link ? (char *)link - offset : NULL;
}
#define ITEM(link, type, field) ((type *)link_item(link, offsetof(type, field)))
#define FIRST(list, type, field) ITEM((list).first, type, field)
// The body must not unlink the item.
#define FOR_EACH(type, item, list, field)                                                          \
    for (__typeof__(type) *(item) = FIRST(list, type, field); item;                                \
         (item) = ITEM((item)->field.next, type, field))

// Does nothing to a link that is already in a list.
static inline void list_append(List *list, Link *link) {
    if (link->list) return;
    *link = (Link){list->last, NULL, list};
    *(list->last ? &list->last->next : &list->first) = link;
    list->last = link;
}

// Does nothing to a link that is in no list.
static inline void list_remove(Link *link) {
    if (!link->list) return;
    *(link->previous ? &link->previous->next : &link->list->first) = link->next;
    *(link->next ? &link->next->previous : &link->list->last) = link->previous;
    *link = (Link){0};
}

// Unlinks the first item and gives it, or NULL.
static inline Link *list_pop(List *list) {
    Link *link = list->first;
    if (!link) return NULL;
    list->first = link->next;
    *(link->next ? &link->next->previous : &list->last) = NULL;
    *link = (Link){0};
    return link;
}
#define POP(list, type, field) ITEM(list_pop(&(list)), type, field)
