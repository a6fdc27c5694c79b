// The kernels of twins.cu, as someone writing OpenCL C by hand would put them.
#define TWIN(name)                                                                                 \
    kernel void name(global const float *a, global const float *b, global float *out, int n)

TWIN(axpy)
{
    int i = get_global_id(0);
    if (i < n) out[i] = 2.5f * a[i] + b[i];
}

TWIN(relax)
{
    int x = get_global_id(0), y = get_global_id(1), i = y * n + x;
    if (x > 0 && y > 0 && x < n - 1 && y < n - 1)
        out[i] = 0.25f * (a[i - 1] + a[i + 1] + a[i - n] + a[i + n] - b[i]);
}

TWIN(matvec)
{
    int row = get_global_id(0);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[row * n + k] * b[k];
    out[row] = sum;
}

TWIN(product)
{
    int x = get_global_id(0), y = get_global_id(1);
    float sum = 0;
    for (int k = 0; k < n; k++) sum += a[y * n + k] * b[k * n + x];
    out[y * n + x] = sum;
}

TWIN(add_transposed)
{
    local float tile[16][17];
    int x = get_local_id(0), y = get_local_id(1);
    tile[y][x] = a[(get_group_id(0) * 16 + y) * n + get_group_id(1) * 16 + x];
    barrier(CLK_LOCAL_MEM_FENCE);
    int i = get_global_id(1) * n + get_global_id(0);
    out[i] = tile[x][y] + b[i];
}

TWIN(block_dot)
{
    local float sums[256];
    int t = get_local_id(0);
    sums[t] = a[get_global_id(0)] * b[get_global_id(0)];
    for (int span = 128; span > 0; span /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (t < span) sums[t] += sums[t + span];
    }
    if (t == 0) out[get_group_id(0)] = sums[0];
}

TWIN(potential)
{
    int i = get_global_id(0);
    float sum = 0;
    for (int j = 0; j < n; j++) sum += b[j] / sqrt((a[i] - a[j]) * (a[i] - a[j]) + 0.01f);
    out[i] = sum;
}

TWIN(softplus)
{
    int i = get_global_id(0);
    if (i < n) out[i] = b[i] * log(1 + exp(a[i]));
}
