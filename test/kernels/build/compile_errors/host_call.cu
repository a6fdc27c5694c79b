int on_host() { return 1; }

__global__ void calls_host(int *out) {
    *out = on_host(); // refused
}
