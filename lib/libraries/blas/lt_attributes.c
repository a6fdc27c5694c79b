// Sets and gets the attributes of cuBLASLt's objects, by a table of where each lies in its object.
// The values are checked when a product uses them.
#include <string.h>

#include "lt.h"

static cublasStatus_t check(Attributes table, const void *object, unsigned attribute) {
    if (!object) return CUBLAS_STATUS_INVALID_VALUE;
    bool known = attribute < table.count && table.rows[attribute].size;
    return known ? CUBLAS_STATUS_SUCCESS : CUBLAS_STATUS_NOT_SUPPORTED;
}

cublasStatus_t set_attribute(Attributes table, void *object, unsigned attribute, const void *value,
                             size_t size) {
    cublasStatus_t status = check(table, object, attribute);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    if (!value || size != table.rows[attribute].size) return CUBLAS_STATUS_INVALID_VALUE;
    memcpy((char *)object + table.rows[attribute].offset, value, size);
    return CUBLAS_STATUS_SUCCESS;
}

// A size of 0 asks for the size.
cublasStatus_t get_attribute(Attributes table, const void *object, unsigned attribute, void *value,
                             size_t size, size_t *written) {
    cublasStatus_t status = check(table, object, attribute);
    if (status != CUBLAS_STATUS_SUCCESS) return status;
    Attribute field = table.rows[attribute];
    if (size ? !value || size != field.size : !written) return CUBLAS_STATUS_INVALID_VALUE;
    if (size) memcpy(value, (const char *)object + field.offset, size);
    if (written) *written = field.size;
    return CUBLAS_STATUS_SUCCESS;
}
