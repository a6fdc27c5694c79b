// A failed check names its line and ends the program.
#pragma once

#include <stdio.h>
#include <stdlib.h>

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (condition) break;                                                                      \
        printf("FAIL line %d: %s\n", __LINE__, #condition);                                        \
        exit(1);                                                                                   \
    } while (0)
