// NVIDIA's Vulkan compiler, which zink feeds, gets some runs of operations on longs, shorts and
// chars wrong when it joins them, and divides a double by a constant through its reciprocal. It
// does neither to a value that has met a zero which it can't see. print/hiding.c says which values
// do. The product hides every bit of the zero: Mesa shows that the work's dimension is a char, and
// NVIDIA would count the bits of what fits in one as if it were signed.

#ifdef COCL_JOINS_WRONGLY
#define cocl_hide(name) (name ^= cocl_hidden_zero() * 0x9e3779b97f4a7c15ul)
#else
#define cocl_hide(name)
#endif

#ifdef COCL_JOINS_WRONGLY
#define cocl_divisor(b) as_double(as_ulong(b) ^ cocl_hidden_zero())
#else
#define cocl_divisor(b) (b)
#endif
