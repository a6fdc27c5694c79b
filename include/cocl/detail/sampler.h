// Samples textures in software, so that no OpenCL image is needed. A sampler reads the texture's
// description from device memory; every branch on it goes the same way in all threads.
#pragma once

#include "texture_layout.h"

namespace __cocl {
template <class Type, bool = __is_class(Type)> struct ChannelOf : Identity<Type> {};
template <class Type> struct ChannelOf<Type, true> : Identity<__typeof__(((Type *)0)->x)> {};

// On one axis: two texels, of which -1 is the border, and the second's weight in 256ths.
typedef int Span __attribute__((ext_vector_type(4)));

extern "C" {
__COCL_PURE Span __cocl_texture_span(float x, int size, unsigned mode, bool normalised,
                                     bool linear);
__COCL_PURE float __cocl_texture_fraction(unsigned value, unsigned bytes, bool is_signed,
                                          bool exact);
}

__COCL_DEVICE_INLINE int clamp_index(int index, int size) { return max(0, min(index, size - 1)); }

// A direction as a face of the cube, and coordinates on that face from 0 to 1.
struct CubePoint {
    float u, v;
    int face;

    __COCL_DEVICE_INLINE CubePoint(float x, float y, float z) {
        float along_x = __builtin_fabsf(x), along_y = __builtin_fabsf(y),
              major = __builtin_fabsf(z);
        face = 4 + (z < 0), u = z < 0 ? -x : x, v = -y;
        if (along_y > major) major = along_y, face = 2 + (y < 0), u = x, v = y < 0 ? -z : z;
        if (along_x > major) major = along_x, face = x < 0, u = x < 0 ? z : -z, v = -y;
        u = (u / major + 1) * 0.5f, v = (v / major + 1) * 0.5f;
    }

    // The inverse, for coordinates from -1 to 1, or a little beyond to reach the next face.
    static __COCL_DEVICE_INLINE CubePoint from_face(int face, float s, float t) {
        float sign = face & 1 ? -1.0f : 1.0f;
        if (face < 2) return CubePoint(sign, -t, -sign * s);
        return face < 4 ? CubePoint(s, sign, sign * t) : CubePoint(sign * s, -t, sign);
    }
};

// `Axes` coordinates are filtered. The third otherwise picks a layer, or a face if `Cube`. Texels
// that are stored as the result's own type have straight-line code; other formats share one loop.
template <class Result, int Axes, bool Cube = false> class Sampler {
    typedef typename ChannelOf<Result>::type Channel;
    enum { channels = sizeof(Result) / sizeof(Channel), is_float = __is_same(Channel, float) };
    struct Texel {
        Channel of[channels];
    };
    struct Cell {
        Span x, y, z;
    };

  public:
    __COCL_DEVICE_INLINE explicit Sampler(unsigned long long handle)
        : Sampler((const __cocl_texture *)handle) {}

    __COCL_DEVICE_INLINE Result fetch(int index) const {
        if ((unsigned)index >= (unsigned)size.x) return Result();
        return result(has_own_format() ? read<true>(texels, index) : read<false>(texels, index));
    }

    __COCL_DEVICE_INLINE Result sample(float x, float y, float z, int layer) const {
        return result(filter(x, y, z, layer));
    }

    __COCL_DEVICE_INLINE Result sample_level(float x, float y, float z, int layer,
                                             float level) const {
        level = __builtin_fminf(__builtin_fmaxf(level + texture->level_bias, texture->min_level),
                                texture->max_level);
        bool blend = is_float && modes & __COCL_TEXTURE_LINEAR_LEVELS;
        int first = (int)(blend ? level : level + 0.5f);
        int weight = blend ? (int)((level - (float)first) * 256 + 0.5f) : 0;
        Texel sum = {};
#pragma nounroll
        for (int step = 0; step < 1 + (weight > 0); step++) {
            Texel next = Sampler(texture + first + step).filter(x, y, z, layer);
            sum = weight ? add(sum, next, step ? weight : 256 - weight) : next;
        }
        return result(sum);
    }

    // The level at which the longer of a pixel's two sides spans one texel.
    __COCL_DEVICE_INLINE float level_for(float4 across, float4 down) const {
        return 0.5f * log2f(__builtin_fmaxf(squared_length(across), squared_length(down)));
    }

    // One channel of the four texels that filtering would blend, anticlockwise from the lower left.
    __COCL_DEVICE_INLINE Result gather(float x, float y, int channel) const {
        Cell cell = cell_at(x, y, 0, 0, true);
        Texel four = {};
#pragma nounroll
        for (int i = 0; i < 4; i++) {
            Texel texel = corner<false>(cell, 0x0132 >> 4 * i & 3);
            Channel low = channel & 1 ? texel.of[1] : texel.of[0];
            Channel high = channel & 1 ? texel.of[3] : texel.of[2];
            four = {{four.of[1], four.of[2], four.of[3], channel & 2 ? high : low}};
        }
        return result(four);
    }

  private:
    __COCL_DEVICE_INLINE explicit Sampler(const __cocl_texture *level)
        : texture(level), texels((const char *)level->texels), pitch(level->pitch),
          format(level->format), modes(level->modes),
          size(make_int3(level->size[0], level->size[1], level->size[2])) {}

    static __COCL_DEVICE_INLINE Result result(Texel texel) {
        return __builtin_bit_cast(Result, texel);
    }

    __COCL_DEVICE_INLINE bool has_own_format() const {
        unsigned kind = is_float          ? __COCL_CHANNEL_FLOAT
                        : (Channel)-1 < 1 ? __COCL_CHANNEL_SIGNED
                                          : __COCL_CHANNEL_UNSIGNED;
        return format == __COCL_TEXEL_FORMAT(sizeof(Channel), channels, kind);
    }

    __COCL_DEVICE_INLINE bool is_linear() const {
        return is_float && modes & __COCL_TEXTURE_LINEAR;
    }
    __COCL_DEVICE_INLINE bool is_seamless() const {
        return Cube && modes & __COCL_TEXTURE_SEAMLESS;
    }

    __COCL_DEVICE_INLINE float squared_length(float4 step) const {
        float x = step.x * (float)size.x, y = step.y * (float)size.y, z = step.z * (float)size.z;
        return x * x + (Axes > 1 ? y * y : 0) + (Axes > 2 ? z * z : 0);
    }

    __COCL_DEVICE_INLINE Span span(int axis, float x, int texels_along, bool linear) const {
        return __cocl_texture_span(x, texels_along, modes >> 2 * axis & 3,
                                   modes & __COCL_TEXTURE_NORMALISED, linear);
    }

    __COCL_DEVICE_INLINE Cell cell_at(float x, float y, float z, int layer, bool linear) const {
        return {span(0, x, size.x, linear), Axes > 1 ? span(1, y, size.y, linear) : Span(),
                Axes > 2 ? span(2, z, size.z, linear) : Span{clamp_index(layer, size.z)}};
    }

    // The span of a coordinate that is clear of the edges, where all address modes agree. It clears
    // `is_inside` for any other. A float counts 256ths exactly up to 32,768.
    __COCL_DEVICE_INLINE Span inner_span(float x, int texels_along, bool &is_inside) const {
        float shift = is_linear() ? 0.5f : 0;
        float scale = modes & __COCL_TEXTURE_NORMALISED ? (float)texels_along : 1;
        float end = (float)min(texels_along, 32768) - shift * (2 + 1.0f / 128);
        x = __fsub_rn(__fmul_rn(x, scale), shift);
        is_inside &= (x >= 0) & (x < end);
        int parts = (int)(x * 256 + shift);
        return Span{parts >> 8, 0, parts & 255};
    }

    __COCL_DEVICE_INLINE Texel filter_inside(Cell cell) const {
        const char *first = texels + (size_t)(unsigned)(cell.z.x * size.y + cell.y.x) * pitch +
                            (unsigned)cell.x.x * sizeof(Result);
        if (!is_linear()) return read<true>(first, 0);
        Texel sum = {};
#pragma unroll
        for (int i = 0; i < 1 << Axes; i++) {
            const char *line = first + (i & 2 ? pitch : 0) + (i & 4 ? (size_t)pitch * size.y : 0);
            sum = add(sum, read<true>(line, i & 1), (float)weight_of(cell, i));
        }
        return sum;
    }

    __COCL_DEVICE_INLINE Texel filter(float x, float y, float z, int layer) const {
        bool is_inside = has_own_format();
        Cell cell = {
            inner_span(x, size.x, is_inside), Axes > 1 ? inner_span(y, size.y, is_inside) : Span(),
            Axes > 2 ? inner_span(z, size.z, is_inside) : Span{clamp_index(layer, size.z)}};
        return is_inside ? filter_inside(cell) : filter_anywhere(x, y, z, layer);
    }

    __COCL_DEVICE_INLINE Texel filter_anywhere(float x, float y, float z, int layer) const {
        Cell cell = cell_at(x, y, z, layer, is_linear());
        Texel sum = {};
        if (has_own_format() && !is_seamless()) {
            if (!is_linear()) return corner<true>(cell, 0);
#pragma unroll
            for (int i = 0; i < 1 << Axes; i++)
                sum = add(sum, corner<true>(cell, i), (float)weight_of(cell, i));
            return sum;
        }
#pragma nounroll
        for (int i = 0; i < (is_linear() ? 1 << Axes : 1); i++) {
            Texel texel = corner<false>(cell, i);
            sum = is_linear() ? add(sum, texel, cube_weight_of(cell, i)) : texel;
        }
        return sum;
    }

    static __COCL_DEVICE_INLINE int share(int weight, Span span, bool second) {
        int seconds = (weight * span.z + 128) >> 8;
        return second ? seconds : weight - seconds;
    }

    // Bit n of a corner's number picks the second texel of axis n. As in NVIDIA's hardware, 256
    // parts are shared out along z, then x, then y, in whole numbers.
    static __COCL_DEVICE_INLINE int weight_of(Cell cell, int number) {
        return share(share(share(256, cell.z, number & 4), cell.x, number & 1), cell.y, number & 2);
    }

    // Only three texels meet at a seamless cube's corner, so they share the fourth's weight.
    __COCL_DEVICE_INLINE float cube_weight_of(Cell cell, int number) const {
        float weight = (float)weight_of(cell, number);
        if (!is_seamless() || (cell.x.x | cell.x.y) >= 0 || (cell.y.x | cell.y.y) >= 0)
            return weight;
        int missing = (cell.x.y < 0) + 2 * (cell.y.y < 0);
        return number == missing ? 0 : weight + (float)weight_of(cell, missing) / 3;
    }

    // A texel without weight is left out, even if it is infinite.
    static __COCL_DEVICE_INLINE Texel add(Texel sum, Texel texel, float weight) {
#pragma unroll
        for (int i = 0; i < channels; i++)
            sum.of[i] += (Channel)(weight * (1.0f / 256) * (weight > 0 ? texel.of[i] : 0));
        return sum;
    }

    template <bool OwnFormat> __COCL_DEVICE_INLINE Texel corner(Cell cell, int number) const {
        int3 place = {number & 1 ? cell.x.y : cell.x.x,
                      Axes > 1 && number & 2 ? cell.y.y : cell.y.x,
                      Axes > 2 && number & 4 ? cell.z.y : cell.z.x};
        if (!OwnFormat && is_seamless()) place = across_edge(place, number);
        if ((place.x | place.y | place.z) >= 0) {
            unsigned row = (unsigned)(place.z * size.y + place.y);
            return read<OwnFormat>(texels + (size_t)row * pitch, place.x);
        }
        Texel border;
#pragma unroll
        for (int i = 0; i < channels; i++) border.of[i] = channel_of(texture->border[i]);
        return border;
    }

    // A seamless cube has the border mode, and each texel of a face's border is on the next face.
    __COCL_DEVICE_INLINE int3 across_edge(int3 place, int number) const {
        int face = place.z % 6, column = place.x < 0 && number & 1 ? size.x : place.x;
        int row = place.y < 0 && number & 2 ? size.x : place.y;
        float side = (float)size.x;
        CubePoint point = CubePoint::from_face(face, (float)(2 * column + 1) / side - 1,
                                               (float)(2 * row + 1) / side - 1);
        return {clamp_index((int)(point.u * side), size.x),
                clamp_index((int)(point.v * side), size.x), place.z - face + point.face};
    }

    static __COCL_DEVICE_INLINE Channel channel_of(unsigned bits) {
        return is_float ? (Channel)__uint_as_float(bits) : (Channel)bits;
    }

    template <bool OwnFormat>
    __COCL_DEVICE_INLINE Texel read(const char *line, unsigned column) const {
        if (OwnFormat) return __builtin_bit_cast(Texel, ((const Result *)line)[column]);
        unsigned bytes = format & 0xff, stored = format >> 8 & 0xff;
        Texel texel;
#pragma unroll
        for (unsigned i = 0; i < channels; i++) {
            const char *at = line + ((size_t)column * stored + min(i, stored - 1)) * bytes;
            unsigned bits = bytes == 1   ? *(const unsigned char *)at
                            : bytes == 2 ? *(const unsigned short *)at
                                         : *(const unsigned *)at;
            texel.of[i] =
                i < stored ? decode(bits, bytes, format >> 16, i == 0 || i + 1 < stored) : 0;
        }
        return texel;
    }

    __COCL_DEVICE_INLINE Channel decode(unsigned bits, unsigned bytes, unsigned kind,
                                        bool is_colour) const {
        unsigned spare = 32 - 8 * bytes;
        bool is_signed = kind == __COCL_CHANNEL_SIGNED || kind == __COCL_CHANNEL_SIGNED_NORMALISED;
        if (is_signed) bits = (unsigned)((int)(bits << spare) >> spare);
        if (!is_float || kind <= __COCL_CHANNEL_SIGNED || bytes == 4) return channel_of(bits);
        if (kind == __COCL_CHANNEL_FLOAT)
            return (Channel) __builtin_bit_cast(_Float16, (unsigned short)bits);
        if (kind == __COCL_CHANNEL_SRGB && is_colour)
            return (Channel)((const float *)((const char *)texture + texture->colours))[bits];
        return (Channel)__cocl_texture_fraction(bits, bytes, is_signed, !is_linear());
    }

    const __cocl_texture *texture;
    const char *texels;
    unsigned pitch, format, modes;
    int3 size;
};

template <class Result> __COCL_DEVICE_INLINE Result sample_cube(unsigned long long handle, float x,
                                                                float y, float z, int layer,
                                                                bool has_level, float level) {
    CubePoint point(x, y, z);
    Sampler<Result, 2, true> sampler(handle);
    int face = 6 * clamp_index(layer, ((const __cocl_texture *)handle)->size[2] / 6) + point.face;
    return has_level ? sampler.sample_level(point.u, point.v, 0, face, level)
                     : sampler.sample(point.u, point.v, 0, face);
}

// How far a small step of a direction moves its point, in the plane of its face.
__COCL_DEVICE_INLINE float4 cube_step(float x, float y, float z, float4 step) {
    CubePoint point(x, y, z);
    float major = point.face < 2 ? x : point.face < 4 ? y : z;
    float growth = (point.face < 2 ? step.x : point.face < 4 ? step.y : step.z) / major;
    float4 moved = {step.x - x * growth, step.y - y * growth, step.z - z * growth, 0};
    float u = point.face < 2 ? moved.z : moved.x, v = point.face / 2 == 1 ? moved.z : moved.y;
    return make_float4(0.5f * u / major, 0.5f * v / major, 0, 0);
}
} // namespace __cocl
