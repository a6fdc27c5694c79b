// A constant zero, of either sign. Mesa 25 takes x * 0 for 0 and x + 0 for x, which loses NaNs and
// the signs of zeros. So there it must not see that this is one.
#ifdef COCL_FOLDS_ZEROS
#define cocl_zero(zero) as_float(as_uint(zero) ^ (uint)cocl_hidden_zero())
#else
#define cocl_zero(zero) (zero)
#endif

// 64 bits that may be those of a constant double 1 or -1. Mesa makes a choice between them and
// zero's into a conversion to double, even for a GPU that has none. So there it must not see them.
#ifdef COCL_CHOOSES_DOUBLES
#define cocl_maybe_one(bits) ((bits) ^ cocl_hidden_zero())
#else
#define cocl_maybe_one(bits) (bits)
#endif
