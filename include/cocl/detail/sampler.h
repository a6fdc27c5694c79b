// Samples textures in software, so that no OpenCL image is needed. A sampler reads the texture's
// description from device memory; every branch on it goes the same way in all threads.
#pragma once

#include "texture_layout.h"

namespace __cocl {
template <class Type, bool = __is_class(Type)> struct ChannelOf : Identity<Type> {};
template <class Type> struct ChannelOf<Type, true> : Identity<__typeof__(((Type *)0)->x)> {};

// The place of a texel: its column, its row, and its slice, layer or face.
struct Place {
    int at[3];
};

__COCL_DEVICE_INLINE int clamp_index(int index, int size) { return max(0, min(index, size - 1)); }

// Keeps the eight fraction bits that CUDA's hardware has. A NaN becomes 0.
__COCL_DEVICE_INLINE float texture_weight(float fraction) {
    return fraction > 0 ? __builtin_floorf(fraction * 256 + 0.5f) * (1.0f / 256) : 0;
}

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

// `Axes` of a place are filtered. The third otherwise picks a layer, or a face if `Cube`.
template <class Result, int Axes, bool Cube = false> class Sampler {
    typedef typename ChannelOf<Result>::type Channel;
    enum { channels = sizeof(Result) / sizeof(Channel), is_float = __is_same(Channel, float) };
    struct Texel {
        Channel of[channels];
    };

  public:
    __COCL_DEVICE_INLINE explicit Sampler(unsigned long long handle)
        : texture((const __cocl_texture *)handle) {}

    __COCL_DEVICE_INLINE Result fetch(int index) const {
        Place place = {{index, 0, 0}};
        return (unsigned)index < (unsigned)texture->size[0] ? result(read(place, true)) : Result();
    }

    __COCL_DEVICE_INLINE Result sample(float x, float y, float z, int layer) const {
        return result(filter(x, y, z, layer));
    }

    __COCL_DEVICE_INLINE Result sample_level(float x, float y, float z, int layer,
                                             float level) const {
        level = __builtin_fminf(__builtin_fmaxf(level + texture->level_bias, texture->min_level),
                                texture->max_level);
        bool blend = is_float && texture->modes & __COCL_TEXTURE_LINEAR_LEVELS;
        int first = (int)(blend ? level : level + 0.5f);
        float weight = blend ? texture_weight(level - (float)first) : 0;
        Texel sum = {};
#pragma nounroll
        for (int step = 0; step < 1 + (weight > 0); step++) {
            Texel next = Sampler((size_t)(texture + first + step)).filter(x, y, z, layer);
            sum = step ? mix(sum, next, weight) : next;
        }
        return result(sum);
    }

    // The level at which the longer of a pixel's two sides spans one texel.
    __COCL_DEVICE_INLINE float level_for(float4 across, float4 down) const {
        return 0.5f * log2f(__builtin_fmaxf(squared_length(across), squared_length(down)));
    }

    // One channel of the four texels that filtering would blend, anticlockwise from the lower left.
    __COCL_DEVICE_INLINE Result gather(float x, float y, int channel) const {
        float weight;
        int column = first_index(0, x, true, weight), row = first_index(1, y, true, weight);
        Texel four;
#pragma unroll
        for (int i = 0; i < 4; i++) {
            Place place = {{column + (i == 1 || i == 2), row + (i < 2), 0}};
            Texel texel = addressed(place, true);
            four.of[i] = channel == 0   ? texel.of[0]
                         : channel == 1 ? texel.of[1]
                         : channel == 2 ? texel.of[2]
                                        : texel.of[3];
        }
        return result(four);
    }

  private:
    static __COCL_DEVICE_INLINE Result result(Texel texel) {
        return __builtin_bit_cast(Result, texel);
    }

    __COCL_DEVICE_INLINE float squared_length(float4 step) const {
        float x = step.x * scale(0), y = step.y * scale(1), z = step.z * scale(2);
        return x * x + (Axes > 1 ? y * y : 0) + (Axes > 2 ? z * z : 0);
    }

    __COCL_DEVICE_INLINE float scale(int axis) const {
        return Cube || texture->modes & __COCL_TEXTURE_NORMALISED ? (float)texture->size[axis] : 1;
    }

    __COCL_DEVICE_INLINE unsigned mode(int axis) const { return texture->modes >> 2 * axis & 3; }

    // The first texel that a coordinate touches, and the weight of the next. A repeating
    // coordinate is reduced to one period first, so the index is never more than one outside that.
    __COCL_DEVICE_INLINE int first_index(int axis, float x, bool linear, float &weight) const {
        if (x != x) x = 0;
        if (mode(axis) == cudaAddressModeWrap) x -= __builtin_floorf(x);
        if (mode(axis) == cudaAddressModeMirror) x -= 2 * __builtin_floorf(x * 0.5f);
        x = x * scale(axis) - (linear ? 0.5f : 0);
        float whole = __builtin_floorf(x);
        weight = texture_weight(x - whole);
        return (int)__builtin_fminf(__builtin_fmaxf(whole, -2), 1 << 30);
    }

    __COCL_DEVICE_INLINE Texel filter(float x, float y, float z, int layer) const {
        const float coordinates[3] = {x, y, z};
        bool linear = is_float && texture->modes & __COCL_TEXTURE_LINEAR;
        float weights[3];
        Place first = {{0, 0, layer}};
#pragma unroll
        for (int axis = 0; axis < Axes; axis++)
            first.at[axis] = first_index(axis, coordinates[axis], linear, weights[axis]);
        if (!is_float || !linear) return addressed(first, true);

        Texel corners[1 << Axes];
#pragma unroll
        for (int i = 0; i < 1 << Axes; i++) {
            Place place = {
                {first.at[0] + (i & 1), first.at[1] + (i >> 1 & 1), first.at[2] + (i >> 2)}};
            corners[i] = addressed(place, false);
        }
#pragma unroll
        for (int axis = 0; axis < Axes; axis++)
#pragma unroll
            for (int i = 0; i < 1 << (Axes - axis - 1); i++)
                corners[i] = mix(corners[2 * i], corners[2 * i + 1], weights[axis]);
        return corners[0];
    }

    // A texel without weight is left out, even if it is infinite.
    static __COCL_DEVICE_INLINE Texel mix(Texel a, Texel b, float weight) {
#pragma unroll
        for (int i = 0; i < channels; i++) {
            Channel blend = (Channel)((1 - weight) * a.of[i] + weight * b.of[i]);
            a.of[i] = weight == 0 ? a.of[i] : weight == 1 ? b.of[i] : blend;
        }
        return a;
    }

    // Applies the address modes to a place that may be outside the texture.
    __COCL_DEVICE_INLINE Texel addressed(Place place, bool exact) const {
        if (Cube && texture->modes & __COCL_TEXTURE_SEAMLESS) place = across_edge(place);
        bool on_border = false;
#pragma unroll
        for (int axis = 0; axis < Axes; axis++) {
            int index = place.at[axis], size = texture->size[axis];
            bool outside = (unsigned)index >= (unsigned)size;
            if (outside && mode(axis) == cudaAddressModeWrap) index = index < 0 ? size - 1 : 0;
            if (index >= size && mode(axis) == cudaAddressModeMirror) index = 2 * size - 1 - index;
            on_border |= outside && mode(axis) == cudaAddressModeBorder;
            place.at[axis] = clamp_index(index, size);
        }
        if (Axes < 3) place.at[2] = clamp_index(place.at[2], texture->size[2]);
        if (!on_border) return read(place, exact);
        Texel border;
#pragma unroll
        for (int i = 0; i < channels; i++) border.of[i] = channel_of(texture->border[i]);
        return border;
    }

    __COCL_DEVICE_INLINE Place across_edge(Place place) const {
        int face = place.at[2] % 6;
        float size = (float)texture->size[0];
        CubePoint point = CubePoint::from_face(face, (float)(2 * place.at[0] + 1) / size - 1,
                                               (float)(2 * place.at[1] + 1) / size - 1);
        Place moved = {
            {(int)(point.u * size), (int)(point.v * size), place.at[2] - face + point.face}};
        return moved;
    }

    static __COCL_DEVICE_INLINE Channel channel_of(unsigned bits) {
        return is_float ? (Channel)__uint_as_float(bits) : (Channel)bits;
    }

    // Unless `exact`, a normalised value may be an ulp off, which filtering loses anyway.
    __COCL_DEVICE_INLINE Texel read(Place place, bool exact) const {
        unsigned format = texture->format, bytes = format & 0xff, stored = format >> 8 & 0xff;
        unsigned row = (unsigned)place.at[2] * (unsigned)texture->size[1] + (unsigned)place.at[1];
        const char *line = (const char *)texture->texels + (size_t)row * texture->pitch;
        unsigned own_kind = is_float          ? __COCL_CHANNEL_FLOAT
                            : (Channel)-1 < 1 ? __COCL_CHANNEL_SIGNED
                                              : __COCL_CHANNEL_UNSIGNED;
        if (format == __COCL_TEXEL_FORMAT(sizeof(Channel), channels, own_kind))
            return __builtin_bit_cast(Texel, ((const Result *)line)[(unsigned)place.at[0]]);

        Texel texel;
#pragma unroll
        for (unsigned i = 0; i < channels; i++) {
            size_t index = (size_t)(unsigned)place.at[0] * stored + min(i, stored - 1);
            unsigned bits = bytes == 1   ? ((const unsigned char *)line)[index]
                            : bytes == 2 ? ((const unsigned short *)line)[index]
                                         : ((const unsigned *)line)[index];
            texel.of[i] = i < stored ? decode(bits, bytes, format >> 16, i, exact) : 0;
        }
        return texel;
    }

    __COCL_DEVICE_INLINE Channel decode(unsigned bits, unsigned bytes, unsigned kind,
                                        unsigned channel, bool exact) const {
        unsigned spare = 32 - 8 * bytes;
        bool is_signed = kind == __COCL_CHANNEL_SIGNED || kind == __COCL_CHANNEL_SIGNED_NORMALISED;
        if (is_signed) bits = (unsigned)((int)(bits << spare) >> spare);
        if (!is_float || kind <= __COCL_CHANNEL_SIGNED || bytes == 4) return channel_of(bits);
        if (kind == __COCL_CHANNEL_FLOAT)
            return (Channel) __builtin_bit_cast(_Float16, (unsigned short)bits);
        if (kind == __COCL_CHANNEL_SRGB && channel < 3)
            return (Channel)((const float *)texture->colours)[bits];
        float value = (float)(int)bits, largest = (float)(~0u >> (spare + is_signed));
        return (Channel)__builtin_fmaxf(exact ? value / largest : value * (1 / largest), -1);
    }

    const __cocl_texture *texture;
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
