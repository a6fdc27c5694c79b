// Asks the driver for a private table twice, as NVIDIA's own runtime does, and carries on.
#include <stdio.h>

int cuGetExportTable(const void **table, const void *id);

int main(void) {
    static const char id[16];
    const void *table = id;
    int first = cuGetExportTable(&table, id), second = cuGetExportTable(&table, id);
    printf("%d %d %d\n", first, second, table == NULL);
    return 0;
}
