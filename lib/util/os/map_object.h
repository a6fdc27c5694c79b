// Loads a shared object without the dynamic loader, and so without its lock. The object stays for
// good, and debuggers know nothing of it.
#pragma once

// The address of the object's function. NULL unless the object is as simple as a compiled kernel:
// it may have no constructor or thread-local variable, and import only memcpy, memmove and memset.
void *map_object(const char *path, const char *function_name);
