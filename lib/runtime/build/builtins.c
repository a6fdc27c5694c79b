// The experiments on OpenCL's built-ins (builtins.h). Each is a few checks. A check evaluates an
// expression on the device for some thousands of arguments, and compares it with the host's
// libm. The bounds are those that CUDA documents, or that lib/device needs in order to meet them.
#include "runtime/build/builtins.h"

#include <math.h>
#include <stdio.h>

#include "image/abi.h"
#include "runtime/build/experiment.h"

enum { SAMPLES = 4096, MOST_CHECKS = 6 };

// Numbers are kept as their bits.
typedef struct {
    uint64_t arguments[3], result;
} Sample;

typedef struct {
    const char *type, *bits; // in OpenCL C
    int fraction, exponent;  // the widths of its fields, or 0 for an integer
} Format;

static const Format f16 = {"half", "ushort", 10, 5}, f32 = {"float", "uint", 23, 8},
                    f64 = {"double", "ulong", 52, 11}, i32 = {"int", "uint", 0, 0},
                    f16_bits = {"ushort", "ushort", 10, 5};

typedef enum {
    EVENLY = 0,
    BY_EXPONENT = 1 << 0, // the range is one of powers of two
    SIGNED = 1 << 1,      // and the arguments have either sign
    WITH_EDGES = 1 << 2,  // they start with each choice of zeros, infinities, NaNs and so on
    SHORT = 1 << 3,       // they have half their digits, so that many products round from a tie
    DENORMAL = 1 << 4,    // denormal floats count; those of other formats always do
    ANY = BY_EXPONENT | SIGNED | WITH_EDGES,
} Spread;

typedef struct {
    const char *expression; // of a, b and c
    double (*truth)(const double *arguments);
    const Format *in, *out;
    Spread spread;
    double low, high;
    double ulps, absolute; // either error is allowed; with neither it must be correctly rounded
} Check;

typedef struct {
    size_t offset;
    bool (*is_wanted)(const DeviceInfo *);
    const char *condition; // for the preprocessor, or NULL
    Check checks[MOST_CHECKS];
} Builtin;

static int bias_of(const Format *format) { return (1 << (format->exponent - 1)) - 1; }

static double ulp_of(double x, const Format *format) {
    return ldexp(1, (int)fmax(logb(x), 1 - bias_of(format)) - format->fraction);
}

static double rounded(double x, const Format *format) {
    if (!format->exponent) return trunc(x);
    if (!isfinite(x)) return x;
    x = nearbyint(x / ulp_of(x, format)) * ulp_of(x, format);
    return logb(x) > bias_of(format) ? x * INFINITY : x;
}

static uint64_t encoded(double x, const Format *format) {
    if (!format->exponent) return (uint32_t)(int32_t)x;
    x = rounded(x, format);
    int bias = bias_of(format);
    uint64_t sign = (uint64_t) !!signbit(x) << (format->exponent + format->fraction);
    if (!isfinite(x)) return sign | (uint64_t)(4 * bias + 2 + !!isnan(x)) << (format->fraction - 1);
    uint64_t below = (uint64_t)fmax(logb(x) + bias - 1, 0);
    return sign | ((below << format->fraction) + (uint64_t)(fabs(x) / ulp_of(x, format)));
}

static double decoded(uint64_t bits, const Format *format) {
    if (!format->exponent) return (int32_t)(uint32_t)bits;
    int bias = bias_of(format), field = (int)(bits >> format->fraction) & (2 * bias + 1);
    uint64_t one = UINT64_C(1) << format->fraction, fraction = bits & (one - 1);
    double x = ldexp((double)(field ? one + fraction : fraction),
                     (field ? field : 1) - bias - format->fraction);
    if (field > 2 * bias) x = fraction ? NAN : INFINITY;
    return bits >> (format->exponent + format->fraction) & 1 ? -x : x;
}

static double nearest_half(const double *x) { return rounded(x[0], &f16); }
static double first(const double *x) { return x[0]; }
static double sum(const double *x) { return x[0] + x[1]; }
static double product(const double *x) { return x[0] * x[1]; }
static double order(const double *x) { return (x[0] < x[1]) + 2 * (x[0] <= x[1]); }
static double quotient(const double *x) { return x[0] / x[1]; }
static double reciprocal(const double *x) { return 1 / x[0]; }
static double root(const double *x) { return sqrt(x[0]); }
static double reciprocal_root(const double *x) { return 1 / sqrt(x[0]); }
static double power(const double *x) { return exp2(x[0]); }
static double logarithm(const double *x) { return log2(x[0]); }
static double sine(const double *x) { return sin(x[0]); }
static double cosine(const double *x) { return cos(x[0]); }
static double fused(const double *x) { return fma(x[0], x[1], x[2]); }
static double fused_floats(const double *x) { return fmaf((float)x[0], (float)x[1], (float)x[2]); }
static double plus_product(const double *x) { return fused_floats((double[]){1.1f, 1.7f, x[0]}); }
static double plus_halves(const double *x) { return 0x1.194p0 * 0x1.b34p0 + x[0]; }
static double constant_rest(const double *x) { return x[0] + fmaf(1.1f, 1.7f, -1.87f); }
static double float_rest(const double *x) { return x[0] * x[1] - (float)(x[0] * x[1]); }
static double double_rest(const double *x) { return fma(x[0], x[1], -(x[0] * x[1])); }
static double saturated(const double *x) {
    return isnan(x[0]) ? 0 : (int)fmin(fmax(x[0], INT32_MIN), INT32_MAX);
}
static double lesser(const double *x) {
    return x[0] == x[1] ? x[!signbit(x[0])] : fmin(x[0], x[1]);
}
static double greater(const double *x) { return -lesser((double[]){-x[0], -x[1]}); }
static double byte_products(const double *x) {
    int total = 0;
    for (int shift = 0; shift < 32; shift += 8)
        total += (int8_t)((int)x[0] >> shift) * (int8_t)((int)x[1] >> shift);
    return total;
}

static bool on_gpus(const DeviceInfo *info) { return info->has_gpu_maths && !info->has_ptx; }
static bool lacks_fma(const DeviceInfo *info) { return on_gpus(info) && !info->has_fma; }
static bool lacks_mad(const DeviceInfo *info) { return lacks_fma(info) && !info->fuses_mad; }
static bool has_denormals(const DeviceInfo *info) { return on_gpus(info) && info->has_denormals; }
static bool lacks_denormals(const DeviceInfo *info) { return !info->has_denormals; }
static bool converts(const DeviceInfo *info) { return on_gpus(info) && info->converts_halves; }
static bool has_doubts(const DeviceInfo *info) { return info->has_fp64 && info->doubts_doubles; }
static bool has_doubles(const DeviceInfo *info) { return has_doubts(info) && info->fuses_doubles; }

#define FOR(field) offsetof(DeviceInfo, field)
// Fields that a check leaves out are zero.
#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

// One may depend on those before it.
static const Builtin builtins[] = {
    {FOR(fuses_mad),
     lacks_fma,
     NULL,
     {{"mad(a, b, c)", fused_floats, &f32, &f32, ANY | SHORT, -30, 30},
      {"mad(a, b, -(a * b))", float_rest, &f32, &f32, EVENLY, 1, 2}}},
    {FOR(keeps_mad_whole),
     lacks_fma,
     NULL,
     {{"mad(1.1f, 1.7f, a)", plus_product, &f32, &f32, EVENLY, -2, -1},
      {"a + mad(1.1f, 1.7f, -1.87f)", constant_rest, &f32, &f32, EVENLY, 0, 1e-6}}},
    {FOR(has_exact_fma),
     lacks_mad,
     NULL,
     {{"fma(a, b, c)", fused_floats, &f32, &f32, ANY | SHORT, -40, 40},
      {"fma(a, b, c)", fused_floats, &f32, &f32, BY_EXPONENT | SIGNED, -4, 4},
      {"fma(a, b, -(a * b))", float_rest, &f32, &f32, EVENLY, 1, 2}}},
    // A step of Newton's method from such a reciprocal is good enough to divide with, except
    // perhaps for these last divisors below a power of two.
    {FOR(has_native_recip),
     on_gpus,
     NULL,
     {{"native_recip(a)", reciprocal, &f32, &f32, ANY, -125, 125, 1.001},
      {"mad(mad(-a, native_recip(a), 1.0f), native_recip(a), native_recip(a))", reciprocal, &f32,
       &f32, EVENLY, 0x1.fffff6p0, 2}}},
    {FOR(has_native_roots),
     on_gpus,
     NULL,
     {{"native_rsqrt(a)", reciprocal_root, &f32, &f32, ANY, -125, 127, 2},
      {"native_rsqrt(a)", reciprocal_root, &f32, &f32, EVENLY, 1, 4, 2},
      {"native_sqrt(a)", root, &f32, &f32, ANY, -125, 127, 2}}},
    {FOR(has_native_exp2),
     on_gpus,
     NULL,
     {{"native_exp2(a)", power, &f32, &f32, WITH_EDGES, -126, 130, 2},
      {"native_exp2(a)", power, &f32, &f32, EVENLY, -1, 1, 2}}},
    // CUDA counts its two ulps from the correctly rounded result.
    {FOR(has_native_log2),
     on_gpus,
     NULL,
     {{"native_log2(a)", logarithm, &f32, &f32, ANY, -125, 127, 2.5, 0x1p-22},
      {"native_log2(a)", logarithm, &f32, &f32, BY_EXPONENT, -3, 3, 2.5, 0x1p-22}}},
    {FOR(has_native_sine),
     on_gpus,
     NULL,
     {{"native_sin(a)", sine, &f32, &f32, EVENLY, -M_PI, M_PI, 0, 3.6e-7},
      {"native_cos(a)", cosine, &f32, &f32, EVENLY, -M_PI, M_PI, 0, 4.2e-7},
      {"native_sin(a)", sine, &f32, &f32, EVENLY, -1e4, 1e4, 0, 2e-3}}},
    {FOR(has_native_denormals),
     has_denormals,
     NULL,
     {{"native_rsqrt(a)", reciprocal_root, &f32, &f32, BY_EXPONENT | DENORMAL, -149, -126, 2},
      {"native_sqrt(a)", root, &f32, &f32, BY_EXPONENT | DENORMAL, -149, -126, 2},
      {"native_exp2(a)", power, &f32, &f32, DENORMAL, -149, -126, 2},
      {"native_log2(a)", logarithm, &f32, &f32, BY_EXPONENT | DENORMAL, -149, -126, 2}}},
    {FOR(adds_denormals),
     lacks_denormals,
     NULL,
     {{"a + b", sum, &f32, &f32, BY_EXPONENT | SIGNED | DENORMAL, -149, -122},
      {"a * b", product, &f32, &f32, BY_EXPONENT | SIGNED | DENORMAL, -149, 20},
      {"(a < b) + (a <= b) + ((a < b) | (a == b))", order, &f32, &i32, BY_EXPONENT | SIGNED, -149,
       -122}}},
    {FOR(orders_zeros),
     on_gpus,
     NULL,
     {{"fmin(a, b)", lesser, &f32, &f32, ANY, -9, 9},
      {"fmax(a, b)", greater, &f32, &f32, ANY, -9, 9}}},
    {FOR(saturates), on_gpus, NULL, {{"convert_int_sat(a)", saturated, &f32, &i32, ANY, -2, 40}}},
    {FOR(converts_halves),
     on_gpus,
     NULL,
     {{"load(a)", first, &f16_bits, &f32, ANY, -25, 16},
      {"store(a)", first, &f32, &f16_bits, ANY | SHORT, -27, 18},
      {"load(store(a) | get_work_dim() / 4)", nearest_half, &f32, &f32, ANY, -27, 18}}},
    {FOR(rounds_halves),
     converts,
     NULL,
     {{"load(store(a))", nearest_half, &f32, &f32, ANY, -27, 18}}},
    {FOR(has_halves),
     on_gpus,
     "defined(cl_khr_fp16)",
     {{"a + b", sum, &f16, &f16, ANY, -25, 16}, {"a * b", product, &f16, &f16, ANY, -25, 16}}},
    {FOR(fuses_halves),
     on_gpus,
     "defined(cl_khr_fp16)",
     {{"mad(a, b, c)", fused, &f16, &f16, ANY, -25, 16},
      {"mad(0x1.194p0h, 0x1.b34p0h, a)", plus_halves, &f16, &f16, EVENLY, -2, -1},
      {"mad((half2)(b, a), (half2)(c, b), (half2)(a, c)).y", fused, &f16, &f16, ANY, -3, 3}}},
    {FOR(has_dot_products),
     on_gpus,
     "defined(cl_khr_integer_dot_product)",
     {{"dot_4x8packed_ss_int(a, b)", byte_products, &i32, &i32, EVENLY, INT32_MIN, INT32_MAX}}},
    // fma() itself can crash a driver that lacks the instruction.
    {FOR(fuses_doubles),
     has_doubts,
     NULL,
     {{"mad(a, b, c)", fused, &f64, &f64, ANY | SHORT, -40, 40},
      {"mad(a, b, -(a * b))", double_rest, &f64, &f64, EVENLY, 1, 2},
      {"a * b", product, &f64, &f64, BY_EXPONENT, -540, -510},
      {"1 / a", reciprocal, &f64, &f64, BY_EXPONENT, -900, 900, 1000},
      {"sqrt(a)", root, &f64, &f64, BY_EXPONENT, -900, 900, 1}}},
    {FOR(divides_doubles),
     has_doubles,
     NULL,
     {{"a / b", quotient, &f64, &f64, ANY, -1074, 1023},
      {"a / b", quotient, &f64, &f64, BY_EXPONENT, -1074, -1000},
      {"sqrt(a)", root, &f64, &f64, ANY, -1074, 1023}}},
};

static double argument(const Check *check, size_t sample, size_t position, unsigned short *seed) {
    double large = ldexp(1.5, bias_of(check->in == &i32 ? &f32 : check->in));
    const double edges[] = {0, -0.0, INFINITY, -INFINITY, NAN, 1, large, -large};
    if (check->spread & WITH_EDGES && sample < 8 * 8 * 8) return edges[sample >> 3 * position & 7];
    double x = check->low + (check->high - check->low) * erand48(seed);
    if (check->spread & BY_EXPONENT) x = exp2(x);
    if (check->spread & SHORT)
        x = rounded(x, &(Format){.fraction = check->in->fraction / 2 + 1, .exponent = 11});
    return check->spread & SIGNED && erand48(seed) < 0.5 ? -x : x;
}

static size_t check_count(const Builtin *builtin) {
    size_t count = 0;
    while (count < MOST_CHECKS && builtin->checks[count].expression) count++;
    return count;
}

static void fill(void *data, const void *context) {
    const Builtin *builtin = context;
    Sample *samples = data;
    unsigned short seed[3] = {1, 2, 3};
    for (size_t i = 0; i < check_count(builtin) * SAMPLES; i++) {
        const Check *check = &builtin->checks[i / SAMPLES];
        for (size_t j = 0; j < COUNT_OF(samples->arguments); j++)
            samples[i].arguments[j] = encoded(argument(check, i % SAMPLES, j, seed), check->in);
    }
}

static bool holds(const Check *check, const Sample *sample) {
    double arguments[COUNT_OF(sample->arguments)];
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = decoded(sample->arguments[i], check->in);
    double truth = check->truth(arguments), want = rounded(truth, check->out);
    double got = decoded(sample->result, check->out);
    if (isnan(want) || isnan(got)) return isnan(want) && isnan(got);
    if (got == want) return !signbit(got) == !signbit(want);
    bool may_flush = check->out == &f32 && !(check->spread & DENORMAL) && fabs(want) < 0x1p-126;
    if (may_flush && got == 0 && truth != 0) return true;
    return check->out->exponent && isfinite(want) && truth != 0 &&
           fabs(got - truth) <= fmax(check->ulps * ulp_of(truth, check->out), check->absolute);
}

static bool judge(const void *data, const void *context) {
    const Builtin *builtin = context;
    const Sample *samples = data;
    for (size_t i = 0; i < check_count(builtin) * SAMPLES; i++)
        if (!holds(&builtin->checks[i / SAMPLES], &samples[i])) return false;
    return true;
}

static const char opening[] =
    "#pragma OPENCL FP_CONTRACT OFF\n"
    "#ifdef cl_khr_fp16\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n#endif\n"
    "#ifdef cl_khr_fp64\n#pragma OPENCL EXTENSION cl_khr_fp64 : enable\n#endif\n"
    "#define ARGUMENT(type, bits, i) as_##type((bits)sample[i])\n"
    "static float load(ushort x) { return vload_half(0, (half *)&x); }\n"
    "static ushort store(float x) {\n"
    "    ushort bits;\n"
    "    vstore_half_rte(x, 0, (half *)&bits);\n"
    "    return bits;\n"
    "}\n"
    "kernel void try_builtin(global ulong *samples) {\n"
    "    global ulong *sample = samples + 4 * get_global_id(0);\n";

// Where the condition fails, the kernel leaves every result zero.
static char *source_of(const Builtin *builtin) {
    char *source = NULL;
    size_t size;
    FILE *text = open_memstream(&source, &size);
    if (!text) return NULL;
    fprintf(text, "%s#if %s\n", opening, builtin->condition ? builtin->condition : "1");
    for (const Check *check = builtin->checks; check < builtin->checks + check_count(builtin);
         check++) {
        fputs("    {\n", text);
        for (int i = 0; i < 3; i++)
            fprintf(text, "        %s %c = ARGUMENT(%s, %s, %d);\n", check->in->type, 'a' + i,
                    check->in->type, check->in->bits, i);
        fprintf(text, "        sample[3] = as_%s((%s)(%s));\n    }\n    sample += 4 * %d;\n",
                check->out->bits, check->out->type, check->expression, SAMPLES);
    }
    fputs("#endif\n}\n", text);
    if (!(ferror(text) | fclose(text))) return source;
    free(source);
    return NULL;
}

// Kernels that flush denormal floats must still keep denormal halves.
static Status try_builtin(Device *device, const Builtin *builtin, bool *passed) {
    char *source = source_of(builtin);
    if (!source) return cudaErrorMemoryAllocation;
    bool flushes = builtin->checks->in->exponent == f16.exponent;
    Experiment experiment = {.name = "try_builtin",
                             .source = source,
                             .options = flushes ? "-cl-denorms-are-zero" : "",
                             .size = check_count(builtin) * SAMPLES * sizeof(Sample),
                             .items = SAMPLES,
                             .fill = fill,
                             .judge = judge,
                             .context = builtin};
    Status status = experiment_ask(device, &experiment, passed);
    free(source);
    return status;
}

Status probe_builtins(Device *device, const char *source) {
    DeviceInfo *info = &device->info;
    for (const Builtin *builtin = builtins; builtin < builtins + COUNT_OF(builtins); builtin++) {
        if (!profile_is_needed(info, builtin->offset, source)) continue;
        bool passed = false;
        if (builtin->is_wanted(info)) TRY(try_builtin(device, builtin, &passed));
        profile_set(info, builtin->offset, passed);
    }
    if (!profile_is_needed(info, FOR(has_matrix_units), source)) return cudaSuccess;
    bool passed = false;
    if (on_gpus(info) && info->subgroup_width >= WARP_SIZE) TRY(try_matrix_units(device, &passed));
    info->has_matrix_units = passed;
    return cudaSuccess;
}
