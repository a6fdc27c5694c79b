// Grows an array in memory from malloc. Its room doubles each time, so that adding an item takes
// constant time on average.
#include "util/vector.h"

#include <stdlib.h>
#include <string.h>

bool try_grow(void *items, size_t count, size_t *capacity, size_t size) {
    if (count < *capacity) return true;
    size_t wanted = count < 4 ? 8 : 2 * count;
    void *memory;
    memcpy((void *)&memory, items, sizeof memory);
    memory = reallocarray(memory, wanted, size);
    if (!memory) return false;
    memcpy(items, (void *)&memory, sizeof memory);
    *capacity = wanted;
    return true;
}
