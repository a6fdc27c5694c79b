// An input of inline PTX may be an object that converts to a number, or a string to paste in.
#include "check.h"

template <int N> struct Constant {
    __host__ __device__ constexpr operator int() const { return N; }
};
struct Doubled {
    int half;
    __device__ operator int() const { return 2 * half; }
};
enum class Shift { two = 2 };
struct Traits {
    static constexpr int shift = 3;
};

#define SHIFT(x, amount) asm("shl.b32 %0, %0, %1;" : "+r"(x) : "n"(amount))

template <int N> __device__ int shifted(int x, Constant<N> amount) {
    SHIFT(x, amount);
    return x;
}

template <int N> __device__ int loaded(const int *from, Constant<N> offset) {
    int value;
    asm("ld.u32 %0, [%1 + %2];" : "=r"(value) : "l"(from), "n"(offset) : "memory");
    return value;
}

template <bool Adds> struct Operation { static constexpr const char name[] = "add"; };
template <> struct Operation<false> { static constexpr const char name[] = "sub"; };
constexpr char type_name[] = ".s32";

template <bool Adds> __device__ int combined(int x) {
    asm("%1%2 %0, %0, 5;" : "+r"(x) : "C"(Operation<Adds>::name), "C"(type_name));
    return x;
}

__global__ void use(int *out, int x) {
    out[0] = shifted(x, Constant<4>());
    out[1] = out[2] = x;
    SHIFT(out[1], Shift::two);
    SHIFT(out[2], Traits::shift);
    out[3] = loaded(out, Constant<8>());
    asm("lop3.b32 %0, %1, %1, %1, %2;" : "=r"(out[4]) : "r"(x), "n"(Constant<1>()));
    Doubled doubled = {x};
    asm("add.s32 %0, %1, %2;" : "=r"(out[5]) : "r"(doubled), "r"(Constant<10>()));
    auto add = [&](auto i) {
        if (x < 0)
            asm("trap;");
        else
            asm volatile("add.s32 %0, %1, %2;" : "=r"(out[i]) : "r"(x), "n"(i));
    };
    add(Constant<6>());
    out[7] = combined<true>(x);
    out[8] = combined<false>(x);
}

int main() {
    int *out, wanted[] = {48, 12, 24, 24, ~3, 16, 9, 8, -2};
    OK(cudaMallocManaged(&out, sizeof wanted));
    use<<<1, 1>>>(out, 3);
    OK(cudaDeviceSynchronize());
    for (int i = 0; i < 9; i++) CHECK_EQ(out[i], wanted[i]);
    return pass();
}
