// What a program gets when it loads libcudart.so.13. libcocl's own symbols suit CUDA 13, but those
// of overridden.map carry cocl's version there. This gives each NVIDIA's version too, by having the
// loader resolve it to libcocl's. NAMES lists them, as SAME(name).
#define SAME(name)                                                                                 \
    void ours_##name(void);                                                                        \
    __asm__(".symver ours_" #name ", " #name "@coclVersion0");                                     \
    __attribute__((used)) static void (*find_##name(void))(void) { return ours_##name; }           \
    __attribute__((ifunc("find_" #name), visibility("default"))) void name(void);

NAMES
